"""What follows by itself from a snapshot that is being edited, and so may be faulty."""

from niwashi.engine.errors import NotationError
from niwashi.engine.game import Json
from niwashi.engine.gardens.cards import parse_card, typed_card
from niwashi.engine.gardens.decks import Decks
from niwashi.engine.gardens.describe import describe
from niwashi.engine.gardens.model import MAX_PLAYERS, ROW_LETTERS
from niwashi.engine.gardens.restore import restore
from niwashi.engine.reading.paths import FieldPath
from niwashi.engine.reading.text import plain


def with_derived(snapshot: Json, decks: Decks) -> Json:
    """The turn and the scoring need a whole table. Until then, only the cards and the rows are filled in."""
    if len(snapshot.get("gardens", ())) > MAX_PLAYERS:
        return snapshot
    gardens = [
        {"seat": seat, "track": garden.get("track", 0), "points": garden.get("points", {})}
        | {"rows": [_row(row) for row in _all_rows(garden.get("rows", []))]}
        for seat, garden in enumerate(snapshot.get("gardens", ()), 1)
    ]
    displays = [
        row | {"cards": list(map(_card, row.get("cards", ())))} for row in _all_rows(snapshot.get("display", []))
    ]
    given = {"players": len(gardens), "display": displays, "gardens": gardens}
    state = restore(given, FieldPath(), decks)
    return given if state is None else describe(state)


def _all_rows(rows: list[Json]) -> list[Json]:
    missing = [{"row": letter} for letter in ROW_LETTERS if all(row.get("row") != letter for row in rows)]
    return sorted(rows + missing, key=lambda row: str(row.get("row")))


def _row(row: Json) -> Json:
    places = [place | {"card": _card(place.get("card", {}))} for place in row.get("places", ())]
    columns = [place.get("column", 0) for place in places] or [0]
    is_on_both_sides = min(columns) < 0 < max(columns)
    return row | {"places": places, "visitor": row.get("visitor", 0) if is_on_both_sides else max(columns, key=abs)}


def _card(card: Json) -> Json:
    """A name overrules the features, which may be left from the card that was there before."""
    try:
        return typed_card(parse_card(plain(card.get("name", ""))))
    except NotationError:
        return card
