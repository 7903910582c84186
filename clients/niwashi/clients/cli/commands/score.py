"""Score a finished table that is typed without its moves.

For Takenoko, type each seat's claimed cards, and "emperor" if more than one seat has enough of them:

  seat 1: plot-green-line, 3 panda-green
  seat 2: gardener-green-grove

For The Gardens, type each garden as three rows of eight cards, and under them its points on the track:

  A: tree1 stream bench+path-ew statue | tree2 tree2+stream fountain tree3
  B: ...
  C: ...
  track: 31

Without every garden's track there is a breakdown, but no winner.
"""

import re
from argparse import ArgumentParser, Namespace

from niwashi.clients.cli.arguments import add_json, add_server
from niwashi.clients.cli.connection import asking_about, connect
from niwashi.clients.cli.files import blaming_file, read_file
from niwashi.clients.cli.output import say, say_json
from niwashi.clients.cli.status import BAD_INPUT, SUCCESS, CommandError
from niwashi.clients.cli.verdicts import points_by_source, points_table, winners_text
from niwashi.engine import GameInfo, list_games
from niwashi.engine.reading.text import read_text
from niwashi.v1.referee_pb2 import ScoreTableResponse

_WORD = re.compile("[a-z0-9-]+")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the typed table; - for standard input")
    parser.add_argument("--game", help="the game that was played; by default the one whose cards the file names")
    add_json(parser)
    add_server(parser)


def run(arguments: Namespace) -> int:
    typed = read_file(arguments.file)
    with blaming_file(arguments.file):
        game = arguments.game or _game_of(arguments.file, read_text(typed, "table"))
    with connect(arguments) as client, asking_about(arguments.file):
        reply = client.score_table(game, typed)
    if arguments.json:
        breakdown = points_by_source(reply.breakdowns)
        result = {"scores": list(reply.scores), "winners": list(reply.winners), "tie_break": reply.tie_break or None}
        say_json({"game": game, **result, "breakdown": breakdown})
    else:
        seats = [f"seat {seat}" for seat, _ in enumerate(reply.breakdowns, 1)]
        say(f"{_result(reply)}\n{points_table(seats, reply.scores, reply.breakdowns)}")
    return SUCCESS


def _game_of(file: str, table: str) -> str:
    words = _WORD.findall(table.lower())

    def mentions(game: GameInfo) -> int:
        known = {word for card in game.cards() for word in _WORD.findall(card["name"])}
        return sum(word in known for word in words)

    best = max(list_games(), key=mentions)
    if not mentions(best):
        raise CommandError('this names no game\'s cards; see "niwashi score --help"', BAD_INPUT, source=file)
    return best.name


def _result(reply: ScoreTableResponse) -> str:
    if not reply.winners:
        return 'No winner yet: that needs each seat\'s points from play, on a line such as "track: 31".'
    return winners_text([f"seat {seat}" for seat in reply.winners], reply.tie_break).capitalize() + "."
