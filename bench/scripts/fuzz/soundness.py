"""What must hold of any position that a reader lets through."""

from contextlib import suppress

from niwashi.ai import NoAdviceError, best_move
from niwashi.clients.drawing import draw_svg, draw_text
from niwashi.engine import Dealer, IllegalMoveError, Position
from niwashi.engine.position import timeline_of


def check_position(position: Position, decks: bytes | None = None) -> None:
    """Use a position in every way, so that the sanitizers see whatever the compiled code does with it."""
    assert timeline_of(position).state.find_fault() is None
    for move in position.legal_moves():
        position.effects(move)
        assert timeline_of(position.play(move)).state.find_fault() is None, move
    with suppress(IllegalMoveError):
        position.deal(Dealer(0))

    seat = position.to_move
    view = position.view(seat)
    assert timeline_of(view).state.find_fault() is None
    timeline_of(view).state.random_playouts(2, seed=0, checked=True)
    snapshot = view.snapshot(seat)
    assert Position.from_snapshot(snapshot, decks).snapshot(seat) == snapshot
    with suppress(NoAdviceError):
        assert best_move(position, iterations=2, seed=0).move in position.legal_moves()
    assert draw_text(position, seat)
    assert draw_svg(position, seat)
