"""Whole commands, from start to exit."""

import random
import subprocess

import pytest

from niwashi.ai import best_move
from niwashi.engine import Dealer, Position
from tests.clients.cli.running import NIWASHI
from tests.clients.examples import TAKENOKO

GAMES = 20
FILES = 1000


def run(*words):
    return subprocess.run([*NIWASHI, *words], capture_output=True, check=True, text=True).stdout


def played_game(seed):
    dealer, seeds = Dealer(seed), random.Random(seed)
    position = Position.start("takenoko").deal(dealer)
    while not position.is_over:
        position = position.play(best_move(position, iterations=1, seed=seeds.getrandbits(32)).move).deal(dealer)
    return position.to_record()


@pytest.fixture
def files(tmp_path):
    records = [played_game(seed) for seed in range(GAMES)]
    paths = [tmp_path / f"{number}.game" for number in range(FILES)]
    for number, path in enumerate(paths):
        path.write_text(records[number % GAMES])
    return paths


def test_moves(benchmark):
    assert benchmark.pedantic(run, ("moves", TAKENOKO), rounds=10).startswith("Seat 1 has")


def test_adjudicate_a_thousand_takenoko_games(benchmark, files):
    assert benchmark.pedantic(run, ("adjudicate", "--json", *files), rounds=3).count('"finished"') == FILES
