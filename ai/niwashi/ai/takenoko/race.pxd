# Where a seat stands in the race to the end of the game.
from niwashi.ai.evaluation.numerics cimport clamp
from niwashi.ai.takenoko.goals cimport has_finished
from niwashi.engine.core.bits cimport has_bit
from niwashi.engine.takenoko.pieces cimport claims_for_emperor
from niwashi.engine.takenoko.state cimport Takenoko

cdef enum:
    CLAIMS_TO_GO = 10
    STAGES = 6


cdef inline int claims_to_go(const Takenoko* game, int seat) noexcept nogil:
    return claims_for_emperor(game.header.players) - game.players[seat].claims


cdef inline int stage_of(const Takenoko* game, int seat) noexcept nogil:
    """How near the end is for this seat: 0 after its last turn, 1 up to then, and on up to the opening."""
    cdef int other, fewest = CLAIMS_TO_GO, rounds_left = game.max_rounds - game.turn.round
    if has_finished(game, seat) or (rounds_left == 0 and seat < game.turn.seat):
        return 0
    for other in range(game.header.players):
        fewest = min(fewest, claims_to_go(game, other))
    fewest = clamp(fewest, 0, rounds_left)
    return 1 + min(fewest, 2) + (fewest > 2) + (fewest > 4)


cdef inline int leading_rival(const Takenoko* game, int seat) noexcept nogil:
    cdef int other, rival = 0, standing, best = -1
    for other in range(game.header.players):
        standing = (game.players[other].score + 1) * (not has_bit(game.header.departed, other))
        if other != seat and standing > best:
            rival, best = other, standing
    return rival
