"""Find the best move of a position, from what the seat to move has seen.

The search stops at whichever limit comes first. With no --time, --iterations or --level it takes 100 ms.
"""

from argparse import ArgumentParser, Namespace

from niwashi.ai import LEVELS, Weights
from niwashi.clients.cli.advice import advice_json, advice_text
from niwashi.clients.cli.arguments import add_decks, add_json, add_position, add_server, duration, integer, seed
from niwashi.clients.cli.connection import asking_about, connect
from niwashi.clients.cli.files import read_decks, read_file
from niwashi.clients.cli.output import say, say_json
from niwashi.clients.cli.status import SUCCESS, CommandError
from niwashi.engine.registry import GAME_NAMES
from niwashi.server.common.resources import IN_PROCESS, Resources


def add_arguments(parser: ArgumentParser) -> None:
    add_position(parser)
    add_json(parser)
    add_decks(parser)
    search = parser.add_argument_group("the search")
    search.add_argument("--time", type=duration, help="how long to think, such as 250ms or 2s")
    search.add_argument("--iterations", type=integer(1), metavar="N", help="alone, it sets no time limit")
    search.add_argument(
        "--level",
        type=integer(LEVELS[0], LEVELS[-1]),
        metavar="N",
        help=f"play as a level from {LEVELS[0]}, a beginner, to {LEVELS[-1]}",
    )
    search.add_argument("--seed", type=seed, metavar="N", help="with --iterations or --level, it fixes the answer")
    search.add_argument("--threads", type=integer(1), metavar="N", help="1 by default")
    search.add_argument("--only", action="append", default=[], metavar="MOVE", help="consider this move; repeatable")
    search.add_argument("--exclude", action="append", default=[], metavar="MOVE", help="leave this move out; likewise")
    search.add_argument("--beliefs", action="store_true", help="also say what each opponent probably holds")
    search.add_argument("--no-explain", dest="explain", action="store_false", help="leave out the plans and reasons")
    search.add_argument("--weights", metavar="FILE", help="your own weights, from `niwashi train`")
    add_server(parser)


def run(arguments: Namespace) -> int:
    position, decks = read_file(arguments.file), read_decks(arguments.decks)
    with connect(arguments, _resources(arguments)) as client, asking_about(arguments.file):
        advice = client.get_best_move(
            position,
            time=arguments.time,
            iterations=arguments.iterations,
            level=arguments.level,
            seed=arguments.seed,
            threads=arguments.threads,
            only=arguments.only,
            exclude=arguments.exclude,
            include_beliefs=arguments.beliefs,
            explain=arguments.explain,
            decks=decks,
        )
    if arguments.json:
        say_json(advice_json(advice))
    else:
        say(advice_text(advice))
    return SUCCESS


def _resources(arguments: Namespace) -> Resources:
    if arguments.weights is None:
        return IN_PROCESS
    if arguments.server:
        raise CommandError('a server plays with its own weights: give --weights to "niwashi serve"')
    # Offered for every game, so that the search refuses the weights of another one instead of ignoring them.
    return Resources(weights=dict.fromkeys(GAME_NAMES, Weights.load(arguments.weights)))
