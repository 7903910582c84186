"""The rule that an illegal event breaks."""

from niwashi.engine.core.contract import CHANCE_FLAG
from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.gardens.cards import card_name
from niwashi.engine.gardens.model import SIDE_WORDS, row_letter
from niwashi.engine.gardens.rule_codes import Rule
from niwashi.engine.gardens.table import displays_of, garden_of, turn_of, unpack_display, unpack_take
from niwashi.engine.play.rule_codes import CommonRule, Refusal
from niwashi.engine.reading.words import listed


def refusal(state: FrozenState, event: int) -> Refusal:
    seat = state.seat_to_move
    if seat is None:
        return _refusal_before_display(state, event)
    if event & CHANCE_FLAG:
        message = f"no cards are turned up until the display is empty; it is seat {seat + 1}'s move"
        return CommonRule.CHANCE_NOT_DUE, message
    return _refusal_take(state, seat, event)


def _refusal_before_display(state: FrozenState, event: int) -> Refusal:
    turn = turn_of(state)
    due = row_letter(turn.rows_turned_up)
    if not event & CHANCE_FLAG:
        return CommonRule.CHANCE_DUE, f'the display of row {due} must be turned up first, with "* display {due} ..."'
    row, cards = unpack_display(event)
    if row != turn.rows_turned_up:
        return Rule.DISPLAY_ORDER, f"the rows are turned up in the order A, B, C, and row {due} is next"
    players = "one player" if state.players == 1 else f"{state.players} players"
    size = "one card" if turn.display_size == 1 else f"{turn.display_size} cards"
    return Rule.DISPLAY_SIZE, f"with {players} a display has {size} in each row, not {len(cards)}"


def _refusal_take(state: FrozenState, seat: int, move: int) -> Refusal:
    row, card, side = unpack_take(move)
    letter, shown = row_letter(row), displays_of(state)[row]
    if len(garden_of(state, seat).rows[row].cards) >= turn_of(state).row_quota:
        share = "its two cards" if state.players == 2 else "its card"
        return Rule.ROW_ALREADY_TAKEN, f"seat {seat + 1} has already taken {share} of row {letter} in this round"
    if card not in shown:
        offered = listed(map(card_name, dict.fromkeys(shown)), "and")
        return (
            Rule.CARD_NOT_IN_DISPLAY,
            f"{card_name(card)} isn't in the display of row {letter}, which holds {offered}",
        )
    return Rule.SIDE_FULL, f"the {SIDE_WORDS[side]} side of row {letter} is full: a side holds four cards"
