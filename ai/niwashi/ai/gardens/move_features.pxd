# What taking a card does for the mover, and what it keeps from the rivals.
from niwashi.ai.evaluation.encoder cimport Writer
from niwashi.ai.gardens.survey cimport Survey
from niwashi.engine.core.contract cimport Move


cdef void write_move(Writer* writer, const Survey* survey, Move move) noexcept nogil
