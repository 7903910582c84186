"""The part of a typed snapshot that every game shares: which game it is, who has left, and its file."""

from collections.abc import Sequence
from functools import partial

from niwashi.engine.core.contract import DEPARTURE_FLAG
from niwashi.engine.errors import SnapshotError
from niwashi.engine.game import Game, Json
from niwashi.engine.play.opening import deck_file
from niwashi.engine.play.timeline import Timeline
from niwashi.engine.reading.fields import number, read_fields, read_value, read_whole, repeated
from niwashi.engine.reading.paths import FieldPath, collecting_faults
from niwashi.engine.reading.words import listed
from niwashi.engine.registry import GAME_NAMES, find_game

# A game reads its own table, and the seats can be checked only after that.
_SHAPES = dict.fromkeys((*GAME_NAMES, "departed"), lambda value, path: value)
# The API's requests and replies hold a snapshot under these, and can be saved as they are.
_WRAPPERS = ("description", "position", "snapshot")


def read_snapshot(snapshot: object, decks: str | bytes | None) -> Timeline:
    """Raises SnapshotError, with every fault."""
    fields = read_whole(partial(read_fields, _SHAPES), snapshot)
    game = game_in(fields)
    with deck_file(game, decks) as text, collecting_faults() as path:
        state = read_value(partial(game.restore, decks=text), fields[game.name], path.at(game.name))
        players = state.players if state else game.player_counts[-1]
        seats = _read_departed(fields.get("departed", ()), path.at("departed"), players)
    timeline = Timeline(game, state, b"", state, from_opening=False)
    for seat in seats:
        timeline = timeline.after_departure(seat - 1, "resign") or _left_earlier(timeline, seat - 1)
    return timeline


def game_in(snapshot: Json) -> Game:
    names = [name for name in GAME_NAMES if name in snapshot]
    if len(names) != 1:
        raise SnapshotError("".join(names[1:2]), f"a snapshot holds exactly one game: {listed(GAME_NAMES)}")
    return find_game(names[0])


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


def _read_departed(value: object, path: FieldPath, players: int) -> list[int]:
    seats = list(filter(None, read_value(repeated(number(1, players), players), value, path) or ()))
    if len(set(seats)) < len(seats):
        path.blame("a seat can leave only once")
    elif len(seats) == players > 1:
        path.blame("the game ends when one seat is left, so that seat can't leave too")
    return seats


def _left_earlier(finished: Timeline, seat: int) -> Timeline:
    state = finished.state.without_seat(seat)
    return finished._replace(origin=state, state=state)
