import pytest

from niwashi.ai import best_move
from niwashi.engine import Position
from tests.engine.takenoko.tables import HAND, plot

DRAWN = [{"colour": "green"}, {"colour": "pink"}, {"colour": "yellow", "improvement": "watershed"}]


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("turn", "first_words"),
    [
        ({"weather": "sun"}, "plots channel gardener panda draw"),
        ({"weather": "wind", "actions": ["panda", "panda"]}, "end"),
        ({"weather": "rain", "drawn": DRAWN}, "place"),
        ({"phase": "raining"}, "rain skip"),
        ({"phase": "storming"}, "storm skip"),
        ({"phase": "taking_chip"}, "take"),
        ({"phase": "choosing_weather"}, "choose"),
    ],
)
def test_a_minimal_snapshot_gets_advice_at_every_phase(players, turn, first_words):
    table = {
        "plots": [plot("1,0 green 1"), plot("0,1 pink 2")],
        "players": [{}] * (players - 1) + [{"hand": HAND}],
        "turn": {"seat": players} | turn,
    }
    position = Position.from_snapshot({"takenoko": table})
    move = best_move(position, iterations=50, seed=1).move
    assert move in position.legal_moves()
    assert str(move).split()[0] in first_words.split()
