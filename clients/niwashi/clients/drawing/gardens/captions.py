"""The words that the text and the picture share."""

from niwashi.engine.game import Json

COLUMNS = range(-4, 5)

_IN_PLAY = ("walked_trees", "fountains", "benches")
_AT_THE_END = ("tree_kinds", "streams", "pathways", "statues")


def round_caption(table: Json) -> str:
    caption = f"Round {table['round']} of {table['rounds']}"
    if "next_display" in table:
        return f"{caption}: deck {table['next_display'].upper()} is turned up next"
    return caption


def points_captions(table: Json, garden: Json) -> list[tuple[str, str]]:
    """A label and the points by source: those scored in play, and those of the final scoring."""
    points = garden["points"]
    untold = garden["track"] - sum(points[source] for source in _IN_PLAY)
    is_full = all(len(row["places"]) == len(COLUMNS) - 1 for each in table["gardens"] for row in each["rows"])
    return [
        ("in play", _by_source(points, _IN_PLAY) + (f", earlier {untold}" if untold else "")),
        ("at the end" if is_full else "if it ended now", _by_source(points, _AT_THE_END)),
    ]


def places_by_column(row: Json) -> dict[int, Json]:
    return {place["column"]: place for place in row["places"]}


def _by_source(points: Json, sources: tuple[str, ...]) -> str:
    return ", ".join(f"{source.replace('_', ' ')} {points[source]}" for source in sources)
