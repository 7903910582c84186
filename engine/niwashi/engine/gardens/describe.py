"""A state as typed data: its snapshot, and each seat's points by source."""

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.game import Json
from niwashi.engine.gardens.cards import typed_card
from niwashi.engine.gardens.model import FINAL_SOURCES, ROW_LETTERS, TRACK_SOURCES, UNATTRIBUTED, FinalScoring, Row
from niwashi.engine.gardens.pieces import ROW_LENGTH
from niwashi.engine.gardens.table import displays_of, final_scoring, garden_of, turn_of


def describe(state: FrozenState) -> Json:
    turn = turn_of(state)
    shown_round = min(turn.round, turn.rounds - 1)
    return {
        "players": state.players,
        "round": shown_round + 1,
        "rounds": turn.rounds,
        "start_seat": shown_round % state.players + 1,
        "to_move": 0 if state.seat_to_move is None else state.seat_to_move + 1,
        **({"next_display": ROW_LETTERS[turn.rows_turned_up]} if state.is_chance else {}),
        "is_over": state.is_over,
        "display": [
            {"row": letter, "cards": [typed_card(card) for card in cards]}
            for letter, cards in zip(ROW_LETTERS, displays_of(state), strict=True)
        ],
        "gardens": [_garden(state, seat, min(turn.row_quota, ROW_LENGTH)) for seat in range(state.players)],
    }


def breakdown(state: FrozenState, seat: int) -> dict[str, int]:
    """It adds up to the seat's score, so the final scoring counts only once every garden is full."""
    points = final_breakdown(state, seat)
    return points if turn_of(state).is_finished else points | dict.fromkeys(FINAL_SOURCES, 0)


def final_breakdown(state: FrozenState, seat: int) -> dict[str, int]:
    *by_source, unattributed = garden_of(state, seat).track
    points = dict(zip((*TRACK_SOURCES, *FINAL_SOURCES), (*by_source, *final_scoring(state, seat).points), strict=True))
    return {UNATTRIBUTED: unattributed, **points} if unattributed else points


def _garden(state: FrozenState, seat: int, quota: int) -> Json:
    garden, scoring = garden_of(state, seat), final_scoring(state, seat)
    return {
        "seat": seat + 1,
        "rows": [_row(row, index, scoring, quota) for index, row in enumerate(garden.rows)],
        "track": sum(garden.track),
        "points": dict(zip((*TRACK_SOURCES, *FINAL_SOURCES), (*garden.track[:-1], *scoring.points), strict=True)),
        "score": state.scores[seat],
        "statue_count": scoring.statues,
    }


def _row(row: Row, index: int, scoring: FinalScoring, quota: int) -> Json:
    places = [
        {"column": column, "card": typed_card(card), "in_complete_pathway": (index, column) in scoring.pathway_places}
        for column, card in row.cards.items()
    ]
    return {"row": ROW_LETTERS[index], "places": places, "visitor": row.visitor, "picks_left": quota - len(places)}
