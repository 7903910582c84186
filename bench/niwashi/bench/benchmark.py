"""The speed of the rules and of the search on one core, and a signature of what the search does."""

import hashlib
from collections.abc import Iterator
from itertools import count
from time import perf_counter
from typing import NamedTuple

from niwashi.ai import Advice, best_move
from niwashi.engine import Dealer, Position
from niwashi.engine.position import timeline_of

_PLAYOUTS_AT_ONCE = 200
_TIMED_ITERATIONS = 1000
_SIGNED_ITERATIONS = 60
# One decision of each signed game goes deeper, to reach what only a longer search does.
_DEEP_DECISION = 10
_DEEP_ITERATIONS = 3000


class Benchmark(NamedTuple):
    steps_per_s: int
    """Moves and chance events, in whole two-player games of uniformly random legal moves."""
    playouts_per_s: int
    iterations_per_s: int
    """Of the full search, over the positions of a game."""
    signature: str


def benchmark(game: str, seconds: float) -> Benchmark:
    """Each of the two timings takes about `seconds`."""
    return Benchmark(*_playout_rates(game, seconds), _iteration_rate(game, seconds), signature(game))


def signature(game: str) -> str:
    """A digest of every visit count in two games of self-play. It is the same on every machine."""
    digest = hashlib.sha256()
    for players in (2, 3):
        for _, advice in _self_play(game, players):
            digest.update(repr([(str(candidate.move), candidate.visits) for candidate in advice.candidates]).encode())
    return digest.hexdigest()[:12]


def _self_play(game: str, players: int) -> Iterator[tuple[Position, Advice]]:
    dealer = Dealer(players)
    position = Position.start(game, players).deal(dealer)
    for decision in count():
        iterations = _DEEP_ITERATIONS if decision == _DEEP_DECISION else _SIGNED_ITERATIONS
        advice = best_move(position, iterations=iterations, seed=decision)
        yield position, advice
        position = position.play(advice.move).deal(dealer)
        if position.is_over:
            return


def _playout_rates(game: str, seconds: float) -> tuple[int, int]:
    opening = timeline_of(Position.start(game, 2)).state
    steps = playouts = 0
    started = perf_counter()
    while not playouts or perf_counter() - started < seconds:
        steps += opening.random_playouts(_PLAYOUTS_AT_ONCE, playouts)
        playouts += _PLAYOUTS_AT_ONCE
    elapsed = perf_counter() - started
    return round(steps / elapsed), round(playouts / elapsed)


def _iteration_rate(game: str, seconds: float) -> int:
    positions = [position for position, advice in _self_play(game, 2) if len(advice.candidates) > 1]
    iterations, elapsed = 0, 0.0
    # A prime stride spreads even a short timing over the whole game.
    for index in count(step=101):
        advice = best_move(positions[index % len(positions)], iterations=_TIMED_ITERATIONS, seed=index)
        if not advice.is_exact:
            iterations, elapsed = iterations + advice.iterations, elapsed + advice.time
        if elapsed >= seconds:
            break
    return round(iterations / elapsed)
