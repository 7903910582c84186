"""A set-up's lines as a snapshot, and back. A misspelt card is passed on, for the snapshot's checks to refuse."""

from typing import Any

from niwashi.engine.errors import NotationError
from niwashi.engine.game import Json
from niwashi.engine.gardens.model import ROW_LETTERS, SIDE_WORDS, TRACK_SOURCES
from niwashi.engine.reading.setup_lines import SetupLines, counted_words
from niwashi.engine.reading.words import unknown

_CENTRE = "|"
_SOURCES = {source.rpartition("_")[2]: source for source in TRACK_SOURCES}


def setup_keys(players: int) -> tuple[str, ...]:
    seats = range(1, players + 1)
    rows = (f"row-{seat}{row}" for seat in seats for row in ROW_LETTERS)
    return "turn", *(f"display-{row}" for row in ROW_LETTERS), *rows, *(f"track-{seat}" for seat in seats)


def parse_setup(lines: SetupLines) -> Json:
    seat = " ".join(lines.words("turn", "to_move")).removeprefix("seat ").rstrip(".:")
    return {
        "to_move": None if seat in ("", "?") else seat,
        "display": [_display(lines, index, row) for index, row in enumerate(ROW_LETTERS)],
        "gardens": [_garden(lines, seat) for seat in range(1, lines.players + 1)],
    }


def write_setup(snapshot: Json) -> dict[str, str]:
    lines = {"turn": f"seat {snapshot['to_move']}" if snapshot["to_move"] else ""}
    for display in snapshot["display"]:
        lines[f"display-{display['row']}"] = " ".join(card["name"] for card in display["cards"])
    for garden in snapshot["gardens"]:
        lines |= {f"row-{garden['seat']}{row['row']}": _row_text(row) for row in garden["rows"]}
        sources = [f"{points} {word}" for word, source in _SOURCES.items() if (points := garden["points"][source])]
        lines[f"track-{garden['seat']}"] = ", ".join([str(garden["track"] or ""), *sources])
    return lines


def _display(lines: SetupLines, index: int, row: str) -> Json:
    names = lines.words(f"display-{row}", f"display[{index}]")
    return {"row": row, "cards": [{"name": name} for name in names]}


def _garden(lines: SetupLines, seat: int) -> Json:
    at = f"gardens[{seat - 1}]"
    rows = [_row(row, lines.words(f"row-{seat}{row}", f"{at}.rows[{index}]")) for index, row in enumerate(ROW_LETTERS)]
    track, *sources = lines.words(f"track-{seat}", f"{at}.track", f"{at}.points") or ["0"]
    points: Json = {}
    for count, word in counted_words(sources):
        if word not in _SOURCES:
            mistake = word if isinstance(word, NotationError) else NotationError(unknown("source", word, _SOURCES))
            return {"rows": rows, "track": track, "points": mistake}
        points[_SOURCES[str(word)]] = points.get(_SOURCES[str(word)], 0) + count
    return {"rows": rows, "track": track, "points": points}


def _row(row: str, words: list[str]) -> Json:
    cards, has_visitor, side = " ".join(words).partition("visitor")
    left, *right = (part.split() for part in cards.split(_CENTRE))
    if cards and len(right) != 1:
        return {"row": row, "places": NotationError(f'a row has one "{_CENTRE}" for the centre board, even at its end')}
    columns = dict(enumerate(left, -len(left))) | dict(enumerate(right[0] if right else (), 1))
    places = [{"column": column, "card": {"name": name}} for column, name in columns.items()]
    ends: dict[str, Any] = dict(zip(SIDE_WORDS, (min([-1, *columns]), max([1, *columns])), strict=True))
    visitor = ends.get(side.strip(), NotationError('the visitor is "left" or "right"')) if has_visitor else None
    return {"row": row, "places": places, "visitor": visitor}


def _row_text(row: Json) -> str:
    names = {place["column"]: place["card"]["name"] for place in row["places"]}
    cards = " ".join(name for _, name in sorted((names | {0: _CENTRE}).items())) if names else ""
    is_on_both_sides = names and min(names) < 0 < max(names)
    return f"{cards}, visitor {SIDE_WORDS[row['visitor'] > 0]}" if is_on_both_sides else cards
