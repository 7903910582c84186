"""Who has won, from each seat's points: for a game that ended, one that was stopped, and a typed table."""

from collections.abc import Collection, Sequence

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.game import Game, SeatScore


def seat_scores(game: Game, state: FrozenState, is_stopped: bool) -> list[SeatScore]:
    breakdown = game.final_breakdown if is_stopped else game.breakdown
    parts = [breakdown(state, seat) for seat in range(state.players)]
    return [SeatScore(each, sum(each.values()), tie) for each, tie in zip(parts, state.tie_breaks, strict=True)]


def decide(game: Game, seats: Sequence[SeatScore], departed: Collection[int] = ()) -> tuple[list[int], str | None]:
    """The winners, and in words the tie-break if it settled anything. Seats count from 1, and all have totals."""
    marks = {seat: (each.total, each.tie_break) for seat, each in enumerate(seats, 1) if seat not in departed}
    best = max(marks.values(), default=(0, 0))
    winners = [seat for seat, mark in marks.items() if mark == best]
    tied_on_points = sum(total == best[0] for total, _ in marks.values())
    return winners, game.tie_break if tied_on_points > len(winners) else None
