import hashlib
import signal
import threading
from collections import Counter

import pytest

from niwashi.ai.players.names import create_player
from niwashi.clients import run_arena
from niwashi.engine import Dealer, Position
from niwashi.engine.registry import GAME_NAMES


def test_random_plays_each_legal_move_equally_often():
    view, player = Position.start("gardens").deal(Dealer(1)), create_player("random")
    moves = view.legal_moves()
    assert Counter(player.choose(view, 1, seed) for seed in range(5 * len(moves))) == dict.fromkeys(moves, 5)


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("name", ["greedy", "textbook:iterations=40"])
@pytest.mark.heavy
def test_a_baseline_beats_random_play(name, game):
    options = {"max-rounds": 15} if game == "takenoko" else {}
    results = run_arena([name, "random"], game, games=20, seed=1, options=options, workers=1)
    assert results.players[0].score.low > 0.5


def test_textbook_gets_stronger_with_more_iterations():
    results = run_arena(["textbook:iterations=250", "textbook:iterations=10"], "gardens", games=20, seed=1, workers=1)
    assert results.players[0].score.low > 0.5


def test_textbook_plays_for_points_when_it_is_alone():
    textbook, random = run_arena(
        ["textbook:iterations=200", "random"], "gardens", seats=1, games=12, seed=1, workers=1
    ).players
    assert textbook.score.low > 0.5 > random.score.high


def test_ctrl_c_stops_a_long_textbook_search():
    view, player = Position.start("gardens").deal(Dealer(1)), create_player("textbook:iterations=2000000000")

    def search():
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        player.choose(view, 1, seed=1)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            search()
    finally:
        signal.signal(signal.SIGINT, previous)


# Strength is measured against `greedy`, so these never change.
@pytest.mark.parametrize(
    ("game", "players", "digest"),
    [
        ("takenoko", 2, "3bfbd9a2ac88"),
        ("takenoko", 4, "4d6fc4890e65"),
        ("gardens", 2, "48fa7ccfd3f7"),
        ("gardens", 3, "35d124372caa"),
    ],
)
def test_greedy_plays_the_games_that_it_always_has(game, players, digest):
    greedy, played = create_player("greedy"), hashlib.sha256()
    for seed in range(4):
        dealer = Dealer(seed)
        position = Position.start(game, players).deal(dealer)
        while not position.is_over:
            move = greedy.choose(position.view(position.to_move), 1, seed)
            played.update(str(move).encode())
            position = position.play(move).deal(dealer)
    assert played.hexdigest()[:12] == digest
