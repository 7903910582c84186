"""What explains a candidate: its plan and its reasons."""

from dataclasses import dataclass

from niwashi.engine import Move


@dataclass(frozen=True, slots=True)
class Plan:
    """The rest of a turn."""

    moves: tuple[Move, ...]
    """Up to the end of the turn, or to a draw."""
    branches: "tuple[Branch, ...]"
    """How the turn goes on after that draw. The first one that suits the outcome applies."""
    text: str


@dataclass(frozen=True, slots=True)
class Branch(Plan):
    """One kind of outcome of a draw. Its moves are written for the example."""

    probability: float
    """Once the draw is reached."""
    example: Move
    needs: tuple[str, ...]
    """The plots or cards, in notation, any one of which suits it. Empty for the last branch, which takes the rest."""


@dataclass(frozen=True, slots=True)
class Reason:
    """A fact about a candidate's plan. `explanation.proto` lists the kinds, and the fields that each one sets."""

    kind: str
    text: str = ""
    probability: float = 1.0
    """That the plan takes a branch on which it holds."""
    card: str = ""
    source: str = ""
    row: str = ""
    seat: int = 0
    belief: float = 0.0
    points: int = 0
    count: int = 0
    before: int = 0
    after: int = 0
    figure: float = 0.0
    move: Move | None = None
    instead: "Reason | None" = None
