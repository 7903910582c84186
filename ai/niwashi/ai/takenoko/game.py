"""What the AI knows about Takenoko."""

from niwashi.ai.evaluation.calibration import Calibration
from niwashi.ai.game import GameAi
from niwashi.ai.search.parameters import SearchParameters
from niwashi.ai.takenoko.encoder import TakenokoEncoder
from niwashi.ai.takenoko.explaining.explainer import TakenokoExplainer
from niwashi.ai.takenoko.guide import TakenokoGuide
from niwashi.ai.takenoko.handmade import TakenokoHandmade, TakenokoLearner, TakenokoNovice
from niwashi.ai.takenoko.last_turn import LastTurn

GAME_AI = GameAi(
    handmade=TakenokoHandmade,
    encoder=TakenokoEncoder,
    explainer=TakenokoExplainer,
    learner=TakenokoLearner,
    novice=TakenokoNovice,
    guide=TakenokoGuide,
    solver=LastTurn,
    parameters=SearchParameters(),
    calibration=Calibration(optimism=0.15),
    training_players=(2,) * 12 + (3, 4),
    # A few short games teach the net that the last round ends a game too.
    training_options=({},) * 28 + ({"mirror": "yes"}, {"max-rounds": "3"}, {"max-rounds": "7"}, {"max-rounds": "12"}),
)
