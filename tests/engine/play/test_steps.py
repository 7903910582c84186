import pytest

from niwashi.engine import Position
from niwashi.engine.play.steps import rewound, steps
from tests.cases import find_case


@pytest.fixture
def position():
    """Three players, of whom two leave."""
    game = Position.from_record(find_case("games/takenoko-3p-04").text)
    return rewound(game, 40).resign(2).play(game.history[40][1]).forfeit(3, "time")


def test_steps_lead_from_the_opening_to_the_position(position):
    walked = list(steps(position))
    assert [(step.seat, step.event) for step in walked] == position.history
    assert [step.before for step in walked] == [Position.start("takenoko", 3), *(step.after for step in walked[:-1])]
    assert walked[-1].after == position
    assert walked[20].effects() == walked[20].before.effects(walked[20].event)


@pytest.mark.parametrize("played", [0, 40, 41, 42, 43])
def test_a_rewound_position_has_the_start_of_the_history_and_steps_give_the_rest(position, played):
    assert rewound(position, played).history == position.history[:played]
    assert [(step.seat, step.event) for step in steps(position, played)] == position.history[played:]
