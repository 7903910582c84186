"""The chance event that is due, for a person who enters what came up at a real table or has it drawn."""

from typing import NamedTuple

from niwashi.engine.errors import IllegalMoveError
from niwashi.engine.move import Move
from niwashi.engine.play.rule_codes import CommonRule
from niwashi.engine.position import Position, timeline_of


class ChancePiece(NamedTuple):
    word: str
    most: int
    alone: Move


class ChancePicker(NamedTuple):
    """An outcome's notation is `prefix` and the words of `size` pieces."""

    prefix: str
    size: int
    pieces: list[ChancePiece]
    seat: int | None
    """The only seat that sees the outcome, which the others see as `unseen`. None if everybody does."""
    unseen: str | None


def chance_picker(position: Position) -> ChancePicker | None:
    if not position.is_chance:
        return None
    game, state = timeline_of(position).game, timeline_of(position).state
    prefix, size, copies = game.chance_pieces(state)
    pieces = [ChancePiece(word, most, position.parse_move(f"{prefix} {word}")) for word, most in copies.items()]
    outcome = _sampled(position, 0)
    if (hidden := state.observe(outcome, None)) == outcome:
        return ChancePicker(prefix, size, pieces, None, None)
    seat = next(seat for seat in range(state.players) if state.observe(outcome, seat) == outcome)
    return ChancePicker(prefix, size, pieces, seat + 1, game.notation(hidden))


def random_outcome(position: Position, seed: int) -> Move:
    """By the odds of what the position shows. A dealer's draws have those odds only in a game that it dealt."""
    if not position.is_chance:
        raise IllegalMoveError("no chance event is due", CommonRule.CHANCE_NOT_DUE)
    return Move(position.game, _sampled(position, seed))


def _sampled(position: Position, seed: int) -> int:
    return timeline_of(position).state.sample_world(seed).sample_chance(~seed % 2**64)
