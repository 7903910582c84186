# What the features of a position and of its moves both read, worked out once.
from niwashi.ai.takenoko.goals cimport Goal, edible_plots
from niwashi.ai.takenoko.patterns cimport Layout
from niwashi.engine.core.bits cimport count_bits, pop_bit
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, CARD_POINTS, COLOURS, DECKS, FULL_HEIGHT, HAND_LIMIT, CardSet, cards_of_deck,
)
from niwashi.engine.takenoko.state cimport Board, Player, PlotSet, Takenoko, pop_plot, tended_from

cdef enum:
    PROSPECTS = 8


cdef struct Outlook:
    Layout* layout
    PlotSet edible
    PlotSet bites  # edible, and in the panda's line
    PlotSet tendable  # would grow by some move of the gardener
    CardSet claimed  # by anybody; copies may overlap, which only panda cards have
    CardSet near  # the plot and gardener cards that one action could meet
    # The rest is one seat's.
    int stage
    CardSet unseen  # neither claimed nor in its hand
    int draws[DECKS]  # what a card from each deck promises, at once and soon, below PROSPECTS squared
    Goal goals[HAND_LIMIT]
    int goal_count
    int prospects[DECKS]  # how likely a drawn card is to score at once, below PROSPECTS


cdef inline void survey_table(Outlook* outlook, const Takenoko* game) noexcept nogil:
    cdef const Board* board = &game.board
    cdef PlotSet stops = board.in_line[board.gardener]
    cdef int seat
    outlook.edible = edible_plots(board)
    outlook.bites = outlook.edible & board.in_line[board.panda]
    outlook.tendable = outlook.claimed = 0
    while stops:
        outlook.tendable |= tended_from(board, pop_plot(&stops))
    outlook.tendable &= ~board.of_height[FULL_HEIGHT]
    for seat in range(game.header.players):
        outlook.claimed |= game.players[seat].claimed


cdef inline int prospect(const Outlook* outlook, const Takenoko* game, const Player* player, int deck) noexcept nogil:
    """For the plot and gardener decks: the mean points of the met cards, over those that the seat hasn't seen."""
    return graded_points(game.board.met_cards, cards_of_deck(deck) & ~outlook.claimed & ~player.hand)


cdef inline int graded_points(CardSet good, CardSet unseen) noexcept nogil:
    cdef int points = 0
    good &= unseen
    if not good:
        return 0
    while good:
        points += CARD_POINTS[CARD_AT_BIT[pop_bit(&good)]]
    return min(1 + 3 * points // count_bits(unseen), PROSPECTS - 1)


cdef inline unsigned hunger(const Outlook* outlook) noexcept nogil:
    """A bit for each colour that the seat's panda cards need."""
    cdef unsigned colours = 0
    cdef int index
    for index in range(outlook.goal_count):
        colours |= outlook.goals[index].hunger
    return colours


cdef inline unsigned colours_in(const Board* board, PlotSet plots) noexcept nogil:
    cdef unsigned colours = 0
    cdef int colour
    for colour in range(COLOURS):
        colours |= (plots & board.of_colour[colour] != 0) << colour
    return colours
