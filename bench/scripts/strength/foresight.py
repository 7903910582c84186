"""How good the AI's forecasts are in self-play: its stated win probabilities, and its beliefs about hidden cards."""

import math
import secrets
import sys
from argparse import ArgumentParser
from collections import defaultdict
from dataclasses import replace
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple

from bench.scripts.figures import Figure, report
from niwashi.ai import Belief, best_move
from niwashi.ai.advisor import estimate
from niwashi.ai.registry import find_game_ai
from niwashi.bench.workers.executors import open_workers
from niwashi.clients.cli.arguments import add_workers, integer
from niwashi.engine import Dealer, Position, describe_game

BINS = 10
SOURCES = ("a search", "a review")
DECISIONS_BETWEEN_BELIEFS = 200
SURPRISE = 1e-4  # the least probability, for a card that no sampled hand held


class GameForecasts(NamedTuple):
    misses: dict[tuple[str, int], list[float]]
    """By who stated it, and by tenth of the stated probability: the share of the win that came, less the one stated."""
    losses: list[tuple[float, float]]


def belief_losses(position: Position) -> tuple[float, float]:
    """The log loss of the mover's beliefs, summed over the cards: with reading the table, and by counting alone."""
    counting = replace(find_game_ai(position.game).parameters, reads_table=False)
    read, counted = (
        sum(
            _loss(belief, position)
            for belief in best_move(position, iterations=1, beliefs=True, _parameters=parameters).beliefs
        )
        for parameters in (None, counting)
    )
    return read, counted


def _loss(belief: Belief, position: Position) -> float:
    hand = position.snapshot(belief.seat)[position.game]["players"][belief.seat - 1].get("hand", [])
    chances = {card["name"]: belief.cards.get(card["name"], 0) for card in describe_game(position.game).cards()}
    return -sum(math.log(max(chance if name in hand else 1 - chance, SURPRISE)) for name, chance in chances.items())


def play_game(game: str, seats: int, iterations: int, seed: int) -> GameForecasts:
    dealer, stated, losses = Dealer(seed), [], []
    position = Position.start(game, seats).deal(dealer)
    while seat := position.to_move:
        advice = best_move(position, iterations=iterations, seed=seed + len(stated))
        forecasts = advice, estimate(position, worlds=1, plays_on=True)
        stated.append((seat, [forecast.win_probabilities[seat - 1] for forecast in forecasts]))
        if (len(stated) + seed) % DECISIONS_BETWEEN_BELIEFS == 0:
            losses.append(belief_losses(position))
        position = position.play(advice.move).deal(dealer)
    misses = defaultdict(list)
    for seat, probabilities in stated:
        share = (seat in position.winners) / len(position.winners)
        for source, probability in zip(SOURCES, probabilities, strict=True):
            misses[source, min(int(probability * BINS), BINS - 1)].append(share - probability)
    return GameForecasts(misses, losses)


def mean_and_margin(samples_by_game: list[list[float]]) -> tuple[float, float]:
    """A game's samples are anything but independent, so the 95% margin comes from whole games."""
    mean = fmean(sample for samples in samples_by_game for sample in samples)
    spread = stdev(sum(samples) - mean * len(samples) for samples in samples_by_game)
    return mean, 1.96 * spread * math.sqrt(len(samples_by_game)) / sum(map(len, samples_by_game))


def worst_tenth(games: list[GameForecasts], source: str) -> Figure:
    worst = 0.0
    for tenth in range(BINS):
        miss, margin = mean_and_margin([game.misses[source, tenth] for game in games])
        worst = max(worst, abs(miss))
        print(f"  stated {tenth / BINS:.0%} to {(tenth + 1) / BINS:.0%}: won {100 * miss:+.1f} ± {100 * margin:.1f}")
    return Figure(f"the largest miss of {source}'s win probabilities", 100 * worst, "pts", under=4)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="takenoko")
    parser.add_argument("--games", type=integer(100), default=2000)
    parser.add_argument("--seats", type=integer(2, 4), default=2)
    parser.add_argument("--iterations", type=integer(1), default=32)
    add_workers(parser)
    arguments, first_seed = parser.parse_args(), secrets.randbits(48)
    with open_workers(arguments.workers, arguments.scheduler) as (executor, _):
        play = partial(play_game, arguments.game, arguments.seats, arguments.iterations)
        games = list(executor.map(play, range(first_seed, first_seed + arguments.games)))
    status = report(worst_tenth(games, source) for source in SOURCES)
    if counted := fmean(counted for game in games for _, counted in game.losses):
        gain, margin = mean_and_margin([[counted - read for read, counted in game.losses] for game in games])
        print(f"  log loss of a hand: {counted:.2f} by counting, {counted - gain:.2f} ± {margin:.2f} by reading")
    return status


if __name__ == "__main__":
    sys.exit(main())
