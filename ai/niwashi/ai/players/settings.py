"""Reading the settings in a player's name: `time=20ms,threads=2`."""

import re
from collections.abc import Callable, Mapping

from niwashi.ai.players.player import MAX_SECONDS
from niwashi.engine import NiwashiError
from niwashi.engine.reading.quantities import parse_duration
from niwashi.engine.reading.words import quoted, unknown

ReadSetting = Callable[[str], object]
"""Gives the value of a setting's text, or raises NiwashiError."""


def read_settings(text: str, readers: Mapping[str, ReadSetting]) -> dict[str, object]:
    """As keyword arguments, with `_` for `-`."""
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


def read_number(text: str, lowest: float = 0, highest: float = 1000) -> float:
    if not re.fullmatch(r"\d+(\.\d*)?|\.\d+", text) or not lowest <= float(text) <= highest:
        raise NiwashiError(f"{quoted(text)} is not a number from {lowest} to {highest}")
    return float(text)


def read_time(text: str) -> float:
    if (seconds := parse_duration(text)) > MAX_SECONDS:
        raise NiwashiError("the time for a decision is at most an hour")
    return seconds


def one_of(*words: str) -> ReadSetting:
    def read(text: str) -> str:
        if text.lower() not in words:
            raise NiwashiError(unknown("value", text, words))
        return text.lower()

    return read


def read_switch(text: str) -> bool:
    return one_of("yes", "no")(text) == "yes"
