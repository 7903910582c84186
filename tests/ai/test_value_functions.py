import pytest

from niwashi.ai import best_move
from niwashi.engine import NiwashiError
from tests.ai.games import TAKENOKO, decisions, open_decision


def test_the_search_plays_for_what_a_function_values():
    def channels_in_hand(world):
        held = world.snapshot(None)["takenoko"]["players"][0].get("channels", 0)
        return [min(held, 1), 1 - min(held, 1)]

    opening = decisions(TAKENOKO)[0]
    assert "channel" not in map(str, best_move(opening, iterations=300, seed=1).plan)
    assert "channel" in map(str, best_move(opening, iterations=300, seed=1, evaluator=channels_in_hand).plan)


def test_a_function_is_shown_sampled_worlds_and_not_the_true_one():
    position, hands = decisions(TAKENOKO)[0], set()

    def spy(world):
        hands.add(tuple(world.snapshot(2)["takenoko"]["players"][1]["hand"]))
        return [0.5, 0.5]

    best_move(position, iterations=60, seed=1, evaluator=spy)
    assert len(hands) > 10


@pytest.mark.parametrize("threads", [1, 2])
def test_a_functions_error_ends_the_search_and_reaches_the_caller(threads):
    with pytest.raises(ZeroDivisionError):
        best_move(open_decision(), time=3600, threads=threads, evaluator=lambda world: 1 / 0)


@pytest.mark.parametrize(
    "answer",
    [0.5, None, [1], [0, 0, 0, 0, 1], [2, -1], [float("nan"), 0], ["a", "b"], [10**400, 0], {0: 0.9, 1: 0.1}, {1, 0}],
)
def test_a_function_must_give_one_share_for_each_seat(answer):
    with pytest.raises(NiwashiError, match="must return 2 numbers from 0 to 1"):
        best_move(open_decision(), iterations=5, evaluator=lambda world: answer)
