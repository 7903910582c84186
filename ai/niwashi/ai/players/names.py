"""Built-in players by name, with their settings: `greedy`, `level-3`, `best:time=20ms,threads=2`."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import NamedTuple

from niwashi.ai import LEVELS
from niwashi.ai.players.baselines import GreedyPlayer, RandomPlayer, TextbookPlayer
from niwashi.ai.players.best import BestPlayer
from niwashi.ai.players.player import Player
from niwashi.ai.players.settings import ReadSetting, one_of, read_number, read_settings, read_switch, read_time
from niwashi.ai.search.budget import MAX_ITERATIONS, MAX_THREADS
from niwashi.ai.search.parameters import SearchParameters
from niwashi.engine import NiwashiError
from niwashi.engine.reading.quantities import parse_integer
from niwashi.engine.reading.words import quoted, unknown


class Kind(NamedTuple):
    create: Callable[..., Player]
    """Takes the settings that a name gives."""
    settings: Mapping[str, ReadSetting] = {}
    """How to read the value of each."""


_PARAMETER_READERS: dict[object, ReadSetting] = {
    float: read_number,
    int: partial(parse_integer, lowest=0, highest=100),
    bool: read_switch,
}
# The search divides by some fields, and others are shares.
_PARAMETER_RANGES: dict[str, ReadSetting] = {
    "deepening_start": partial(read_number, lowest=1, highest=MAX_ITERATIONS),
    "later_weight": partial(read_number, highest=1),
    "narrowest_sweep": partial(parse_integer, lowest=2, highest=100),
    "lookahead_moves": partial(parse_integer, lowest=0, highest=12),
    "lookahead_worlds": partial(parse_integer, lowest=1, highest=16),
    "prior_visits": partial(read_number, lowest=0.01),
    "prior_temperature": partial(read_number, lowest=0.01),
    "luck_share": partial(read_number, highest=1),
}
_BUDGET_SETTINGS: dict[str, ReadSetting] = {
    "time": read_time,
    "iterations": partial(parse_integer, lowest=1, highest=MAX_ITERATIONS),
}
_BEST_SETTINGS: dict[str, ReadSetting] = {
    **_BUDGET_SETTINGS,
    "threads": partial(parse_integer, lowest=1, highest=MAX_THREADS),
    "weights": Path,
    "evaluator": one_of("handmade"),
    **{
        field.name.replace("_", "-"): _PARAMETER_RANGES.get(field.name, _PARAMETER_READERS[field.type])
        for field in fields(SearchParameters)
    },
}
KINDS: dict[str, Kind] = {
    "random": Kind(RandomPlayer),
    "greedy": Kind(GreedyPlayer),
    "textbook": Kind(TextbookPlayer, {**_BUDGET_SETTINGS, "exploration": read_number}),
    "best": Kind(BestPlayer, _BEST_SETTINGS),
    **{f"level-{level}": Kind(partial(BestPlayer, level=level)) for level in LEVELS},
}


def create_player(name: str, kinds: Mapping[str, Kind] = KINDS) -> Player:
    """Raises NiwashiError for an unknown player, an unknown setting or a bad value."""
    kind, _, settings = name.partition(":")
    kind = kind.strip().lower()
    if kind not in kinds:
        raise NiwashiError(unknown("player", kind, kinds))
    try:
        return kinds[kind].create(**read_settings(settings, kinds[kind].settings))
    except NiwashiError as error:
        raise NiwashiError(f"player {quoted(name)}: {error}") from error
