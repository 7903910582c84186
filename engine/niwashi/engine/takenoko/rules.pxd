from niwashi.engine.core.contract cimport CHANCE, NOBODY
from niwashi.engine.takenoko.state cimport AWAITING_CARD, FINISHED, Takenoko, rekey_turn


cdef inline void announce_turn(Takenoko* game) noexcept nogil:
    """Bring the header up to date with `game.turn`."""
    rekey_turn(game)
    if game.turn.phase < AWAITING_CARD:
        game.header.actor = game.turn.seat
    else:
        game.header.actor = NOBODY if game.turn.phase == FINISHED else CHANCE
