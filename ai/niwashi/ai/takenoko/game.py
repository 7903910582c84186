"""What the AI knows about Takenoko."""

from niwashi.ai.game import GameAi, Level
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
    levels=(
        Level(as_novice=1),
        Level(as_novice=0.7, by_rule_of_thumb=0.3),
        Level(as_novice=0.22, by_rule_of_thumb=0.78),
        Level(by_rule_of_thumb=0.88),
        Level(by_rule_of_thumb=0.68),
        Level(by_rule_of_thumb=0.41),
        Level(by_rule_of_thumb=0.22),
        Level(by_rule_of_thumb=0.07),
        Level(iterations=2),
        Level(iterations=2500),
    ),
    learner=TakenokoLearner,
    novice=TakenokoNovice,
    guide=TakenokoGuide,
    solver=LastTurn,
    parameters=SearchParameters(),
    training_players=(2, 2, 2, 3, 4),
    # A few short games teach the net that the last round ends a game too.
    training_options=({},) * 28 + ({"mirror": "yes"}, {"max-rounds": "3"}, {"max-rounds": "7"}, {"max-rounds": "12"}),
)
