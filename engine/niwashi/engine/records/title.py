"""Telling a title from the header's first line, so that a misspelt key is never skipped as one."""

import re
from collections.abc import Sequence

from niwashi.engine.errors import NotationError
from niwashi.engine.game import Game, Option
from niwashi.engine.reading.text import MAX_TITLE_LINES, plain
from niwashi.engine.reading.words import resembles
from niwashi.engine.records.ending import ENDING_KEYS, is_ending_value
from niwashi.engine.records.events import parse_line, starts_like_event
from niwashi.engine.records.setups import setup_keys
from niwashi.engine.records.tags import is_tag_key
from niwashi.engine.registry import all_games

# "Game 3" is a title, though one slip from `name-3`.
_NUMBERED_GAME = re.compile(r"game[ _-]?[0-9]+")


def skip_title(lines: Sequence[str], common_keys: Sequence[str]) -> int:
    """The index of the header's first line. With no header, that of the first line that may be an event."""
    title: list[int] = []
    for index, line in enumerate(lines):
        if not line or not (text := plain(line)):
            continue
        if _starts_header(text, common_keys) or _starts_setup(text, lines):
            return index
        title.append(index)
        # Only a whole event counts, since titles also start with a number or a star.
        if any(_is_event(game, text) for game in all_games()) or len(title) > MAX_TITLE_LINES:
            break
    return next((index for index in title if starts_like_event(plain(lines[index]))), len(lines))


def _starts_header(text: str, common_keys: Sequence[str]) -> bool:
    key, colon, value = (part.strip() for part in text.partition(":"))
    if not colon:
        return _is_option_without_colon(text)
    # Titles such as "Result: Ana wins" are older than these keys, so only a value that fits makes a header line.
    if any(resembles(key, each) and is_ending_value(each, value) for each in ENDING_KEYS):
        return True
    if key in common_keys or is_tag_key(key) or _is_reworded_option(key, value):
        return True
    known = [*common_keys, *(option.name for option in _all_options())]
    return not _NUMBERED_GAME.fullmatch(key) and any(resembles(key, each) for each in known)


def _starts_setup(text: str, lines: Sequence[str]) -> bool:
    """A title such as "Garden: Kyoto" is older than set-ups, so one line with a plain word for its key isn't enough."""
    keys = {key for game in all_games() for key in setup_keys(game)}
    key, colon, value = (part.strip() for part in text.partition(":"))
    if not colon or key not in keys:
        return False
    return "-" in key or value.startswith("seat ") or sum(plain(line.partition(":")[0]) in keys for line in lines) > 1


def _is_option_without_colon(text: str) -> bool:
    *words, value = text.replace("=", " ").split() or [""]
    return any(option.name == "-".join(words) and value in option.values for option in _all_options())


def _is_reworded_option(key: str, value: str) -> bool:
    """Such as `mirrored: yes` or `rounds: 5`: an option's value, after a form of the last word of its name."""
    names = [option.name for option in _all_options() if value in option.values]
    return any(_last_word(key).startswith(_last_word(name)) for name in names)


def _all_options() -> list[Option]:
    return [option for game in all_games() for option in game.options]


def _last_word(key: str) -> str:
    return re.split("[ _-]", key)[-1]


def _is_event(game: Game, text: str) -> bool:
    try:
        return parse_line(game, text) is not None
    except NotationError:
        return False
