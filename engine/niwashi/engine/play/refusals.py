"""Why an event can't be played: what holds in every game here, and the game's own rules through `Game.refusal`."""

from niwashi.engine.core.contract import DEPARTURE_FLAG
from niwashi.engine.play.rule_codes import CommonRule, Refusal
from niwashi.engine.play.timeline import Timeline


def refusal(timeline: Timeline, event: int, seat: int | None = None) -> Refusal:
    """`seat`, from 0, is who claims to play it; without one the event is taken to come from whoever is to act."""
    state = timeline.state
    if state.is_over:
        return CommonRule.GAME_OVER, "the game is already over"
    if seat is not None and seat >= 0:
        if seat >= state.players:
            return CommonRule.NO_SUCH_SEAT, f"there is no seat {seat + 1} in a game for {state.players}"
        if event & DEPARTURE_FLAG:
            return CommonRule.ALREADY_LEFT, f"seat {seat + 1} has already left the game"
        if state.seat_to_move is not None and seat != state.seat_to_move:
            return CommonRule.OUT_OF_TURN, f"it is seat {state.seat_to_move + 1}'s move, not seat {seat + 1}'s"
    return timeline.game.refusal(state, event)
