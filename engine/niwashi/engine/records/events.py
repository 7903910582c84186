"""Reading the lines of events, and single moves. Games share most of their lines, so these are remembered."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from niwashi.engine.errors import NotationError
from niwashi.engine.game import Game
from niwashi.engine.play.timeline import CHANCE_SEAT, departure
from niwashi.engine.reading.text import plain
from niwashi.engine.reading.words import nearest, quoted

MAX_EVENT_CHARACTERS = 400
MAX_CAUSE_CHARACTERS = 40

_REMEMBERED = 2**15
_SEATS = {"1": 0, "2": 1, "3": 2, "4": 3}
_NUMBERED = re.compile(r"([+-]?[0-9]+)(?: ?[.:] ?| |$)(.*)")
_DEPARTURES = ("resign", "forfeit")
_SURE_GUESS = 0.75


class EventLine(NamedTuple):
    event: int
    seat: int
    """From 0, or CHANCE_SEAT."""
    departure: str | None = None
    """The words of a departure."""


def starts_like_event(text: str) -> bool:
    return text[0] in "*0123456789"


def parse_line(game: Game, line: str) -> EventLine | None:
    """The event on a line as it was typed, or None if there is none. Raises NotationError."""
    text = line.partition("#")[0]
    return _line_parser(game)(_within_limit(text))


def parse_lines(game: Game, lines: Sequence[str]) -> list[EventLine | None]:
    """`parse_line` for each, with no Python call for a line that is remembered."""
    texts = [line.partition("#")[0] for line in lines]
    if max(map(len, texts), default=0) > MAX_EVENT_CHARACTERS:
        texts = [_within_limit(text) for text in texts]
    return list(map(_line_parser(game), texts))


def parse_event(game: Game, text: str, expects_chance: bool) -> int:
    """A move or a chance outcome on its own, as a caller typed it. Raises NotationError."""
    return _remembered_event(game, _within_limit(text), expects_chance)


def forfeit_words(cause: str) -> str:
    word = plain(cause)
    if not word or " " in word or "#" in cause or len(word) > MAX_CAUSE_CHARACTERS or not word.isprintable():
        raise NotationError(
            f'a forfeit needs a cause: one word such as "time", up to {MAX_CAUSE_CHARACTERS} characters'
        )
    return f"forfeit {word}"


def _within_limit(text: str) -> str:
    """Checked before a text is remembered, which bounds the memory."""
    if len(text) > MAX_EVENT_CHARACTERS and len(text := plain(text)) > MAX_EVENT_CHARACTERS:
        raise NotationError(f"this is over {MAX_EVENT_CHARACTERS} characters long, which no event is")
    return text


@cache
def _line_parser(game: Game) -> Callable[[str], EventLine | None]:
    return lru_cache(maxsize=_REMEMBERED)(partial(_parse_line, game))


def _parse_line(game: Game, typed: str) -> EventLine | None:
    text = plain(typed)
    if not text:
        return None
    if text[0] == "*":
        return EventLine(_parse_chance(game, text[1:].lstrip()), CHANCE_SEAT)
    numbered = _NUMBERED.fullmatch(text)
    if numbered is None and ":" in text:
        raise NotationError("a header line must come before the first event")
    if numbered is None:
        raise NotationError('an event starts with a seat\'s number and a space, or with "*" for a chance outcome')
    if numbered[1] not in _SEATS:
        raise NotationError(f"a seat is a number from 1 to {len(_SEATS)}, not {quoted(numbered[1])}")
    return _parse_seat_event(game, _SEATS[numbered[1]], numbered[2])


def _parse_chance(game: Game, text: str) -> int:
    if not text:
        raise NotationError('a chance outcome must follow the "*"')
    return game.parse_chance(text)


def _parse_seat_event(game: Game, seat: int, text: str) -> EventLine:
    verb, _, rest = text.partition(" ")
    if not verb:
        raise NotationError("a move must follow the seat's number")
    if verb == "forfeit":
        return EventLine(departure(seat), seat, forfeit_words(rest))
    if verb == "resign":
        if rest:
            raise NotationError('nothing follows "resign"; to give a cause, write "forfeit CAUSE"')
        return EventLine(departure(seat), seat, verb)
    try:
        return EventLine(game.parse_move(text), seat)
    except NotationError:
        if guess := nearest(verb, _DEPARTURES, _SURE_GUESS):
            raise NotationError(f'unknown move {quoted(verb)}; did you mean "{guess}"?') from None
        raise


@lru_cache(maxsize=_REMEMBERED)
def _remembered_event(game: Game, typed: str, expects_chance: bool) -> int:
    text = plain(typed)
    if not text:
        raise NotationError("the move is empty")
    if text[0] == "*":
        return _parse_chance(game, text[1:].lstrip())
    if (numbered := _NUMBERED.fullmatch(text)) and numbered[2]:
        raise NotationError(f"a move is given without its seat: {quoted(numbered[2])}")
    if text.partition(" ")[0] in _DEPARTURES:
        raise NotationError('leaving is no move: it is a record\'s line, such as "2 resign", or a call of its own')
    expected, other = (game.parse_chance, game.parse_move) if expects_chance else (game.parse_move, game.parse_chance)
    try:
        return expected(text)
    except NotationError as error:
        try:
            return other(text)
        except NotationError:
            raise error from None
