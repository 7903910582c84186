from dataclasses import replace

import pytest

from niwashi.ai import best_move
from niwashi.ai.players.names import create_player
from niwashi.ai.registry import find_game_ai
from niwashi.engine import Dealer, Position
from tests.ai.games import untimed

UNREAD = replace(find_game_ai("gardens").parameters, reads_rivals=False)


def after_four_rounds(rival):
    dealer, player = Dealer(1), create_player(rival)
    position = Position.start("gardens", 3).deal(dealer)
    for turn in range(36):
        position = position.play(player.choose(position, 1, turn)).deal(dealer)
    return position


@pytest.mark.parametrize(("rival", "is_read"), [("greedy", True), ("level-9", False), ("random", False)])
def test_only_a_rival_that_keeps_to_the_hand_made_rules_is_expected_to_go_on(rival, is_read):
    position = after_four_rounds(rival)
    read, unread = (untimed(best_move(position, iterations=40, seed=1, _parameters=each)) for each in (None, UNREAD))
    assert (read != unread) == is_read
