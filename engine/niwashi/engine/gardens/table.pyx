"""Between the compiled state and events, and the plain values of `model.py`. Callers have validated what they give."""

from niwashi.engine.gardens import model

from niwashi.engine.core.bits cimport count_bits, has_bit
from niwashi.engine.core.contract cimport Event, Move, State
from niwashi.engine.core.frozen cimport FrozenState, freeze
from niwashi.engine.gardens.display cimport Display, card_in, copies_in
from niwashi.engine.gardens.pieces cimport (
    CENTRE, DECK_SIZE, MAX_DISPLAY, NO_CARD, ROWS, SIDE_LENGTH, PlaceSet, card_of, display_size, empty_display,
    make_move, place_at, round_count, row_of, shown_card, shown_row, side_of, with_shown_card,
)
from niwashi.engine.gardens.rules cimport GardensRules, begin_round
from niwashi.engine.gardens.scoring cimport complete_pathways, statue_points, stream_points, tree_kind_points
from niwashi.engine.gardens.state cimport (
    Gain, Garden, Gardens, Row, add_points, add_to_display, due_actor, mark_seen, put_card, row_quota,
    total_of,
)


def pack_take(int row, int card, int side):
    return make_move(row, card, side)


def unpack_take(Move move):
    return row_of(move), card_of(move), side_of(move)


def pack_display(int row, cards):
    cdef Event display = empty_display(row)
    for index, card in enumerate(sorted(cards)):
        display = with_shown_card(display, index, card)
    return display


def unpack_display(Event display):
    cards = [shown_card(display, index) for index in range(MAX_DISPLAY)]
    return shown_row(display), [card for card in cards if card != NO_CARD]


def turn_after(int players, int cards_taken):
    """The turn when so many cards have been taken, before anything more is turned up."""
    cdef Gardens game
    game.header.players = players
    game.round, taken_in_round = divmod(cards_taken, ROWS * display_size(players))
    game.rows_turned_up = ROWS if taken_in_round else 0
    return turn_in(&game)


def lay_table(GardensRules rules not None, gardens=(), displays=()):
    """The state with these gardens and displays; without any, the opening."""
    cdef State state
    cdef Gardens* game = <Gardens*>&state
    rules.clear_table(game)
    for seat, garden in enumerate(gardens):
        lay_garden(game, rules, seat, garden)
    round, cards_taken = divmod(game.header.turn_number, ROWS * display_size(rules.players))
    begin_round(game, round)
    game.cards_taken = cards_taken
    game.seat = (round + cards_taken) % rules.players
    game.rows_turned_up = ROWS if cards_taken else sum(map(bool, displays))
    game.header.actor = due_actor(game)
    for row, cards in enumerate(displays):
        for card in sorted(cards):
            add_to_display(game, row, card)
            mark_seen(game, &rules.decks, row, card)
    return freeze(rules, &state)


cdef void lay_garden(Gardens* game, GardensRules rules, int seat, garden):
    for index, row in enumerate(garden.rows):
        # Outwards from the centre, and the visitor's card last.
        for _, _, column in sorted([(column == row.visitor, abs(column), column) for column in row.cards]):
            put_card(game, seat, index, column > 0, row.cards[column])
            mark_seen(game, &rules.decks, index, row.cards[column])
            game.header.turn_number += 1
    trees, fountains, benches, unattributed = garden.track
    add_points(game, seat, Gain(trees, fountains, benches), unattributed)


cdef const Gardens* game_in(FrozenState state) except NULL:
    if not isinstance(state.rules, GardensRules):
        raise TypeError("this is a state of another game")
    return <const Gardens*>&state.data


cdef const Garden* garden_in(FrozenState state, int seat) except NULL:
    if not 0 <= seat < state.players:
        raise IndexError("there is no such seat")
    return &game_in(state).gardens[seat]


cdef turn_in(const Gardens* game):
    cdef int players = game.header.players
    return model.Turn(game.round, round_count(players), display_size(players), row_quota(game), game.rows_turned_up)


def turn_of(FrozenState state not None):
    return turn_in(game_in(state))


def garden_of(FrozenState state not None, int seat):
    cdef const Garden* garden = garden_in(state, seat)
    track = garden.gained.trees, garden.gained.fountains, garden.gained.benches, garden.track - total_of(garden.gained)
    return model.Garden([plain_row(&garden.rows[row]) for row in range(ROWS)], track)


cdef plain_row(const Row* row):
    cards = {index - CENTRE: row.cards[index] for index in range(2 * SIDE_LENGTH + 1) if row.cards[index] != NO_CARD}
    return model.Row(cards, row.visitor)


def final_scoring(FrozenState state not None, int seat):
    cdef const Garden* garden = garden_in(state, seat)
    cdef PlaceSet pathways = complete_pathways(&garden.layout)
    cdef int statues = statue_points(game_in(state), seat)
    places = [
        (row, column)
        for row in range(ROWS)
        for column in range(-SIDE_LENGTH, SIDE_LENGTH + 1)
        if has_bit(pathways, place_at(row, column))
    ]
    points = tree_kind_points(garden), stream_points(&garden.layout), count_bits(pathways), statues
    return model.FinalScoring(points, places, garden.statues)


def displays_of(FrozenState state not None):
    return [plain_display(&game_in(state).displays[row]) for row in range(ROWS)]


cdef plain_display(const Display* display):
    return [card_in(display, slot) for slot in range(display.slot_count) for _ in range(copies_in(display, slot))]


def deck_of(FrozenState state not None, int row):
    """A whole deck, and its cards that haven't been turned up; both in ascending order."""
    cdef unsigned unseen = game_in(state).unseen[row]
    deck = list((<GardensRules>state.rules).decks.cards[row])
    return deck, [deck[index] for index in range(DECK_SIZE) if has_bit(unseen, index)]
