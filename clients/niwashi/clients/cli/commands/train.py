"""Learn a net for every player count of a game, by self-play from nothing.

The folder gets the weights, a checkpoint and a plot of the learning curve. The same command resumes an interrupted
run, and a larger --games takes a finished one further.
"""

import argparse
import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from niwashi.clients.cli.arguments import add_decks, add_workers, integer, seed
from niwashi.clients.cli.files import read_decks
from niwashi.clients.cli.output import say, warn
from niwashi.clients.cli.status import SUCCESS, CommandError
from niwashi.engine import NiwashiError, Position
from niwashi.engine.registry import GAME_NAMES, find_game

if TYPE_CHECKING:
    from niwashi.ai.training.folder import Run
    from niwashi.bench.workers.executors import Workers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", required=True, choices=GAME_NAMES)
    parser.add_argument("--out", required=True, type=Path, metavar="FOLDER", help="where the run is kept")
    parser.add_argument("--games", type=integer(1), default=100_000, metavar="N", help="in all; by default %(default)s")
    parser.add_argument("--seed", type=seed, default=0, metavar="N", help="by default %(default)s")
    add_decks(parser)
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    from niwashi.ai.training.folder import CHECKPOINT, CURVE, WEIGHTS, locked, open_run
    from niwashi.bench.workers.executors import open_workers

    game, folder = find_game(arguments.game), arguments.out
    if arguments.decks and not game.takes_decks:
        raise CommandError(f"{game.title} takes no deck file")
    decks = read_decks(arguments.decks)
    Position.start(game.name, decks=decks)  # a bad deck file is refused before anything is written
    with open_workers(arguments.workers, arguments.scheduler) as workers, locked(folder):
        training = open_run(folder, game.name, arguments.seed, decks, arguments.decks and Path(arguments.decks).name)
        try:
            _train(training, arguments, decks, workers)
        except (KeyboardInterrupt, OSError, NiwashiError):
            if (folder / CHECKPOINT).exists():
                warn(f"The last checkpoint is in {folder}; the same command resumes.")
            raise
    say(f"Trained on {training.games:,} games. The weights are {folder / WEIGHTS}, and the curve is {folder / CURVE}.")
    return SUCCESS


def _train(training: "Run", arguments: argparse.Namespace, decks: str | None, workers: "Workers") -> None:
    from tqdm import tqdm

    from niwashi.ai.training.folder import CURVE
    from niwashi.ai.training.plot import plot_curve
    from niwashi.ai.training.trainer import train

    plot = partial(plot_curve, training.curve, find_game(arguments.game).title, arguments.out / CURVE)
    if training.curve:
        plot()
    if (command := _command(arguments, workers.size)) not in training.commands[-1:]:
        training.commands.append(command)
    with tqdm(total=arguments.games, initial=training.games, unit=" games", disable=None, smoothing=0.02) as bar:
        for played, milestone in train(training, arguments.out, arguments.games, decks, *workers):
            bar.update(played - bar.n)
            if milestone:
                plot()
                bar.write(
                    f"{played:>11,} games {milestone.seconds:7.0f} s: the policy wins {milestone.score:.1%} "
                    f"against the hand-made one, with {milestone.points:.1f} points"
                )


def _command(arguments: argparse.Namespace, workers: int) -> str:
    """What reproduces the run. It goes into the weights, which people share, so it has no addresses or folders."""
    words = ["niwashi", "train", "--game", arguments.game, "--games", arguments.games, "--seed", arguments.seed]
    if arguments.decks:
        words += ["--decks", Path(arguments.decks).name]
    return shlex.join(map(str, [*words, "--workers", workers, "--out", arguments.out.name]))
