"""The search: a call's fixed cost, and how its rate holds up with threads and with time."""

from statistics import median

import pytest

from niwashi.ai import best_move
from niwashi.engine import list_games
from tests.ai.games import decisions, open_decision
from tests.engine.random_games import Table


@pytest.fixture(params=[game.name for game in list_games()])
def position(request):
    table = Table(request.param, 2)
    return open_decision(table, after=len(decisions(table)) // 3)


def rate(position, seconds, threads=1):
    advice = best_move(position, time=seconds, threads=threads)
    return advice.iterations / advice.time


def report(benchmark, position, name, ratio):
    benchmark.extra_info[name] = round(ratio, 2)
    print(f"\n{position.game}: {benchmark.extra_info}")


def test_a_search_of_one_iteration(benchmark, position):
    assert benchmark(best_move, position, iterations=1).iterations == 1


@pytest.mark.parametrize("seconds", [0.1, 0.5])
def test_two_threads_against_one(benchmark, position, seconds):
    def ratios():
        return [rate(position, seconds, 2) / rate(position, seconds) for _ in range(9 if benchmark.enabled else 1)]

    report(benchmark, position, f"two_threads_over_one_in_{seconds}s", median(benchmark.pedantic(ratios)))


def test_a_long_search_against_short_ones(benchmark, position):
    def short():
        return [rate(position, 0.1) for _ in range(5 if benchmark.enabled else 1)]

    before, long, after = short(), benchmark.pedantic(rate, (position, 10 if benchmark.enabled else 0.1)), short()
    report(benchmark, position, "rate_in_10s_over_100ms", long / median(before + after))
