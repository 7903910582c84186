from niwashi.ai.evaluation.encoder cimport Feature
from niwashi.ai.takenoko.goals cimport DISTANCES
from niwashi.ai.takenoko.outlook cimport Outlook
from niwashi.engine.core.contract cimport Move
from niwashi.engine.takenoko.pieces cimport CARD_DRAWN, CARDS, TILES
from niwashi.engine.takenoko.state cimport Takenoko

# Where each group of a move's features starts. The line after a group gives its size.
cdef enum:
    KIND_AND_DETAIL = 0
    CARD_CLAIMED = KIND_AND_DETAIL + CARD_DRAWN * TILES
    DRAW_PROSPECT = CARD_CLAIMED + CARDS
    PROGRESS = DRAW_PROSPECT + 3 * 27
    PROGRESS_IN_POINTS = PROGRESS + 4 * DISTANCES * DISTANCES
    MEAL = PROGRESS_IN_POINTS + 4 * 7
    PANDA_LEAVES = MEAL + 3 * 4 * 4
    GROWTH = PANDA_LEAVES + 64
    GROWTH_FOR_PANDA = GROWTH + 3 * 4 * 4
    GARDENER_LEAVES = GROWTH_FOR_PANDA + 3 * 8
    SITE = GARDENER_LEAVES + 8 * 3
    SITE_COMPANY = SITE + 3 * 3 * 4
    SITE_IN_PATTERN = SITE_COMPANY + 4 * 4
    WATERED = SITE_IN_PATTERN + 2 * DISTANCES
    WATER_NEARS = WATERED + 3 * 3
    CHIP_ON = WATER_NEARS + DISTANCES
    CHIP_WANTED = CHIP_ON + TILES * 2
    DRAW_PROMISE = CHIP_WANTED + 4 * DISTANCES
    EXPOSED = DRAW_PROMISE + 3 * 64
    BITTEN = EXPOSED + 2 * 4
    GROWN = BITTEN + TILES * 4 * 2
    UNSEEN_GROVE = GROWN + TILES * 4 * 2 * 2
    SETTING = UNSEEN_GROVE + 3 * 4 * 4
    SOUGHT_TILE = SETTING + 4 * 4 * 2 * 2
    UNSEEN_PATTERN = SOUGHT_TILE + TILES * 2 * 2
    MOVE_FEATURES = UNSEEN_PATTERN + 15


cdef int describe_move(const Outlook* outlook, const Takenoko* game, Move move, Feature* features) noexcept nogil
