"""Playing one game fairly."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

from niwashi.ai.players.names import create_player
from niwashi.ai.players.player import ForfeitError, Player
from niwashi.bench.config import Terms
from niwashi.engine import Dealer, Move, NiwashiError, Position
from niwashi.engine.position import timeline_of
from niwashi.engine.reading.words import quoted, shortened

_DETAIL_CHARACTERS = 500


@dataclass(slots=True)
class SeatResult:
    share: float = 0.0
    """Of the win: 1, 0, or a part of a tie."""
    points: int = 0
    decisions: int = 0
    time: float = 0.0
    cpu_time: float | None = None
    forfeit: str | None = None
    """The cause, if the seat forfeited."""
    detail: str = ""
    """What went wrong, in words."""
    errors: str = ""
    """What the player wrote to its standard error."""
    slowest: float = 0.0
    question: str | None = None
    """The record of the view at which it went wrong, or None if it didn't start."""

    @property
    def has_moved(self) -> bool:
        """The decision at which a seat forfeits is counted too."""
        return self.decisions > bool(self.forfeit)


def play_game(
    opening: Position, terms: Terms, deal: int, players: Sequence[Player], labels: Sequence[str]
) -> tuple[Position, list[SeatResult]]:
    """The final position of a deal, and how each seat did. Nobody is asked for a forced move."""
    seats = [
        _Seat(number, player, _derived_seed(terms.seed, "player", deal, number, label))
        for number, (player, label) in enumerate(zip(players, labels, strict=True), 1)
    ]
    dealer = Dealer(_derived_seed(terms.seed, "dealer", deal))
    position = opening.deal(dealer)
    for seat in seats:
        position = seat.start(position)
    while (number := position.to_move) is not None:
        events = timeline_of(position).state.legal_moves()
        if len(events) == 1:
            position = position.play(Move(terms.game, events[0]))
        else:
            position = seats[number - 1].move(position, terms.time)
        if position.is_chance:
            position = position.deal(dealer)
    return position, [seat.finish(position) for seat in seats]


def _derived_seed(*parts: int | str) -> bytes:
    """One way, so that no seed tells anything about another."""
    return hashlib.sha256(ascii(("niwashi-arena-1", *parts)).encode()).digest()


class _Seat:
    def __init__(self, number: int, player: Player, seed: bytes) -> None:
        self._number = number
        self._player = player
        self._luck = random.Random(seed)
        self._result = SeatResult()
        self._stand_in: Player | None = None

    def start(self, position: Position) -> Position:
        try:
            if not position.is_over:
                self._player.start_game()
        except ForfeitError as error:
            return self._forfeit(position, error)
        return position

    def move(self, position: Position, time: float) -> Position:
        view, seed = position.view(self._number), self._luck.getrandbits(63)
        if self._stand_in:
            return position.play(self._stand_in.choose(view, time, seed))
        try:
            return self._play_answer(position, view, time, seed)
        except ForfeitError as error:
            self._result.question = view.to_record()
            return self._forfeit(position, error)

    def finish(self, position: Position) -> SeatResult:
        result, winners = self._result, position.winners
        result.share = 1 / len(winners) if self._number in winners else 0.0
        result.points = position.scores[self._number - 1]
        try:
            self._player.see_result(view := position.view(self._number), self._number)
        except ForfeitError as error:
            if not result.forfeit:
                result.detail = shortened(f"when told the result, {error.detail}", _DETAIL_CHARACTERS)
                result.question = view.to_record()
        result.cpu_time, result.errors = self._player.finish_game()
        return result

    def _play_answer(self, position: Position, view: Position, time: float, seed: int) -> Position:
        start = perf_counter()
        try:
            answer = self._player.choose(view, time, seed)
        finally:
            self._result.time += (seconds := perf_counter() - start)
            self._result.slowest = max(self._result.slowest, seconds)
            self._result.decisions += 1
        try:
            return position.play(answer)
        except NiwashiError as error:
            raise ForfeitError("illegal", f"it answered {quoted(str(answer))}: {error}") from error

    def _forfeit(self, position: Position, error: ForfeitError) -> Position:
        self._result.forfeit = error.cause
        self._result.detail = shortened(error.detail, _DETAIL_CHARACTERS)
        # If two or more seats are left they play on, and this one still has to move.
        self._stand_in = create_player("greedy")
        return position.forfeit(self._number, error.cause)
