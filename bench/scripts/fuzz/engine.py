"""The engine's readers: records, set-ups, snapshots, deck files and typed tables."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from niwashi.engine import (
    Dealer,
    DeckError,
    Position,
    RecordError,
    SnapshotError,
    adjudicate,
    describe_game,
    list_games,
    score_table,
)
from niwashi.engine.game import Json
from niwashi.engine.gardens.decks import STAND_IN_FILE

from .soundness import check_position

ROOT = Path(__file__).parents[3]
_BULKY = 100


def check_record(data: bytes) -> None:
    verdict = adjudicate(data)
    assert all((fault.text + fault.message).isprintable() for fault in verdict.faults)
    if position := verdict.position:
        copy = Position.from_record(position.to_record())
        assert (copy, copy.tags) == (position, position.tags)
        check_position(position)


def record_samples() -> list[bytes]:
    return [path.read_bytes() for path in sorted(ROOT.glob("tests/cases/*/*.game"))]


def setup_samples() -> list[bytes]:
    return [position.to_setup().encode() for position in _late_positions()]


def check_snapshot(data: bytes) -> None:
    try:
        snapshot = json.loads(data)
    except (ValueError, RecursionError):
        return
    try:
        position = Position.from_snapshot(snapshot)
    except SnapshotError:
        return
    check_position(position)


@cache
def snapshot_samples() -> list[bytes]:
    return [json.dumps(_lean_snapshot(position)).encode() for position in _late_positions()]


def check_decks(data: bytes) -> None:
    try:
        cards = describe_game("gardens").cards(data)
    except DeckError:
        return
    assert sum(card["copies"] for card in cards) == 3 * 32
    check_position(Position.start("gardens", 4, decks=data).deal(Dealer(0)), data)


def deck_samples() -> list[bytes]:
    return [STAND_IN_FILE.read_bytes()]


def check_table(data: bytes) -> None:
    for game in list_games():
        with suppress(RecordError):
            assert score_table(game.name, data).breakdown


def table_samples() -> list[bytes]:
    return [path.read_bytes() for path in sorted(ROOT.glob("examples/*-table.txt"))]


def _late_positions() -> list[Position]:
    records = [record.splitlines(keepends=True) for record in record_samples()]
    verdicts = [adjudicate(b"".join(lines[: len(lines) * 3 // 4])) for lines in records]
    return [verdict.position for verdict in verdicts if verdict.position]


def _lean_snapshot(position: Position) -> Json:
    """Without the bulky fields that the reader ignores, where damage would be wasted."""
    table = position.snapshot(position.to_move)[position.game]
    whole = Position.from_snapshot({position.game: table})
    for name in [name for name, value in table.items() if len(json.dumps(value)) > _BULKY]:
        lean = {other: value for other, value in table.items() if other != name}
        with suppress(SnapshotError):
            table = lean if Position.from_snapshot({position.game: lean}) == whole else table
    return {position.game: table}
