"""The forecast tables for every number of players, in compiled form."""

cimport cython

from niwashi.ai.gardens.forecasts import forecast_tables
from niwashi.ai.gardens.tuning import TUNINGS


@cython.final
cdef class Forecaster:
    """It never changes, so threads may share one."""

    def __cinit__(self, tunings):
        for players in range(1, 5):
            self.by_players[players] = forecast_tables(tunings[players])


FORECASTER = Forecaster(TUNINGS)
