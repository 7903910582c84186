"""What the AI knows about The Gardens."""

from niwashi.ai.game import GameAi, Level
from niwashi.ai.gardens.encoder import GardensEncoder
from niwashi.ai.gardens.explaining.explainer import GardensExplainer
from niwashi.ai.gardens.handmade import GardensHandmade
from niwashi.ai.gardens.practice import practice_decks
from niwashi.ai.search.parameters import SearchParameters

GAME_AI = GameAi(
    handmade=GardensHandmade,
    encoder=GardensEncoder,
    explainer=GardensExplainer,
    levels=(
        # A novice's move costs so much that its share alone makes the lower steps.
        *(Level(as_novice=share, by_rule_of_thumb=1 - share) for share in (1, 0.8, 0.59, 0.39, 0.21, 0.05)),
        Level(by_rule_of_thumb=0.25),
        Level(iterations=2),
        Level(iterations=70),
        Level(iterations=2500),
    ),
    # A turn is one card, and no seat has a secret, so opponents get nodes of their own.
    # Within a round nothing is random either, so a few results outweigh a prior.
    parameters=SearchParameters(
        turns=2,
        extra_turns=0,
        leaf_turns=2,
        later_weight=1,
        narrowest_sweep=2,
        breadth=0.5,
        prior_visits=7,
        lookahead=0.45,
        opponent_nodes=True,
        reads_rivals=True,
        exploration=0.3,
        node_prior_visits=0.5,
    ),
    training_players=(2,) * 9 + (3,) * 7 + (4,) * 3 + (1,),
    practice_decks=practice_decks,
)
