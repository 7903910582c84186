"""Learn a net for every player count of a game, by self-play.

The folder gets the weights, a checkpoint, the games and a plot of the learning curve. The same command resumes an
interrupted run, and a larger --games takes a finished one further.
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
    from niwashi.ai.training.trainer import Plan
    from niwashi.bench.workers.executors import Workers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", required=True, choices=GAME_NAMES)
    parser.add_argument("--out", required=True, type=Path, metavar="FOLDER", help="where the run is kept")
    parser.add_argument("--games", type=integer(1), default=100_000, metavar="N", help="in all; by default %(default)s")
    parser.add_argument("--seed", type=seed, default=0, metavar="N", help="by default %(default)s")
    parser.add_argument(
        "--from", dest="start", metavar="WEIGHTS", help='a weights file to start from, or "shipped"; by default none'
    )
    parser.add_argument(
        "--iterations",
        type=integer(0, 10_000),
        metavar="N",
        help="of the search at each decision; 0 only finishes the turn, which is far quicker. By default the game's",
    )
    parser.add_argument(
        "--layers",
        type=integer(1),
        nargs=3,
        default=(),
        metavar=("TOWER", "HIDDEN", "CONTEXT"),
        help="the net's sizes; by default those of --from, or 128 32 32",
    )
    parser.add_argument("--rate", type=_rate, metavar="R", help="the highest learning rate; by default 0.0008")
    parser.add_argument("--replay", type=Path, metavar="FOLDER", help="learn from another run's games, and play none")
    parser.add_argument(
        "--calibration-games",
        type=integer(0, 100_000),
        metavar="N",
        help="for each number of seats, to fit the stated win probabilities at the end; by default one for 200 of "
        "--games, from 100 to 2,000. With 0, or under 20,000 --games, the net borrows the shipped one's fit",
    )
    add_decks(parser)
    add_workers(parser)


def _rate(text: str) -> float:
    if not 1e-5 <= float(text) <= 0.01:
        raise argparse.ArgumentTypeError("a rate is from 0.00001 to 0.01")
    return float(text)


def run(arguments: argparse.Namespace) -> int:
    from niwashi.ai import Weights
    from niwashi.ai.evaluation.choice import shipped_weights
    from niwashi.ai.registry import find_game_ai
    from niwashi.ai.training.folder import CHECKPOINT, CURVE, WEIGHTS, locked, open_run, stored_games
    from niwashi.ai.training.trainer import PEAK_RATE, Plan
    from niwashi.bench.workers.executors import open_workers

    game, folder = find_game(arguments.game), arguments.out
    if arguments.decks and not game.takes_decks:
        raise CommandError(f"{game.title} takes no deck file")
    decks = read_decks(arguments.decks)
    Position.start(game.name, decks=decks)  # a bad deck file is refused before anything is written
    start = arguments.start and (
        shipped_weights(game.name) if arguments.start == "shipped" else Weights.load(arguments.start)
    )
    iterations = find_game_ai(game.name).training_iterations if arguments.iterations is None else arguments.iterations
    replay = stored_games(arguments.replay) if arguments.replay else ()
    plan = Plan(arguments.games, decks, iterations, arguments.rate or PEAK_RATE, replay)
    with open_workers(arguments.workers, arguments.scheduler) as workers, locked(folder):
        deck_file_name = arguments.decks and Path(arguments.decks).name
        training = open_run(folder, game.name, arguments.seed, decks, deck_file_name, start, arguments.layers)
        try:
            _train(training, arguments, plan, workers)
            _calibrate(training, arguments, decks, workers)
        except (KeyboardInterrupt, OSError, NiwashiError):
            if (folder / CHECKPOINT).exists():
                warn(f"The last checkpoint is in {folder}; the same command resumes.")
            raise
    say(f"Trained on {training.games:,} games. The weights are {folder / WEIGHTS}, and the curve is {folder / CURVE}.")
    return SUCCESS


def _train(training: "Run", arguments: argparse.Namespace, plan: "Plan", workers: "Workers") -> None:
    from tqdm import tqdm

    from niwashi.ai.training.folder import CURVE
    from niwashi.ai.training.plot import plot_curve
    from niwashi.ai.training.trainer import train

    plot = partial(plot_curve, training.curve, find_game(arguments.game).title, arguments.out / CURVE)
    if training.curve:
        plot()
    if (command := _command(arguments, plan, workers.size)) not in training.commands[-1:]:
        training.commands.append(command)
    with tqdm(total=arguments.games, initial=training.games, unit=" games", disable=None, smoothing=0.02) as bar:
        for played, milestone in train(training, arguments.out, plan, *workers):
            bar.update(played - bar.n)
            if milestone:
                plot()
                bar.write(
                    f"{played:>11,} games {milestone.seconds:7.0f} s: the policy wins {milestone.score:.1%} "
                    f"against the hand-made one, with {milestone.points:.1f} points; losses: value "
                    f"{milestone.value_loss:.4f}, policy {milestone.policy_loss:.3f}"
                )


def _calibrate(training: "Run", arguments: argparse.Namespace, decks: str | None, workers: "Workers") -> None:
    from tqdm import tqdm

    from niwashi.ai.training.trainer import calibrate, calibrated_player_counts

    games = arguments.calibration_games
    if games is None:
        is_due = training.games >= 20_000 and not training.calibration
        games = min(training.games // 200, 2000) * is_due
    if games:
        total = games * len(calibrated_player_counts(arguments.game))
        with tqdm(desc="Calibrating", total=total, unit=" games", disable=None) as bar:
            for played in calibrate(training, arguments.out, decks, games, *workers):
                bar.update(played)


def _command(arguments: argparse.Namespace, plan: "Plan", workers: int) -> str:
    """What reproduces the run. It goes into the weights, which people share, so it has no addresses or folders."""
    words = ["niwashi", "train", "--game", arguments.game, "--games", arguments.games, "--seed", arguments.seed]
    words += ["--replay", arguments.replay.name] if arguments.replay else ["--iterations", plan.iterations]
    if arguments.start:
        # A run's weights all have one name, so the run's own folder is kept.
        words += ["--from", Path(*Path(arguments.start).parts[-2:])]
    if arguments.layers:
        words += ["--layers", *arguments.layers]
    if arguments.rate:
        words += ["--rate", arguments.rate]
    if arguments.calibration_games is not None:
        words += ["--calibration-games", arguments.calibration_games]
    if arguments.decks:
        words += ["--decks", Path(arguments.decks).name]
    return shlex.join(map(str, [*words, "--workers", workers, "--out", arguments.out.name]))
