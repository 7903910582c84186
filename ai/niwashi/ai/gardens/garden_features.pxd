# What a garden may yet score, as features: each part of it, with the supply of the cards that it waits for.
from niwashi.ai.evaluation.encoder cimport Writer
from niwashi.ai.gardens.survey cimport Survey


cdef void write_garden(Writer* writer, const Survey* survey, int seat) noexcept nogil
