from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.gardens.prospects import Forecaster

class GardensHandmade(Evaluator):
    def __init__(self, forecaster: Forecaster = ...) -> None: ...
