from niwashi.ai.evaluation.encoder cimport Writer
from niwashi.ai.evaluation.numerics cimport Vectorised
from niwashi.ai.takenoko.outlook cimport Outlook
from niwashi.engine.takenoko.state cimport Takenoko


# Each needs the outlook that the table's, or that seat's, other features have filled in, and adds to it.
cdef Vectorised write_board(Writer* target, Outlook* outlook, const Takenoko* game) noexcept nogil
cdef Vectorised write_tactics(Writer* target, Outlook* outlook, const Takenoko* game, int seat) noexcept nogil
