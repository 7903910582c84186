"""What the AI knows about The Gardens."""

from niwashi.ai.expertise import Expertise
from niwashi.ai.gardens.encoder import GardensEncoder
from niwashi.ai.gardens.handmade import GardensHandmade
from niwashi.ai.search.style import Style

EXPERTISE = Expertise(
    handmade=GardensHandmade,
    encoder=GardensEncoder,
    # A turn is one card, and no seat has a secret, so opponents get nodes of their own.
    style=Style(opponent_nodes=True, leaf_turns=2, turns=2, later_weight=1),
    training_players=(2,) * 6 + (1, 3, 4),
)
