"""Reading a record: parse every line once, then replay the events in compiled code."""

from array import array
from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from niwashi.engine.errors import DeckError, Fault, NotationError, RecordError, SnapshotError
from niwashi.engine.game import Game, Json
from niwashi.engine.play.opening import opening_state
from niwashi.engine.play.refusals import refusal
from niwashi.engine.play.rule_codes import CommonRule
from niwashi.engine.play.timeline import Timeline
from niwashi.engine.reading.faults import MAX_FAULTS, Faults, shown
from niwashi.engine.reading.text import read_lines
from niwashi.engine.records.ending import Ending
from niwashi.engine.records.events import EventLine, parse_line, parse_lines
from niwashi.engine.records.header import read_header
from niwashi.engine.records.tags import Tags
from niwashi.engine.snapshots import read_snapshot, snapshot_in


class ParsedRecord(NamedTuple):
    timeline: Timeline | None
    """The game up to the last legal line. None if the header, or its set-up, is faulty."""
    tags: Tags
    faults: list[Fault]
    is_stopped: bool = False
    """The header says so, and the game had not ended by itself."""


def read_record(record: str | bytes, decks: str | bytes | None) -> ParsedRecord:
    """A snapshot's JSON will do too. Its faults, or a record's, are returned; those of the decks raise DeckError."""
    try:
        lines = read_lines(record)
        faults = Faults(lines)
        header = read_header(lines, faults)
        if header.game is None and (snapshot := snapshot_in(lines)) is not None:
            return ParsedRecord(read_snapshot(snapshot, decks), (), [])
    except DeckError:
        raise
    except SnapshotError as error:
        return ParsedRecord(None, (), [Fault("malformed", 1, "", str(fault)) for fault in error.faults])
    except RecordError as error:
        return ParsedRecord(None, (), list(error.faults))
    header_is_faulty = bool(faults)
    parsed = _parse_events(header.game, lines, header.end, faults) if header.game else []
    start, wrong_pieces = header.setup.read(decks, lines) if header.setup else (None, [])
    if header.game is None or header_is_faulty or wrong_pieces:
        # Without a line that couldn't be read, the rest of a set-up may only seem impossible.
        found = [fault for fault in wrong_pieces if fault.kind == "malformed" or not header_is_faulty]
        return ParsedRecord(None, header.tags, sorted(faults.in_order() + found, key=attrgetter("line"))[:MAX_FAULTS])
    if start is None:
        opening = opening_state(header.game, header.players, header.options, decks)
        start = Timeline(header.game, opening, b"", opening)

    events = list(filter(None, parsed))
    timeline, played = _replay(start, events)
    if played == len(events):
        # Past a malformed line the true scores aren't known, so the result isn't blamed.
        found = faults.in_order() or _wrong_result(header.ending, timeline, lines)
        return ParsedRecord(timeline, header.tags, found, header.ending.is_stopped and not timeline.state.is_over)
    index = [index for index, event in enumerate(parsed, header.end) if event][played]
    return ParsedRecord(timeline, header.tags, [_illegal(timeline, events[played], index, lines), *faults.in_order()])


def unchecked_snapshot(record: str | bytes) -> Json | None:
    """The snapshot that a file spells, as JSON or as a set-up, if it holds no more than that. Raises RecordError."""
    lines = read_lines(record)
    header = read_header(lines, faults := Faults(lines))
    if header.game is None:
        return snapshot_in(lines)
    return header.setup.snapshot if header.setup and not faults and header.end == len(lines) else None


def _parse_events(game: Game, lines: Sequence[str], start: int, faults: Faults) -> list[EventLine | None]:
    """What each line holds, from `start` up to the first malformed one."""
    with suppress(NotationError):
        return parse_lines(game, lines[start:])
    faults.read_each(enumerate(lines[start:], start), lambda _, line: parse_line(game, line))
    return parse_lines(game, lines[start : faults.in_order()[0].line - 1])


def _replay(start: Timeline, lines: Sequence[EventLine]) -> tuple[Timeline, int]:
    """Play the lines while they are legal, and count them."""
    events = array("Q", [line.event for line in lines])
    state, played = start.state.replay(events, array("b", [line.seat for line in lines]))
    departures = tuple(line.departure for line in lines[:played] if line.departure) if state.departed else ()
    history = start.history + events[:played].tobytes()
    return start._replace(history=history, state=state, departures=start.departures + departures), played


def _illegal(timeline: Timeline, line: EventLine, index: int, lines: Sequence[str]) -> Fault:
    alternatives = tuple(timeline.game.notation(move) for move in timeline.state.legal_moves())
    rule, message = refusal(timeline, line.event, line.seat)
    return Fault("illegal", index + 1, shown(lines[index]), message, alternatives, rule.name)


def _wrong_result(ending: Ending, timeline: Timeline, lines: Sequence[str]) -> list[Fault]:
    if (message := ending.objection(timeline)) is None:
        return []
    index = ending.result_index
    return [Fault("illegal", index + 1, shown(lines[index]), message, rule=CommonRule.WRONG_RESULT.name)]
