"""What the AI knows about The Gardens."""

from niwashi.ai.evaluation.calibration import Calibration
from niwashi.ai.game import GameAi
from niwashi.ai.gardens.encoder import GardensEncoder
from niwashi.ai.gardens.explaining.explainer import GardensExplainer
from niwashi.ai.gardens.handmade import GardensHandmade
from niwashi.ai.gardens.practice import practice_decks
from niwashi.ai.search.parameters import SearchParameters

GAME_AI = GameAi(
    handmade=GardensHandmade,
    encoder=GardensEncoder,
    explainer=GardensExplainer,
    # A turn is one card, and no seat has a secret, so opponents get nodes of their own.
    # Within a round nothing is random either, so a few results outweigh a prior.
    parameters=SearchParameters(
        turns=2,
        extra_turns=0,
        leaf_turns=2,
        later_weight=1,
        narrowest_sweep=2,
        prior_visits=3,
        opponent_nodes=True,
        exploration=0.2,
        node_prior_visits=1,
    ),
    calibration=Calibration(optimism=0.05, sharpening=0.05, most_sharpening=0.35),
    training_players=(2,) * 6 + (3,) * 8 + (4,) * 3 + (1,),
    practice_decks=practice_decks,
)
