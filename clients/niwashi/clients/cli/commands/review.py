"""Judge every decision of a game on what its seat knew at the time, and give every roll and draw its luck.

FILE is a whole game, the start of one, or one seat's view, which is reviewed for that seat. A record always gets
the same review, unless --time sets the effort.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from tqdm import tqdm

from niwashi.clients.cli.arguments import add_decks, add_json, add_server, duration, integer, seed
from niwashi.clients.cli.connection import asking_about, connect
from niwashi.clients.cli.files import read_decks, read_file
from niwashi.clients.cli.output import say, say_json
from niwashi.clients.cli.reviews import event_lines, review_json, review_text
from niwashi.clients.cli.status import SUCCESS, CommandError
from niwashi.v1.review_pb2 import Review, ReviewGameResponse


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record; - for standard input")
    parser.add_argument(
        "--seat", type=integer(1), action="append", default=[], metavar="N", help="judge only this seat; repeatable"
    )
    parser.add_argument("--all", action="store_true", help="list every event, not only the marked and the lucky ones")
    add_json(parser)
    add_decks(parser)
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument("--time", type=duration, help="about how long the whole review may take, such as 5s")
    effort.add_argument("--iterations", type=integer(1), metavar="N", help="the effort of each decision (3000)")
    parser.add_argument("--seed", type=seed, metavar="N", help="another seed gives a second opinion (0)")
    add_server(parser)


def run(arguments: Namespace) -> int:
    record, decks = read_file(arguments.file), read_decks(arguments.decks)
    with connect(arguments) as client, asking_about(arguments.file):
        updates = client.review_game(
            record,
            seats=arguments.seat,
            time=arguments.time,
            iterations=arguments.iterations,
            seed=arguments.seed,
            decks=decks,
        )
        review = _await_review(updates)
    lines = event_lines(record, len(review.steps))
    if arguments.json:
        say_json(review_json(review, lines))
    else:
        say(review_text(review, lines, every_event=arguments.all))
    return SUCCESS


def _await_review(updates: Iterable[ReviewGameResponse]) -> Review:
    """The progress shows on standard error, if that is a terminal."""
    with tqdm(desc="reviewing", unit=" events", leave=False, disable=None) as bar:
        for update in updates:
            if update.HasField("review"):
                return update.review
            bar.total = update.progress.steps_total
            bar.update(update.progress.steps_done - bar.n)
    raise CommandError("the server sent no review")
