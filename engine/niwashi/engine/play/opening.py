"""Setting a table up: the players, the options and the decks, checked alike for a record and for a caller."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.errors import DeckError, NiwashiError, RecordError
from niwashi.engine.game import Game, Option
from niwashi.engine.reading.text import plain, read_text
from niwashi.engine.reading.words import listed, quoted, unknown

_LISTED_VALUES = 8
_LARGEST_SHOWN = 10**18


def player_count(game: Game, value: object) -> int:
    counts, text = game.player_counts, _spelling(value)
    if text not in map(str, counts):
        raise NiwashiError(f"{game.title} is for {counts[0]} to {counts[-1]} players, not {quoted(text)}")
    return int(text)


def option_value(option: Option, value: object) -> str:
    text, values = _spelling(value), option.values
    if text not in values:
        expected = listed(values) if len(values) <= _LISTED_VALUES else f"from {values[0]} to {values[-1]}"
        raise NiwashiError(f'"{option.name}" is {expected}, not {quoted(text)}')
    return text


def checked_options(game: Game, options: Mapping[str, object]) -> dict[str, str]:
    """A caller's options as a header has them: `{"max_rounds": 5, "mirror": True}` will do."""
    known = {option.name: option for option in game.options}
    checked = {}
    for spelling, value in options.items():
        name = _spelling(spelling).replace("_", "-")
        if name not in known:
            raise NiwashiError(unknown("option", name, known) if known else f"{game.title} has no table options")
        checked[name] = option_value(known[name], value)
    return checked


def opening_state(game: Game, players: int, options: Mapping[str, str], decks: str | bytes | None) -> FrozenState:
    """The players and options are checked already. Raises DeckError."""
    values = tuple((option.name, options.get(option.name, option.default)) for option in game.options)
    with deck_file(game, decks) as text:
        return _opening_state(game, players, values, text)


@contextmanager
def deck_file(game: Game, decks: str | bytes | None) -> Iterator[str | None]:
    """The decks as the game takes them. Faulty lines that are found inside the block are blamed on the deck file."""
    try:
        yield read_text(decks, "deck file") if decks is not None and game.takes_decks else None
    except RecordError as error:
        raise DeckError(error.faults) from None


@lru_cache(maxsize=32)
def _opening_state(game: Game, players: int, options: tuple[tuple[str, str], ...], decks: str | None) -> FrozenState:
    return game.start(players, dict(options), decks)


def _spelling(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and abs(value) > _LARGEST_SHOWN:
        return "a number that large"
    text = plain(str(value))
    return (text.lstrip("0") or "0") if text.isdecimal() else text
