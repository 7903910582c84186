"""Built-in players by name, with their settings: `greedy`, `level-3`, `best:time=20ms,threads=2`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import NamedTuple

from niwashi.ai import LEVELS
from niwashi.ai.limits import MAX_ITERATIONS, MAX_THREADS
from niwashi.ai.players.baselines import GreedyPlayer, RandomPlayer, TextbookPlayer
from niwashi.ai.players.best import BestPlayer
from niwashi.ai.players.player import Player
from niwashi.ai.search.style import Style
from niwashi.engine import NiwashiError
from niwashi.engine.quantities import parse_duration, parse_integer
from niwashi.engine.words import quoted, unknown

MAX_SECONDS = 3600

Reader = Callable[[str], object]


class Kind(NamedTuple):
    create: Callable[..., Player]
    """Takes the settings that a name gives, as keyword arguments with `_` for `-`."""
    settings: Mapping[str, Reader] = {}
    """How to read the value of each."""


def _number(text: str, lowest: float = 0, highest: float = 1000) -> float:
    if not re.fullmatch(r"\d+(\.\d*)?|\.\d+", text) or not lowest <= float(text) <= highest:
        raise NiwashiError(f"{quoted(text)} is not a number from {lowest} to {highest}")
    return float(text)


def _time(text: str) -> float:
    if (seconds := parse_duration(text)) > MAX_SECONDS:
        raise NiwashiError("the time for a decision is at most an hour")
    return seconds


def _one_of(*words: str) -> Reader:
    def read(text: str) -> str:
        if text.lower() not in words:
            raise NiwashiError(unknown("value", text, words))
        return text.lower()

    return read


def _switch(text: str) -> bool:
    return _one_of("yes", "no")(text) == "yes"


_STYLE_READERS: dict[object, Reader] = {
    float: _number,
    int: partial(parse_integer, lowest=0, highest=100),
    bool: _switch,
}
# The search divides by some fields, and others are shares.
_STYLE_RANGES: dict[str, Reader] = {
    "deepening_start": partial(_number, lowest=1, highest=MAX_ITERATIONS),
    "later_weight": partial(_number, highest=1),
    "narrowest_sweep": partial(parse_integer, lowest=2, highest=100),
    "prior_visits": partial(_number, lowest=0.01),
    "prior_temperature": partial(_number, lowest=0.01),
    "luck_share": partial(_number, highest=1),
}
LIMIT_SETTINGS: dict[str, Reader] = {
    "time": _time,
    "iterations": partial(parse_integer, lowest=1, highest=MAX_ITERATIONS),
}
_BEST_SETTINGS: dict[str, Reader] = {
    **LIMIT_SETTINGS,
    "threads": partial(parse_integer, lowest=1, highest=MAX_THREADS),
    "weights": Path,
    "evaluator": _one_of("handmade"),
    **{
        field.name.replace("_", "-"): _STYLE_RANGES.get(field.name, _STYLE_READERS[field.type])
        for field in fields(Style)
    },
}
KINDS: dict[str, Kind] = {
    "random": Kind(RandomPlayer),
    "greedy": Kind(GreedyPlayer),
    "textbook": Kind(TextbookPlayer, {**LIMIT_SETTINGS, "exploration": _number}),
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
        return kinds[kind].create(**_read_settings(settings, kinds[kind].settings))
    except NiwashiError as error:
        raise NiwashiError(f"player {quoted(name)}: {error}") from error


def _read_settings(text: str, readers: Mapping[str, Reader]) -> dict[str, object]:
    settings: dict[str, object] = {}
    for setting in filter(str.strip, text.split(",")):
        key, _, value = setting.partition("=")
        key = key.strip().lower().replace("_", "-")
        if not readers:
            raise NiwashiError("it takes no settings")
        if key not in readers:
            raise NiwashiError(unknown("setting", key, readers))
        if (keyword := key.replace("-", "_")) in settings:
            raise NiwashiError(f'"{key}" is set twice')
        if not value.strip() or "\0" in value:
            raise NiwashiError(f'"{key}" needs a value, as in {key}=VALUE')
        settings[keyword] = readers[key](value.strip())
    return settings
