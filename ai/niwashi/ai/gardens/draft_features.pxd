from niwashi.ai.evaluation.encoder cimport Writer
from niwashi.ai.gardens.survey cimport Survey
from niwashi.engine.core.contract cimport Move

cdef enum:
    DRAFT_FEATURES = 1529
    DRAFT_MOVE_FEATURES = 488


# Fills in the survey's draft. `expected` has each seat's final score with an average share of the display.
cdef void forecast_draft(Survey* survey, const float* expected) noexcept nogil
cdef void write_draft(Writer* writer, const Survey* survey, int seat) noexcept nogil
cdef void write_draft_move(Writer* writer, const Survey* survey, Move move) noexcept nogil
