"""The part of a typed snapshot that every game shares: which game it is, and who has left."""

from collections.abc import Mapping
from typing import Any

from niwashi.engine.core.contract import DEPARTURE_FLAG
from niwashi.engine.errors import SnapshotError
from niwashi.engine.fields import Fields, join_path
from niwashi.engine.game import Json
from niwashi.engine.play.opening import deck_file
from niwashi.engine.play.timeline import Timeline
from niwashi.engine.reading.words import listed
from niwashi.engine.registry import GAME_NAMES, find_game


def read_snapshot(snapshot: Mapping[str, Any], decks: str | bytes | None) -> Timeline:
    fields = Fields(snapshot, (*GAME_NAMES, "departed"))
    names = [name for name in GAME_NAMES if fields.has(name)]
    if len(names) != 1:
        raise fields.error("".join(names[1:2]), f"a snapshot holds exactly one game: {listed(GAME_NAMES)}")
    game = find_game(names[0])
    try:
        with deck_file(game, decks) as text:
            state = game.restore(fields.raw(game.name), text)
    except SnapshotError as error:
        raise SnapshotError(join_path(game.name, error.field), error.message) from None
    return _with_departures(Timeline(game, state, b"", state, from_opening=False), fields)


def write_snapshot(view: Timeline) -> Json:
    # A game knows nothing of departures, so it describes the table as it stood before one that ended play.
    events = view.events()
    ended_by_leaving = view.state.is_over and events and events[-1] & DEPARTURE_FLAG
    table = view.rewound(len(events) - 1) if ended_by_leaving else view
    snapshot: Json = {view.game.name: view.game.describe(table.state)}
    if view.state.departed:
        snapshot["departed"] = [seat + 1 for seat in view.state.departed]
    return snapshot


def _with_departures(timeline: Timeline, fields: Fields) -> Timeline:
    players = timeline.state.players
    seats = [seat - 1 for seat in fields.integers("departed", 1, players, players)]
    if len(set(seats)) < len(seats):
        raise fields.error("departed", "a seat can leave only once")
    if len(seats) == players > 1:
        raise fields.error("departed", "the game ends when one seat is left, so that seat can't leave too")
    for seat in seats:
        timeline = timeline.after_departure(seat, "resign") or _left_earlier(timeline, seat)
    return timeline


def _left_earlier(finished: Timeline, seat: int) -> Timeline:
    state = finished.state.without_seat(seat)
    return finished._replace(origin=state, state=state)
