"""Play a few games with a bot, and say what would make it forfeit in the arena.

The bot is MODULE:FUNCTION, FILE.py:FUNCTION, cmd:COMMAND or grpc://HOST:PORT. The exit status is 1 if it has a problem.
"""

import textwrap
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from niwashi.bench import Terms
from niwashi.bench.bots.check import CheckResult, Problem, check_bot
from niwashi.clients.arena.players import create_player
from niwashi.clients.cli.arena_flags import add_terms
from niwashi.clients.cli.arguments import add_json, seed
from niwashi.clients.cli.files import read_decks
from niwashi.clients.cli.output import say, say_json, some_of
from niwashi.clients.cli.status import BAD_INPUT, SUCCESS, CommandError
from niwashi.engine import describe_game, list_games
from niwashi.engine.reading.quantities import format_duration
from niwashi.engine.reading.words import counted
from niwashi.engine.registry import GAME_NAMES

_DEFAULT_TIME = 0.01
_ERROR_LINES = 15
_TOLERATED_OVERRUN = 1.5
_ADVICE = {
    "illegal": "Answer each question once, with one of the moves that came with it.",
    "time": "Answer within the time that you are given. A program must flush its output after each line.",
    "crash": "A bot keeps running, and answers question after question, until it is ended.",
    "result": "A program that wants the result answers it too, with any object, such as {}.",
    "unreachable": "A server must keep listening, and take the best-move call without TLS or a key.",
}
_STARTING_ADVICE = 'A function must import, a program answer the hello with {"ready": true} and flush, a server listen.'


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("bot", metavar="BOT")
    parser.add_argument("--game", choices=GAME_NAMES, help="by default, each game that the other flags fit")
    parser.add_argument("--seed", type=seed, default=0, metavar="N", help="for other deals")
    add_json(parser)
    add_terms(parser, _DEFAULT_TIME)


def run(arguments: Namespace) -> int:
    status = SUCCESS
    for terms in _terms_to_check(arguments):
        check = check_bot(arguments.bot, terms, create_player)
        if arguments.json:
            say_json(asdict(check))
        else:
            say(_text(check, terms))
        if check.problems:
            status = BAD_INPUT
        if any(problem.record is None for problem in check.problems):
            break
    return status


def _terms_to_check(arguments: Namespace) -> list[Terms]:
    decks, options = read_decks(arguments.decks), dict(arguments.option)
    fitting = [
        game.name
        for game in list_games()
        if arguments.seats in game.player_counts
        and (game.takes_decks or decks is None)
        and options.keys() <= {option.name for option in game.options}
    ]
    if not fitting and not arguments.game:
        raise CommandError("no game takes these seats, options and decks; name one with --game to see why")
    return [
        Terms(game, arguments.seats, arguments.seed, arguments.time, arguments.grace, options, decks)
        for game in ([arguments.game] if arguments.game else fitting)
    ]


def _text(check: CheckResult, terms: Terms) -> str:
    title = describe_game(check.game).title
    if check.problems:
        problems = [textwrap.indent(_problem_text(problem), "  ") for problem in check.problems]
        return "\n".join([f"{title}: {counted(len(problems), 'problem')}", *problems])
    mean = check.time / max(check.decisions, 1)
    text = (
        f"{title}: no problems in {counted(check.games, 'game')}. {counted(check.decisions, 'decision')} took "
        f"{format_duration(mean)} on average and {format_duration(check.slowest)} at most."
    )
    if mean > _TOLERATED_OVERRUN * terms.time:
        text += f"\n  warning: it was given {format_duration(terms.time)}, and only the grace kept it from forfeiting"
    return text


def _problem_text(problem: Problem) -> str:
    lines = [f"{problem.cause}: {problem.detail}"]
    if problem.record is None:
        lines.append("  while starting")
    else:
        lines.append(f"  after the line: {problem.record.splitlines()[-1]}")
    if problem.moves:
        lines.append(f"  legal there: {some_of(problem.moves)}")
    if problem.errors.strip():
        lines.append("  its standard error ended:")
        lines += [f"    {line.expandtabs()}" for line in problem.errors.splitlines()[-_ERROR_LINES:]]
    advice = _STARTING_ADVICE if problem.record is None else _ADVICE[problem.cause]
    return "\n".join([*lines, f"  {advice}"])
