"""The part of a typed snapshot that every game shares: which game it is, who has left, and its file."""

from collections.abc import Sequence

from niwashi.engine.core.contract import DEPARTURE_FLAG
from niwashi.engine.errors import SnapshotError
from niwashi.engine.game import Json
from niwashi.engine.play.opening import deck_file
from niwashi.engine.play.timeline import Timeline
from niwashi.engine.reading.fields import number, read_fields, repeated
from niwashi.engine.reading.words import listed
from niwashi.engine.registry import GAME_NAMES, find_game

# A game reads its own table, and the seats can be checked only after that.
_SHAPES = dict.fromkeys((*GAME_NAMES, "departed"), lambda value, path: value)
# The API's requests and replies hold a snapshot under these, and can be saved as they are.
_WRAPPERS = ("description", "position", "snapshot")


def read_snapshot(snapshot: object, decks: str | bytes | None) -> Timeline:
    fields = read_fields(_SHAPES, snapshot, "")
    names = [name for name in GAME_NAMES if name in fields]
    if len(names) != 1:
        raise SnapshotError("".join(names[1:2]), f"a snapshot holds exactly one game: {listed(GAME_NAMES)}")
    game = find_game(names[0])
    with deck_file(game, decks) as text:
        state = game.restore(fields[game.name], text)
    seats = repeated(number(1, state.players), state.players)(fields.get("departed", ()), "departed")
    return _with_departures(Timeline(game, state, b"", state, from_opening=False), [seat - 1 for seat in seats])


def snapshot_in(lines: Sequence[str]) -> Json | None:
    """The snapshot that a file holds as JSON, perhaps in a chat's code fence, or None. Raises RecordError."""
    text = "\n".join("" if line.lstrip().startswith(("#", "//", "```")) else line for line in lines)
    if not text.lstrip().startswith("{"):
        return None
    from niwashi.engine.reading.json_text import parse_json  # Slow to import, and no record needs it.

    data: Json = parse_json(text.encode(errors="replace"))
    for wrapper in _WRAPPERS:
        if isinstance(data.get(wrapper), dict):
            data = data[wrapper]
    return data


def write_snapshot(view: Timeline) -> Json:
    # A game knows nothing of departures, so it describes the table as it stood before one that ended play.
    events = view.events()
    ended_by_leaving = view.state.is_over and events and events[-1] & DEPARTURE_FLAG
    table = view.rewound(len(events) - 1) if ended_by_leaving else view
    snapshot: Json = {view.game.name: view.game.describe(table.state)}
    if view.state.departed:
        snapshot["departed"] = [seat + 1 for seat in view.state.departed]
    return snapshot


def _with_departures(timeline: Timeline, seats: Sequence[int]) -> Timeline:
    if len(set(seats)) < len(seats):
        raise SnapshotError("departed", "a seat can leave only once")
    if len(seats) == timeline.state.players > 1:
        raise SnapshotError("departed", "the game ends when one seat is left, so that seat can't leave too")
    for seat in seats:
        timeline = timeline.after_departure(seat, "resign") or _left_earlier(timeline, seat)
    return timeline


def _left_earlier(finished: Timeline, seat: int) -> Timeline:
    state = finished.state.without_seat(seat)
    return finished._replace(origin=state, state=state)
