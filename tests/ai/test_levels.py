import pytest

from niwashi.ai import LEVELS, WeightsError, best_move
from niwashi.ai.evaluation.choice import shipped_weights
from niwashi.clients import run_arena
from niwashi.engine import list_games
from tests.ai.games import TAKENOKO, decisions, open_decision, untimed
from tests.engine.takenoko.tables import table


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_plays_the_same_however_much_time_it_has(level):
    position = open_decision()
    assert untimed(best_move(position, level=level, seed=1)) == untimed(
        best_move(position, level=level, seed=1, time=3600)
    )


@pytest.mark.parametrize("game", [game.name for game in list_games()])
@pytest.mark.heavy
def test_a_much_higher_level_wins(game):
    results = run_arena(["level-7", "level-1"], game, games=30, seed=1, workers=1)
    assert results.players[0].score.low > 0.5


@pytest.mark.parametrize("level", LEVELS[:6])
def test_a_low_level_claims_a_finished_card(level):
    claimable = [
        position
        for position in decisions(TAKENOKO)[:100]
        if any(str(move).startswith("claim") for move in position.legal_moves())
    ]
    assert claimable
    assert all(str(best_move(position, level=level).move).startswith("claim") for position in claimable)


@pytest.mark.parametrize("level", LEVELS[:3])
def test_a_low_level_leaves_a_panda_with_nothing_to_eat_alone(level):
    position = table("1,0 yellow 0", "0,1 yellow 0", turn={"phase": "storming", "weather": "storm"})
    assert {str(best_move(position, level=level, seed=seed).move) for seed in range(8)} == {"skip"}


@pytest.mark.parametrize("level", [1, 5])
def test_the_weights_of_another_game_are_refused_even_in_a_lapse(level):
    position = open_decision()
    for seed in range(8):
        with pytest.raises(WeightsError, match="are for gardens"):
            best_move(position, level=level, seed=seed, evaluator=shipped_weights("gardens"))
