"""Writing a record, in the one spelling that the product uses."""

from functools import lru_cache

from niwashi.engine.errors import NiwashiError
from niwashi.engine.game import Game
from niwashi.engine.play.timeline import CHANCE_SEAT, Timeline
from niwashi.engine.reading.text import MAX_TEXT_BYTES
from niwashi.engine.records.header import SETUP_VERSION, VERSION_KEY
from niwashi.engine.records.setups import setup_entries
from niwashi.engine.records.tags import Tags


def write_record(timeline: Timeline, tags: Tags) -> str:
    setup = [] if timeline.from_opening else setup_entries(timeline.rewound(0))
    return _joined([*_header_lines(timeline, tags, setup), "", *_event_lines(timeline)])


def write_setup(timeline: Timeline, tags: Tags) -> str:
    return _joined(_header_lines(timeline, tags, setup_entries(timeline)))


def _joined(lines: list[str]) -> str:
    record = "\n".join(lines).rstrip("\n") + "\n"
    if len(record.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise NiwashiError("these tags make the record over 1 MiB, the largest that is read")
    return record


class GrowingRecord:
    """Writes the records, without tags, of games from one opening. One that extends the last costs its new lines."""

    def __init__(self) -> None:
        self._written: Timeline | None = None
        self._text = ""

    def write(self, timeline: Timeline) -> str:
        if self._written and _goes_on_from(timeline, self._written):
            history = timeline.history[len(self._written.history) :]
            departures = timeline.departures[len(self._written.departures) :]
            rest = timeline._replace(origin=self._written.state, history=history, departures=departures)
            self._text += "\n".join([*_event_lines(rest), ""])
        else:
            self._text = write_record(timeline, ())
        # The blank line after the header comes with the first event.
        self._written = timeline if timeline.history else None
        return self._text


def _goes_on_from(timeline: Timeline, earlier: Timeline) -> bool:
    departures = timeline.departures[: len(earlier.departures)]
    return timeline.history.startswith(earlier.history) and departures == earlier.departures


def _event_lines(timeline: Timeline) -> list[str]:
    return [_event_line(timeline.game, seat, event) for seat, event in timeline.events_by_seat()]


def _header_lines(timeline: Timeline, tags: Tags, setup: list[tuple[str, str]]) -> list[str]:
    game, state = timeline.game, timeline.state
    values = game.options_of(state)
    options = [(option.name, values[option.name]) for option in game.options if values[option.name] != option.default]
    version = [(VERSION_KEY, SETUP_VERSION)] if setup else []
    entries = [("game", game.name), ("players", state.players), *version, *options, *tags, *setup]
    return [f"{key}: {value}".rstrip() for key, value in entries]


@lru_cache(maxsize=2**15)
def _event_line(game: Game, seat: int, event: int | str) -> str:
    words = event if isinstance(event, str) else game.notation(event)
    return f"{'*' if seat == CHANCE_SEAT else seat + 1} {words}"
