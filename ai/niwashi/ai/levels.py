"""Playing strengths, from a beginner's to the full one."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from niwashi.ai.limits import whole_number
from niwashi.ai.registry import find_expertise
from niwashi.ai.search.style import Style


class Level(NamedTuple):
    iterations: int
    turns: int | None = None
    """Short sight: how many turns it looks ahead, if fewer than the full search."""
    is_learner: bool = False
    """It judges by rule of thumb, and not by the net."""


_LADDER = (
    Level(1, 0, True),
    Level(4, 1, True),
    Level(16, 1, True),
    Level(64, 1, True),
    Level(1, 0),
    Level(16, 1),
    Level(64),
    Level(256),
    Level(2000),
    Level(20000),
)
LEVELS = range(1, len(_LADDER) + 1)


def find_level(level: int) -> Level:
    return _LADDER[whole_number("a level", level, LEVELS[0], LEVELS[-1]) - 1]


@cache
def style_at(game: str, level: Level) -> Style:
    style = find_expertise(game).style
    if level.turns is None:
        return style
    return replace(style, turns=level.turns, turns_per_doubling=0, leaf_turns=0, solves=False)
