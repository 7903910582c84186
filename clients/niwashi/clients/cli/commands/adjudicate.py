"""Judge records: whether each is legal, what each seat scored, and who won.

Every file is judged, whatever is wrong with the others. The exit status is 1 if any is illegal or malformed.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import tee

from niwashi.clients.cli.arguments import add_decks, add_json, add_server
from niwashi.clients.cli.connection import asking_about, connect
from niwashi.clients.cli.files import read_decks, read_file
from niwashi.clients.cli.output import say, say_json, warn
from niwashi.clients.cli.status import BAD_INPUT, SUCCESS, WRONG_CALL, CommandError
from niwashi.clients.cli.verdicts import verdict_json, verdict_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a record, or a snapshot in JSON; - for standard input"
    )
    add_json(parser)
    add_decks(parser)
    add_server(parser)


def run(arguments: Namespace) -> int:
    decks = read_decks(arguments.decks)
    statuses = {SUCCESS}

    def readable_files() -> Iterator[tuple[str, bytes]]:
        for file in arguments.files:
            try:
                yield file, read_file(file)
            except CommandError as error:
                warn(str(error))
                statuses.add(WRONG_CALL)

    with connect(arguments) as client, asking_about("niwashi"):
        answered, sent = tee(readable_files())
        replies = client.adjudicate_many((record for _, record in sent), decks=decks)
        for (file, record), reply in zip(answered, replies, strict=True):
            # A stream tells a failure in words alone. The single call raises it with its lines.
            verdict = client.adjudicate(record, decks=decks) if reply.failure else reply.verdict
            if verdict.faults:
                statuses.add(BAD_INPUT)
            if arguments.json:
                say_json({"file": file, **verdict_json(verdict)})
            else:
                say(verdict_text(file, verdict))
    return max(statuses)
