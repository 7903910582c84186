"""The engine's values as messages of the API."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from heapq import nlargest

from google.protobuf.duration_pb2 import Duration

from niwashi.engine import Fault, Move, Position
from niwashi.engine.game import Json
from niwashi.server.typed import to_dict, to_message
from niwashi.v1 import common_pb2, referee_pb2

MAX_CHANCE_OUTCOMES = 2000
"""A display of The Gardens has up to 35,960, and they would not fit a reply that gRPC clients accept."""
_NANOSECONDS = 10**9


@lru_cache(maxsize=4096)
def move_message(game: str, move: Move) -> common_pb2.Move:
    """The message is shared, so don't change it. Constructors and `CopyFrom` copy it."""
    return to_message(common_pb2.Move, {"notation": str(move), game: move.details})


def effect_messages(game: str, effects: Iterable[Json]) -> list[common_pb2.Effect]:
    return [to_message(common_pb2.Effect, {game: effect}) for effect in effects]


def snapshot_message(position: Position, viewer: int | None) -> common_pb2.Snapshot:
    return to_message(common_pb2.Snapshot, position.snapshot(viewer))


def breakdown_messages(breakdowns: Iterable[Mapping[str, int]]) -> list[common_pb2.Breakdown]:
    return [
        common_pb2.Breakdown(
            parts=[common_pb2.ScorePart(source=source, points=points) for source, points in breakdown.items()]
        )
        for breakdown in breakdowns
    ]


def description_message(
    position: Position,
    viewer: int | None,
    *,
    legal_moves: bool = True,
    chance_outcomes: bool = False,
    is_view: bool = False,
) -> common_pb2.Description:
    """Only the snapshot is cut down to `viewer`. To keep secrets, describe a view: `is_view` spares its replay."""
    game = position.game
    table = to_message(common_pb2.Snapshot, position.to_snapshot()) if is_view else snapshot_message(position, viewer)
    description = common_pb2.Description(
        game=game,
        players=position.players,
        options=position.options,
        tags=position.tags,
        to_move=position.to_move or 0,
        is_chance=position.is_chance,
        is_over=position.is_over,
        scores=position.scores,
        breakdowns=breakdown_messages(position.breakdown),
        winners=position.winners,
        legal_moves=[move_message(game, move) for move in position.legal_moves()] if legal_moves else [],
        snapshot=table,
        viewer=viewer or 0,
    )
    if chance_outcomes and position.is_chance:
        outcomes = position.chance_outcomes()
        description.chance_outcome_count = len(outcomes)
        for outcome, probability in nlargest(MAX_CHANCE_OUTCOMES, outcomes.items(), key=lambda item: item[1]):
            description.chance_outcomes.add(outcome=move_message(game, outcome), probability=probability)
    return description


def option_text(value: str | int) -> str:
    """A table option's value as a request holds it. Callers may well write `5` or `True`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def fault_message(fault: Fault) -> referee_pb2.Fault:
    return to_message(referee_pb2.Fault, vars(fault))


def fault_of(message: referee_pb2.Fault) -> Fault:
    kind = to_dict(message)["kind"]
    return Fault(kind, message.line, message.text, message.message, tuple(message.alternatives))


def duration_message(seconds: float) -> Duration:
    duration = Duration()
    duration.FromNanoseconds(round(seconds * _NANOSECONDS))
    return duration


def seconds_of(duration: Duration) -> float:
    return duration.seconds + duration.nanos / _NANOSECONDS
