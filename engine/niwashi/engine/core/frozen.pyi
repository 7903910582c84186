from array import array
from collections.abc import Callable, Iterable
from typing import Final, final

from niwashi.engine.core.contract import Rules

@final
class FrozenState:
    rules: Final[Rules]
    players: Final[int]
    seat_to_move: Final[int | None]
    is_chance: Final[bool]
    is_over: Final[bool]
    turn_number: Final[int]
    departed: Final[tuple[int, ...]]
    leaders: Final[tuple[int, ...]]
    """The seats that win if the game ends as it stands."""
    scores: Final[tuple[int, ...]]
    tie_breaks: Final[tuple[int, ...]]
    """Of seats with equal scores, the higher wins."""
    public_key: Final[int]
    private_keys: Final[tuple[int, ...]]
    """One for each of four seats, then one for the secrets that no seat knows."""
    def legal_moves(self) -> list[int]: ...
    def lacks_secrets_of(self, seat: int) -> bool: ...
    def after(self, event: int) -> FrozenState | None:
        """The next state, or None if the event can't be played here."""
    def without_seat(self, seat: int) -> FrozenState:
        """The state with a seat marked as departed, even if the game is over."""
    def replay(self, events: array[int], seats: array[int]) -> tuple[FrozenState, int]:
        """Play events (type "Q") by their seats (type "b", -1 for chance) while they are legal, and count them."""
    def actors(self, history: bytes) -> list[int]:
        """Who was to act, -1 for chance, before each event of a legal history that starts here."""
    def observe(self, outcome: int, seat: int | None) -> int:
        """The outcome of the chance event that is due, as a seat or a spectator sees it."""
    def seen_by(self, history: bytes, seat: int | None) -> tuple[FrozenState, bytes, FrozenState]:
        """This state, a legal history that starts here, and its last state, as a seat or a spectator saw them."""
    def sample_world(self, seed: int) -> FrozenState: ...
    def sample_chance(self, seed: int) -> int: ...
    def played_out(self, seed: int) -> FrozenState:
        """The end of one game of uniformly random moves from here."""
    def random_playouts(self, games: int, seed: int, checked: bool = False) -> int:
        """Finish the game so many times with uniformly random moves, and count the events."""
    def perft(self, depth: int, chance_outcomes: Callable[[FrozenState], Iterable[int]]) -> int:
        """How many lines of play there are of so many events, from 1. The game says what chance may give."""
    def find_fault(self) -> str | None:
        """The first broken invariant, the keys included."""
