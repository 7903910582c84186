"""Whole two-player games of uniformly random legal moves, with hashing and final scoring, on one core."""

import pytest

from niwashi.engine import Position, list_games
from niwashi.engine.position import timeline_of

GAMES_IN_A_ROUND = 1000


@pytest.mark.parametrize("game", [game.name for game in list_games()])
def test_a_thousand_random_playouts(benchmark, game):
    opening = timeline_of(Position.start(game, 2)).state
    steps = benchmark(opening.random_playouts, GAMES_IN_A_ROUND, 1)
    assert steps > GAMES_IN_A_ROUND
    if benchmark.stats:
        seconds = benchmark.stats["median"]
        benchmark.extra_info.update(
            steps_per_s=round(steps / seconds), playouts_per_s=round(GAMES_IN_A_ROUND / seconds)
        )
        print(f"\n{game}: {benchmark.extra_info}")
