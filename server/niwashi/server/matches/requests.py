"""Reading the parts of MatchService's requests. Every error names its field."""

import unicodedata

from niwashi.ai import LEVELS
from niwashi.api.errors import blaming, invalid, over_limit
from niwashi.api.messages import seconds_of
from niwashi.engine import Position
from niwashi.engine.play.opening import deck_file, player_count
from niwashi.engine.registry import find_game
from niwashi.server.common.requests import read_decks
from niwashi.server.common.resources import Resources
from niwashi.server.matches.values import DEFAULT_LEVEL, MatchConfig, Seat, SeatKind, TimeControl
from niwashi.v1 import matches_pb2 as pb

MAX_NAME_CHARACTERS = 100
MAX_DECK_BYTES = 64 * 1024
SHORTEST_CLOCK, LONGEST_CLOCK = 0.1, 7 * 86400
RETRY_SECRET_CHARACTERS = range(16, 101)

_SEAT_KINDS: dict[int, SeatKind] = {
    pb.SEAT_KIND_CLIENT: "client",
    pb.SEAT_KIND_AI: "ai",
    pb.SEAT_KIND_INVITED: "invited",
}
_LINE_BREAKERS = ("Cc", "Zl", "Zp")


def read_config(request: pb.CreateMatchRequest, resources: Resources) -> MatchConfig:
    with blaming("game"):
        game = find_game(request.game)
    with blaming("seats"):
        players = player_count(game, len(request.seats))
    seats = tuple(_read_seat(plan, f"seats[{index}]") for index, plan in enumerate(request.seats))
    if request.decks.WhichOneof("source") and not game.takes_decks:
        raise invalid("decks", f"{game.title} takes no deck file")
    if len(request.decks.data or request.decks.text.encode()) > MAX_DECK_BYTES:
        raise over_limit("decks", f"a match's deck file is at most {MAX_DECK_BYTES // 1024} KiB", MAX_DECK_BYTES)
    with blaming("options"), deck_file(game, read_decks(request.decks, resources)) as deck_text:
        options = Position.start(game.name, players, request.options, deck_text).options
    return MatchConfig(
        game=game.name,
        seats=seats,
        options=options,
        decks=deck_text,
        time_control=_read_time_control(request.time_control) if request.HasField("time_control") else None,
        allow_hints=request.allow_hints,
        title=read_name(request.title, "title"),
    )


def read_name(text: str, field: str) -> str:
    """It becomes a header line of the record, which it must not be able to break out of."""
    name = text.strip()
    if len(name) > MAX_NAME_CHARACTERS:
        raise over_limit(field, f"expected at most {MAX_NAME_CHARACTERS} characters", MAX_NAME_CHARACTERS)
    if any(unicodedata.category(character) in _LINE_BREAKERS for character in name):
        raise invalid(field, "expected one line, with no control characters")
    return name


def read_level(message: pb.SeatPlan | pb.HandSeatToAiRequest, field: str) -> int:
    level = message.level if message.HasField("level") else DEFAULT_LEVEL
    if level not in LEVELS:
        raise invalid(field, f"expected a level from {LEVELS[0]} to {LEVELS[-1]}")
    return level


def read_retry_secret(text: str) -> str:
    if text and len(text) not in RETRY_SECRET_CHARACTERS:
        shortest, longest = RETRY_SECRET_CHARACTERS[0], RETRY_SECRET_CHARACTERS[-1]
        raise invalid("retry_secret", f"expected {shortest} to {longest} random characters, or none")
    return text


def read_page_size(size: int, default: int, largest: int) -> int:
    if size < 0:
        raise invalid("page_size", "expected 1 or more, or 0 for the default")
    return min(size or default, largest)


def read_page_token(token: str) -> int:
    """The number below which the page starts."""
    if token and not (token.isascii() and token.isdecimal() and len(token) < 19):
        raise invalid("page_token", 'expected the "next_page_token" of the page before')
    return int(token) if token else 2**63 - 1


def _read_seat(plan: pb.SeatPlan, field: str) -> Seat:
    if plan.kind not in _SEAT_KINDS:
        raise invalid(f"{field}.kind", "expected SEAT_KIND_CLIENT, SEAT_KIND_AI or SEAT_KIND_INVITED")
    kind, name = _SEAT_KINDS[plan.kind], read_name(plan.name, f"{field}.name")
    if kind == "ai":
        return Seat(kind, name, read_level(plan, f"{field}.level"))
    if plan.level:
        raise invalid(f"{field}.level", "only the AI's seat has a level")
    return Seat(kind, name)


def _read_time_control(message: pb.TimeControl) -> TimeControl:
    initial, move_limit, increment = (
        _read_clock_time(seconds_of(getattr(message, name)), f"time_control.{name}")
        for name in ("initial", "move_limit", "increment")
    )
    if initial is None and move_limit is None:
        raise invalid("time_control", 'expected "initial", "move_limit" or both')
    if increment and initial is None:
        raise invalid("time_control.increment", 'this is added to the "initial" time, which is missing')
    return TimeControl(initial, increment or 0, move_limit)


def _read_clock_time(seconds: float, field: str) -> float | None:
    if seconds and not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
        raise invalid(field, f"expected a time from {SHORTEST_CLOCK} s to {LONGEST_CLOCK // 86400} days")
    return seconds or None
