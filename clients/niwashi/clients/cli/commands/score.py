"""Score finished gardens that are typed without their moves.

Type each garden as three rows of eight cards, and under them its points on the track:

  A: tree1 stream bench+path-ew statue | tree2 tree2+stream fountain tree3
  B: ...
  C: ...
  track: 31

Without every garden's track there is a breakdown, but no winner.
"""

from argparse import ArgumentParser, Namespace

from niwashi.clients.cli.arguments import add_json, add_server
from niwashi.clients.cli.connection import asking_about, connect
from niwashi.clients.cli.files import read_file
from niwashi.clients.cli.output import say, say_json
from niwashi.clients.cli.status import SUCCESS
from niwashi.clients.cli.verdicts import points_by_source, points_table, winners_text
from niwashi.v1.referee_pb2 import ScoreTableResponse


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the typed table; - for standard input")
    parser.add_argument("--game", default="gardens", help="the game that was played (default: %(default)s)")
    add_json(parser)
    add_server(parser)


def run(arguments: Namespace) -> int:
    typed = read_file(arguments.file)
    with connect(arguments) as client, asking_about(arguments.file):
        reply = client.score_table(arguments.game, typed)
    if arguments.json:
        breakdown = points_by_source(reply.breakdowns)
        say_json({"scores": list(reply.scores), "winners": list(reply.winners), "breakdown": breakdown})
    else:
        seats = [f"seat {seat}" for seat, _ in enumerate(reply.breakdowns, 1)]
        say(f"{_result(reply)}\n{points_table(seats, reply.scores, reply.breakdowns)}")
    return SUCCESS


def _result(reply: ScoreTableResponse) -> str:
    if not reply.winners:
        return 'No winner yet: that needs each seat\'s points from play, on a line such as "track: 31".'
    return winners_text([f"seat {seat}" for seat in reply.winners]).capitalize() + "."
