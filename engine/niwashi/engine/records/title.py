"""Telling a title from the header's first line, so that a misspelt key is never skipped as one."""

import re

from niwashi.engine.errors import NotationError
from niwashi.engine.game import Game, Option
from niwashi.engine.records.events import parse_line
from niwashi.engine.registry import all_games

_LONG_KEY = 9
_NUMBERED_GAME = re.compile(r"game[ _-]?[0-9]+")


def resembles_key(word: str, key: str) -> bool:
    """One slip of the hand apart, or two in a long key. "Game 3" is a title, though one slip from `name-3`."""
    if _NUMBERED_GAME.fullmatch(word):
        return False
    return _within_slips(word.replace(" ", "-").replace("_", "-"), key, 2 if len(key) >= _LONG_KEY else 1)


def is_option_without_colon(text: str) -> bool:
    *words, value = text.replace("=", " ").split() or [""]
    name = "-".join(words)
    return any(name == option.name for option in _options_with(value))


def is_reworded_option(key: str, value: str) -> bool:
    """Such as `mirrored: yes` or `rounds: 5`: an option's value, after a form of the last word of its name."""
    return any(_last_word(key).startswith(_last_word(option.name)) for option in _options_with(value))


def is_event_of_any_game(text: str) -> bool:
    """Only a whole event counts, since titles also start with a number or a star."""
    return any(_is_event(game, text) for game in all_games())


def _options_with(value: str) -> list[Option]:
    return [option for game in all_games() for option in game.options if value in option.values]


def _last_word(key: str) -> str:
    return re.split("[ _-]", key)[-1]


def _is_event(game: Game, text: str) -> bool:
    try:
        return parse_line(game, text) is not None
    except NotationError:
        return False


def _within_slips(word: str, key: str, slips: int) -> bool:
    """A slip adds, drops or changes a letter, or swaps two neighbours."""
    if abs(len(word) - len(key)) > slips:
        return False
    while word and key and word[0] == key[0]:
        word, key = word[1:], key[1:]
    if word == key or slips == 0:
        return word == key
    repairs = [(word[1:], key), (word, key[1:]), (word[1:], key[1:])]
    if word[:2] == key[1::-1]:
        repairs.append((word[2:], key[2:]))
    return any(_within_slips(rest, rest_of_key, slips - 1) for rest, rest_of_key in repairs)
