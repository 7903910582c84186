"""Measure players' strength against each other, with 95% intervals. Each deal is played from every seat.

players:
  random, greedy, textbook, best, level-1 to level-10, greedy-20 to greedy-80
  best:time=20ms       settings follow a colon, with commas between them
  MODULE:FUNCTION      a Python function; also FILE.py:FUNCTION
  cmd:COMMAND          a program that speaks JSON lines
  grpc://HOST:PORT     a server with the best-move call

A bot that never makes a move is left unrated. The exit status is then 1, or 2 if the run can't go on without it.

examples:
  niwashi arena best:time=2ms greedy --game gardens --games 200
  niwashi arena new:play old:play --time 5ms --sprt 0 20
  niwashi arena --roster class.csv --games 20 --out tournament
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from niwashi.bench import Entrant, Progress, Results, Sprt, read_roster
from niwashi.bench.config import DEFAULT_TIME, MAX_GAMES
from niwashi.bench.reports import summary, to_csv, to_html, to_json
from niwashi.clients.arena.run import DEFAULT_GAMES, DEFAULT_SPRT_CAP, run_arena
from niwashi.clients.cli.arena_flags import add_terms
from niwashi.clients.cli.arena_runs import played_line, progress_bar, telling_how_to_resume
from niwashi.clients.cli.arguments import add_workers, integer, seed
from niwashi.clients.cli.files import read_decks, read_file
from niwashi.clients.cli.output import say, say_json, table, warn
from niwashi.clients.cli.status import BAD_INPUT, SUCCESS, CommandError
from niwashi.engine import NiwashiError
from niwashi.engine.reading.words import printable, shortened
from niwashi.engine.registry import GAME_NAMES

_PAIRINGS_SHOWN = 15


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("players", nargs="*", metavar="PLAYER", help="with too few, the last one fills the other seats")
    parser.add_argument("--roster", metavar="FILE", help="more players: a CSV file with name, player and version")
    parser.add_argument("--trust-bots", action="store_true", help="run the roster's bots without a sandbox")
    parser.add_argument("--game", choices=GAME_NAMES, default=GAME_NAMES[0], help="%(default)s by default")
    parser.add_argument(
        "--games",
        type=integer(1, MAX_GAMES),
        metavar="N",
        help=f"for each pairing; with one seat, for each player; with three or four, in all ({DEFAULT_GAMES})",
    )
    parser.add_argument("--seed", type=seed, metavar="N", help="by default the stored run's, or else a random one")
    parser.add_argument("--gauntlet", action="store_true", help="seat the first player at every table")
    add_terms(parser, DEFAULT_TIME)
    test = parser.add_argument_group("the sequential test")
    test.add_argument(
        "--sprt",
        nargs=2,
        type=float,
        metavar=("ELO0", "ELO1"),
        help=f"stop once it is clear which fits the first player's lead; the cap is --games ({DEFAULT_SPRT_CAP})",
    )
    test.add_argument("--alpha", type=float, default=Sprt.alpha, help="the chance of a false pass: %(default)s")
    test.add_argument("--beta", type=float, default=Sprt.beta, help="the chance of a false failure: %(default)s")
    results = parser.add_argument_group("the results")
    results.add_argument("--out", type=Path, metavar="FOLDER", help="store every game and the reports here, or resume")
    results.add_argument("--report", type=Path, metavar="FILE", help="write the HTML report")
    form = results.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object")
    form.add_argument("--csv", action="store_true", help="print a CSV row for each player")
    add_workers(parser)


def run(arguments: Namespace) -> int:
    if arguments.report and (arguments.report.is_dir() or not arguments.report.parent.is_dir()):
        raise CommandError("the report needs a file's name, in a folder that exists", source=str(arguments.report))
    results = _play(arguments)
    if arguments.json:
        say_json(to_json(results))
    elif arguments.csv:
        print(to_csv(results), end="")
    else:
        say(_text(results, arguments.out))
    if arguments.report:
        arguments.report.write_text(to_html(results), encoding="utf-8")
    unrated = summary.unrated(results)
    if arguments.json or arguments.csv:
        for note in unrated:
            warn(printable(note))
    return BAD_INPUT if unrated else SUCCESS


def _play(arguments: Namespace) -> Results:
    bounds = arguments.sprt
    with telling_how_to_resume(arguments.out), progress_bar() as show:

        def show_progress(progress: Progress) -> None:
            estimate = summary.running_estimate(progress, arguments.seats)
            show(progress.games, progress.planned, f"{shortened(progress.label, 20)} {estimate}")

        return run_arena(
            [*arguments.players, *_roster(arguments.roster)],
            arguments.game,
            games=arguments.games,
            seats=arguments.seats,
            seed=arguments.seed,
            time=arguments.time,
            grace=arguments.grace,
            options=dict(arguments.option),
            decks=read_decks(arguments.decks),
            gauntlet=arguments.gauntlet,
            sprt=Sprt(bounds[0], bounds[1], arguments.alpha, arguments.beta) if bounds else None,
            trust_bots=arguments.trust_bots,
            hide=[arguments.report] if arguments.report else [],
            out=arguments.out,
            workers=arguments.workers,
            scheduler=arguments.scheduler,
            on_progress=show_progress,
        )


def _roster(file: str | None) -> list[Entrant]:
    try:
        return read_roster(read_file(file)) if file else []
    except NiwashiError as error:
        raise CommandError(str(error), source=file) from error


def _text(results: Results, out: Path | None) -> str:
    tables = [summary.standings(results)]
    if 0 < len(results.pairings) <= _PAIRINGS_SHOWN:
        tables.append(summary.pairings(results))
    notes = [*summary.notes(results), played_line(results.terms, results.timing)]
    if out:
        notes.append(f"The games and report.html are in {out}.")
    blocks = [summary.headline(results), *(table(each.rows, each.align) for each in tables)]
    return "\n\n".join([*blocks, "\n".join(map(printable, notes))])
