"""Find a bot's rating, on a scale that is the same everywhere: for each game and number of seats, greedy is 1000.

The bot plays the levels and baselines that are nearest to it, until its 95% interval is as narrow as you ask. BOT is
MODULE:FUNCTION, FILE.py:FUNCTION, cmd:COMMAND, grpc://HOST:PORT or any player of "niwashi arena".

examples:
  niwashi rate bot.py:play --game gardens
  niwashi rate "cmd:node bot.js" --precision 30 --out rating --bot-version 2
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from niwashi.bench import Entrant, Rating, RatingProgress, Terms
from niwashi.bench.config import DEFAULT_TIME, MAX_GAMES
from niwashi.bench.rating.ladder import required_ladder
from niwashi.bench.rating.search import DEFAULT_MAX_GAMES
from niwashi.bench.reports import rating as reports
from niwashi.bench.reports.summary import rating_cells
from niwashi.clients.arena.rate import DEFAULT_PRECISION, MAX_PRECISION, rate_bot
from niwashi.clients.cli.arena_flags import add_clocks, add_seats
from niwashi.clients.cli.arena_runs import played_line, progress_bar, telling_how_to_resume
from niwashi.clients.cli.arguments import add_json, add_workers, integer, seed
from niwashi.clients.cli.output import say, say_json, table
from niwashi.clients.cli.status import SUCCESS
from niwashi.engine.reading.words import printable
from niwashi.engine.registry import GAME_NAMES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("bot", nargs="?", metavar="BOT", help="without one, print the levels' and baselines' ratings")
    parser.add_argument("--game", choices=GAME_NAMES, default=GAME_NAMES[0], help="%(default)s by default")
    add_seats(parser)
    parser.add_argument(
        "--precision",
        type=integer(1, MAX_PRECISION),
        default=DEFAULT_PRECISION,
        metavar="POINTS",
        help="stop when the interval is this far to each side; %(default)s by default",
    )
    parser.add_argument(
        "--games", type=integer(1, MAX_GAMES), default=DEFAULT_MAX_GAMES, metavar="N", help="at most; %(default)s"
    )
    parser.add_argument("--seed", type=seed, metavar="N", help="by default the stored run's, or else a random one")
    add_clocks(parser, DEFAULT_TIME)
    results = parser.add_argument_group("the results")
    results.add_argument("--out", type=Path, metavar="FOLDER", help="store the games and a report here, or resume")
    results.add_argument(
        "--bot-version", default="", metavar="TEXT", help="change it with the bot's code, to leave stored games out"
    )
    add_json(parser)
    add_workers(parser)


def run(arguments: Namespace) -> int:
    if arguments.bot is None:
        return _show_ladder(arguments)
    with telling_how_to_resume(arguments.out), progress_bar() as show:

        def show_progress(progress: RatingProgress) -> None:
            estimate = "{} ({})".format(*rating_cells(progress.rating)) if progress.rating else ""
            show(progress.games, progress.expected_games, estimate)

        rating = rate_bot(
            Entrant(arguments.bot, arguments.bot, arguments.bot_version),
            arguments.game,
            seats=arguments.seats,
            precision=arguments.precision,
            games=arguments.games,
            seed=arguments.seed,
            time=arguments.time,
            grace=arguments.grace,
            out=arguments.out,
            workers=arguments.workers,
            scheduler=arguments.scheduler,
            on_progress=show_progress,
        )
    if arguments.json:
        say_json(reports.to_json(rating))
    else:
        say(_text(rating, arguments.out))
    return SUCCESS


def _show_ladder(arguments: Namespace) -> int:
    ladder = required_ladder(Terms(arguments.game, arguments.seats)).intervals()
    if arguments.json:
        say_json({"ladder": reports.ladder_json(ladder)})
    else:
        rungs = reports.ladder_table(ladder)
        say(table(rungs.rows, rungs.align))
    return SUCCESS


def _text(rating: Rating, out: Path | None) -> str:
    opponents = reports.opponents(rating)
    notes = [*reports.notes(rating), played_line(rating.terms, rating.timing)]
    notes.append(f"report.html and the lost games are in {out}." if out else "For a report, add --out FOLDER.")
    if rating.timing.games < rating.games:
        notes.append("Stored games were counted. If the bot's code has changed, give a new --bot-version.")
    blocks = [reports.verdict(rating), printable(reports.headline(rating)), table(opponents.rows, opponents.align)]
    return "\n\n".join([*blocks, "\n".join(map(printable, notes))])
