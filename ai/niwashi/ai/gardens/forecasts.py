"""Tables of the points that a part of a garden can expect, worked out from a tuning. `prospects.pxd` reads them."""

from dataclasses import asdict
from functools import cache
from math import prod, sqrt
from typing import Any

from niwashi.ai.gardens.tuning import Tuning
from niwashi.engine.gardens.pieces import ROW_LENGTH, ROWS, SIDE_LENGTH, STATUE_POINTS, TREE_KINDS

MAX_STATUE_LEAD = 8

_SERIES = (0, 1, 3, 6, 10)
_LONGEST_SERIES = len(_SERIES) - 1
_GARDEN_SIZE = ROWS * ROW_LENGTH
_SIDE_ROOM = range(SIDE_LENGTH + 1)


def forecast_tables(tuning: Tuning) -> dict[str, Any]:
    """The fields of the `Forecasts` struct."""
    leads = range(-MAX_STATUE_LEAD, MAX_STATUE_LEAD + 1)
    return {
        **asdict(tuning),
        "rows": [[_row_tables(tuning, near, far) for far in _SIDE_ROOM] for near in _SIDE_ROOM],
        "columns": [[_column_points(tuning, filled, streams) for streams in range(8)] for filled in range(8)],
        "statues": [[_statue_points(tuning, lead, free) for lead in leads] for free in range(2 * _GARDEN_SIZE + 1)],
        "doubt": [tuning.doubt_at_end + tuning.doubt_growth * free for free in range(_GARDEN_SIZE + 1)],
    }


def _row_tables(tuning: Tuning, near: int, far: int) -> dict[str, Any]:
    """For a row with `near` free places on the visitor's side and `far` on the other."""
    free = near + far
    crossings = min(2 * far, 2 * near + 1)
    reach = (crossings + tuning.short_walk_share * (free - crossings)) / free if free else 0
    return {
        "by_trees": [reach * _walk_points(tuning, trees, free) for trees in range(_LONGEST_SERIES + 1)],
        "by_kinds": [_kind_points(tuning, kinds, free) + tuning.other_points[free] for kinds in range(TREE_KINDS + 1)],
        "per_stream": reach * free * tuning.fountain_chance,
    }


@cache
def _walk_points(tuning: Tuning, trees: int, free: int) -> float:
    """What one kind will score on walks across the whole row."""
    if free == 0:
        return 0
    chance = tuning.tree_chance + tuning.tree_chance_growth * min(trees, _LONGEST_SERIES - 1)
    more = min(trees + 1, _LONGEST_SERIES)
    with_tree = _SERIES[more] + _walk_points(tuning, more, free - 1)
    return chance * with_tree + (1 - chance) * _walk_points(tuning, trees, free - 1)


@cache
def _kind_points(tuning: Tuning, kinds: int, free: int) -> float:
    if free == 0 or kinds == TREE_KINDS:
        return _SERIES[kinds]
    miss = prod([1 - tuning.new_kind_chance] * (TREE_KINDS - kinds))
    return miss * _kind_points(tuning, kinds, free - 1) + (1 - miss) * _kind_points(tuning, kinds + 1, free - 1)


def _column_points(tuning: Tuning, filled: int, streams: int) -> float:
    """`filled` and `streams` have a bit for each row."""
    top, middle, bottom = (streams >> row & 1 if filled >> row & 1 else tuning.stream_chance for row in range(ROWS))
    return 2 * middle * (top + bottom) + top * middle * bottom


def _statue_points(tuning: Tuning, lead: int, free: int) -> float:
    """Against one rival. The curve is a polynomial, so that every machine computes the same table."""
    swing = min(max((lead - 0.5) / (0.5 + tuning.statue_spread * sqrt(free)), -1), 1)
    return STATUE_POINTS * (0.5 + swing * (0.75 - 0.25 * swing * swing))
