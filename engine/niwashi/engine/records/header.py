"""Reading a record's `key: value` lines."""

from collections.abc import Sequence
from typing import NamedTuple

from niwashi.engine.errors import NiwashiError
from niwashi.engine.game import Game
from niwashi.engine.play.opening import option_value, player_count
from niwashi.engine.reading.faults import Faults
from niwashi.engine.reading.setup_lines import MAX_SETUP_LINE_CHARACTERS
from niwashi.engine.reading.text import plain
from niwashi.engine.reading.words import quoted, unknown
from niwashi.engine.records.ending import ENDING_KEYS, Ending
from niwashi.engine.records.events import starts_like_event
from niwashi.engine.records.setups import Setup, setup_keys
from niwashi.engine.records.tags import TAG_KEYS, Tags, is_tag_key
from niwashi.engine.records.title import skip_title
from niwashi.engine.registry import GAME_NAMES, all_games, find_game

_VERSION = 2
SETUP_VERSION = 2
"""The first with set-ups. No other record is written with a version, so that older programs still read it."""
VERSION_KEY = "record-version"
_REQUIRED = {"game": "game: takenoko", "players": "players: 2"}
_COMMON_KEYS = (*_REQUIRED, VERSION_KEY, *TAG_KEYS)


class RecordHeader(NamedTuple):
    """As much of a header as could be read."""

    game: Game | None
    players: int
    options: dict[str, str]
    tags: Tags
    ending: Ending
    setup: Setup | None
    end: int
    """The index of the first event's line, or the number of lines."""


class _Entry(NamedTuple):
    line_index: int
    value: str


def read_header(lines: Sequence[str], faults: Faults) -> RecordHeader:
    """Add the header's faulty lines to `faults`. Raises RecordError for a newer version of the format."""
    entries, end = _read_entries(lines, skip_title(lines, _COMMON_KEYS), faults)
    if version := entries.pop(VERSION_KEY, None):
        faults.check_version(version.line_index, version.value, _VERSION, "record")
    tags = tuple((key, entry.value) for key, entry in entries.items() if is_tag_key(key))
    settings = {key: entry for key, entry in entries.items() if not is_tag_key(key)}
    game, players, options, ending = _read_settings(settings, faults)
    setup = _read_setup(game, players, options, settings, faults) if game and players else None
    missing = [key for key in _REQUIRED if key not in entries]
    if missing and not faults:
        message = f'the header has no "{missing[0]}"; it needs a line such as "{_REQUIRED[missing[0]]}"'
        last_entry = max((entry.line_index for entry in entries.values()), default=0)
        faults.add(end if end < len(lines) else last_entry, message)
    return RecordHeader(game, players, options, tags, ending, setup, end)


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


def _read_settings(settings: dict[str, _Entry], faults: Faults) -> tuple[Game | None, int, dict[str, str], Ending]:
    """The game, players, options and ending. Without a game, only what no game allows is a fault."""
    game = find_game(settings["game"].value) if "game" in settings and settings["game"].value in GAME_NAMES else None
    games = [game] if game else all_games()
    known = {option.name: option for each in games for option in each.options}
    of_setups = [key for each in games for key in setup_keys(each)]
    players, options, ending = 0, {}, Ending()

    def read(index: int, key: str) -> None:
        nonlocal players, ending
        value = settings[key].value
        if key == "game":
            find_game(value)
        elif key == "players":
            players = player_count(max(games, key=lambda each: len(each.player_counts)), value)
        elif key in ENDING_KEYS:
            ending = ending.with_line(index, key, value)
        elif key in known:
            options[key] = option_value(known[key], value)
        elif key not in of_setups:
            raise NiwashiError(unknown("key", key, [*_COMMON_KEYS, *ENDING_KEYS, *known, *of_setups]))

    faults.read_each(((entry.line_index, key) for key, entry in settings.items()), read)
    return game, players, options, ending


def _read_setup(
    game: Game, players: int, options: dict[str, str], settings: dict[str, _Entry], faults: Faults
) -> Setup | None:
    lines = {}
    for key in settings.keys() & setup_keys(game):
        index, value = settings[key]
        if key not in setup_keys(game, players):
            faults.add(index, f"{quoted(key)} is for a seat that a game for {players} doesn't have")
        elif len(value) > MAX_SETUP_LINE_CHARACTERS:
            faults.add(index, f"this line is over {MAX_SETUP_LINE_CHARACTERS} characters long")
        else:
            lines[key] = index, value
    return Setup(game, players, options, lines) if lines else None
