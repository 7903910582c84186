"""What the AI knows about Takenoko."""

from niwashi.ai.calibration import Calibration
from niwashi.ai.expertise import Expertise
from niwashi.ai.search.style import Style
from niwashi.ai.takenoko.encoder import TakenokoEncoder
from niwashi.ai.takenoko.guide import TakenokoGuide
from niwashi.ai.takenoko.handmade import TakenokoHandmade, TakenokoLearner, TakenokoNovice

EXPERTISE = Expertise(
    handmade=TakenokoHandmade,
    encoder=TakenokoEncoder,
    learner=TakenokoLearner,
    novice=TakenokoNovice,
    guide=TakenokoGuide,
    style=Style(),
    calibration=Calibration(optimism=0.15),
    training_players=(2,) * 12 + (3, 4),
    # A few short games teach the net that the last round ends a game too.
    training_options=({},) * 28 + ({"mirror": "yes"}, {"max-rounds": "3"}, {"max-rounds": "7"}, {"max-rounds": "12"}),
)
