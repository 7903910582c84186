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
        *(Level(as_novice=share, by_rule_of_thumb=1 - share) for share in (1, 0.81, 0.61, 0.44, 0.265, 0.11)),
        Level(by_rule_of_thumb=0.8),
        Level(),
        Level(iterations=7),
        Level(iterations=2500),
    ),
    # No seat has a secret, so opponents get nodes of their own. Within a round nothing is random either, so one result
    # outweighs a node's prior, and the net's value is at its best when the round is over.
    parameters=SearchParameters(
        to_chance=True,
        narrowest_sweep=2,
        breadth=0.35,
        prior_visits=25,
        lookahead=0.7,
        first_edges=8,
        opponent_nodes=True,
        reads_rivals=True,
        exploration=0.3,
        prior_temperature=2.5,
        node_prior_visits=0.5,
    ),
    training_players=(2,) * 9 + (3,) * 7 + (4,) * 3 + (1,),
    practice_decks=practice_decks,
)
