"""Takenoko, behind the contract of explainers."""

from collections.abc import Iterable, Sequence
from functools import cache

from niwashi.ai.explaining.explainer import Beliefs, Explainer, Fact, Outcome
from niwashi.ai.takenoko.explaining import words
from niwashi.ai.takenoko.explaining.facts import FAR, Turn
from niwashi.ai.takenoko.explaining.steps import nearness
from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.play.timeline import Timeline
from niwashi.engine.takenoko.events import EventParts
from niwashi.engine.takenoko.names import CARD_NAMES, TILE_NAMES
from niwashi.engine.takenoko.pieces import CLAIM, END, PLACE
from niwashi.engine.takenoko.table import Table

# A piece is the head of the move that uses it: `place` with its tile, or `claim` with its card.
_HEAD_SHIFT = 16
_END = EventParts(END).packed


class TakenokoExplainer(Explainer):
    clause = staticmethod(words.clause)

    def __init__(self, view: Timeline, seat: int, beliefs: Beliefs) -> None:
        super().__init__(view, seat, beliefs)
        self._turn = Turn(view.state, seat, beliefs)
        self._draws: dict[object, Sequence[Outcome]] = {}

    def facts(self, events: Sequence[int], end: FrozenState) -> Iterable[Fact]:
        return self._turn.facts(events, end)

    def orders(self, moves: Sequence[int], piece: int | None = None, is_named: bool = False) -> list[str]:
        return [
            words.order_with_drawn(move, is_named) if move >> _HEAD_SHIFT == piece else words.order(move)
            for move in moves
            if move != _END
        ]

    def outcomes(self, state: FrozenState) -> Sequence[Outcome]:
        # Plots come in hundreds of ways, and most plans reach the same pile or deck.
        table = Table(state)
        if table.turn.phase == "awaiting_card":
            stock: object = table.turn.deck, *table.unseen_cards
        else:
            stock = table.leftover_tiles, *table.next_draws, *table.unseen_tiles
        if stock not in self._draws:
            self._draws[stock] = super().outcomes(state)
        return self._draws[stock]

    def pieces_of(self, outcome: int) -> frozenset[int]:
        return _pieces_of(outcome)

    def uses(self, drawn: FrozenState, piece: int) -> list[int]:
        return [move for move in drawn.legal_moves() if not _is_plot(piece) or move >> _HEAD_SHIFT == piece]

    def swapped(self, moves: Sequence[int], piece: int, other: int) -> list[int]:
        uses = [index for index, move in enumerate(moves) if move >> _HEAD_SHIFT == piece]
        swapped = list(moves)
        if uses:
            swapped[uses[-1]] += (other - piece) << _HEAD_SHIFT
        return swapped

    def progress(self, state: FrozenState) -> tuple[int, ...]:
        """Cards claimed stand for the score, so that drawn cards of different points can share a branch."""
        claims, by_card = nearness(self.start, state, self.seat, self._turn.steps, FAR)
        return claims, sum(by_card), *by_card

    def piece_name(self, piece: int) -> str:
        return (TILE_NAMES if _is_plot(piece) else CARD_NAMES)[_detail(piece)]

    def any_of(self, pieces: Sequence[int], others: Sequence[int]) -> str:
        details = list(map(_detail, pieces))
        return words.any_plot(details, list(map(_detail, others))) if _is_plot(pieces[0]) else words.any_card(details)


@cache
def _pieces_of(outcome: int) -> frozenset[int]:
    parts = EventParts.unpack(outcome)
    return frozenset([_piece(PLACE, tile) for tile in parts.tiles] or [_piece(CLAIM, parts.detail)])


def _piece(kind: int, detail: int) -> int:
    return kind << 8 | detail


def _is_plot(piece: int) -> bool:
    return piece >> 8 == PLACE


def _detail(piece: int) -> int:
    return piece & 0xFF
