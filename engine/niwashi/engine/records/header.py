"""Reading a record's `key: value` lines."""

from collections.abc import Sequence
from typing import NamedTuple

from niwashi.engine.errors import Fault, NiwashiError, RecordError
from niwashi.engine.game import Game
from niwashi.engine.records.events import starts_like_event
from niwashi.engine.records.faults import Faults, shown
from niwashi.engine.records.tags import TAG_KEYS, Tags, is_tag_key
from niwashi.engine.records.title import (
    is_event_of_any_game,
    is_option_without_colon,
    is_reworded_option,
    resembles_key,
)
from niwashi.engine.registry import all_games, find_game
from niwashi.engine.seating import option_value, player_count
from niwashi.engine.text import plain
from niwashi.engine.words import quoted, unknown

RECORD_VERSION = 1
MAX_TITLE_LINES = 100

_VERSION_KEY = "record-version"
_REQUIRED = {"game": "game: takenoko", "players": "players: 2"}
_COMMON_KEYS = (*_REQUIRED, _VERSION_KEY, *TAG_KEYS)


class Header(NamedTuple):
    """As much of a header as could be read."""

    game: Game | None
    players: int
    options: dict[str, str]
    tags: Tags
    end: int
    """The index of the first event's line, or the number of lines."""


class _Entry(NamedTuple):
    line_index: int
    value: str


def read_header(lines: Sequence[str], faults: Faults) -> Header:
    """Add the header's faulty lines to `faults`. Raises RecordError for a newer version of the format."""
    entries, end = _read_entries(lines, _skip_title(lines), faults)
    if version := entries.pop(_VERSION_KEY, None):
        _check_version(version, lines, faults)
    tags = tuple((key, entry.value) for key, entry in entries.items() if is_tag_key(key))
    settings = {key: entry for key, entry in entries.items() if not is_tag_key(key)}
    game = _read_game(settings.pop("game"), faults) if "game" in settings else None
    players, options = _read_settings(settings, game, faults)
    missing = [key for key in _REQUIRED if key not in entries]
    if missing and not faults:
        message = f'the header has no "{missing[0]}"; it needs a line such as "{_REQUIRED[missing[0]]}"'
        last_entry = max((entry.line_index for entry in entries.values()), default=0)
        faults.add(end if end < len(lines) else last_entry, message)
    return Header(game, players, options, tags, end)


def _skip_title(lines: Sequence[str]) -> int:
    """The index of the header's first line. With no header, that of the first line that may be an event."""
    title: list[int] = []
    for index, line in enumerate(lines):
        if not line or not (text := plain(line)):
            continue
        if _starts_header(text):
            return index
        title.append(index)
        if is_event_of_any_game(text) or len(title) > MAX_TITLE_LINES:
            break
    return next((index for index in title if starts_like_event(plain(lines[index]))), len(lines))


def _starts_header(text: str) -> bool:
    key, colon, value = (part.strip() for part in text.partition(":"))
    if not colon:
        return is_option_without_colon(text)
    if key in _COMMON_KEYS or is_tag_key(key) or is_reworded_option(key, value):
        return True
    return any(resembles_key(key, known) for known in _keys_of(all_games()))


def _read_entries(lines: Sequence[str], start: int, faults: Faults) -> tuple[dict[str, _Entry], int]:
    entries: dict[str, _Entry] = {}
    for index in range(start, len(lines)):
        if not lines[index] or not (text := plain(lines[index])):
            continue
        if starts_like_event(text) or faults.is_full:
            return entries, index
        key, colon, value = (part.strip() for part in text.partition(":"))
        if not colon:
            faults.add(index, 'expected a header line, "key: value", or an event, which starts with a seat or "*"')
        elif key in entries:
            faults.add(index, f"the key {quoted(key)} is repeated; it is on line {entries[key].line_index + 1} too")
        else:
            entries[key] = _Entry(index, lines[index].partition(":")[2].strip() if is_tag_key(key) else value)
    return entries, len(lines)


def _check_version(entry: _Entry, lines: Sequence[str], faults: Faults) -> None:
    if entry.value == str(RECORD_VERSION):
        return
    if entry.value.isdecimal() and not entry.value.startswith("0"):
        # Nothing else is reported, since any other line may mean something new.
        message = f"this record is in a newer format than version {RECORD_VERSION}; upgrade niwashi to read it"
        raise RecordError([Fault("malformed", entry.line_index + 1, shown(lines[entry.line_index]), message)])
    faults.add(entry.line_index, f'"{_VERSION_KEY}" is {RECORD_VERSION}, not {quoted(entry.value)}')


def _read_game(entry: _Entry, faults: Faults) -> Game | None:
    try:
        return find_game(entry.value)
    except NiwashiError as error:
        faults.add(entry.line_index, str(error))
        return None


def _read_settings(settings: dict[str, _Entry], game: Game | None, faults: Faults) -> tuple[int, dict[str, str]]:
    """The players and the options. Without a game, only what no game allows is a fault."""
    games = [game] if game else all_games()
    known = {option.name: option for each in games for option in each.options}
    players, options = 0, {}
    for key, entry in settings.items():
        if faults.is_full:
            break
        try:
            if key == "players":
                players = player_count(game or max(games, key=lambda each: len(each.player_counts)), entry.value)
            elif key in known:
                options[key] = option_value(known[key], entry.value)
            else:
                faults.add(entry.line_index, unknown("key", key, _keys_of(games)))
        except NiwashiError as error:
            faults.add(entry.line_index, str(error))
    return players, options


def _keys_of(games: Sequence[Game]) -> list[str]:
    return [*_COMMON_KEYS, *(option.name for game in games for option in game.options)]
