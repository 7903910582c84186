from collections.abc import Mapping

from niwashi.ai.gardens.tuning import Tuning

class Forecaster:
    def __init__(self, tunings: Mapping[int, Tuning]) -> None: ...

FORECASTER: Forecaster
