"""Judge records: whether each is legal, what each seat scored, and who won.

Every file is judged, whatever is wrong with the others. The exit status is 1 if any is illegal or malformed.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from itertools import groupby, tee

from niwashi.clients.cli.arguments import add_decks, add_json, add_server
from niwashi.clients.cli.connection import AnyClient, asking_about, cause_in_file, connect
from niwashi.clients.cli.files import read_decks, read_file
from niwashi.clients.cli.output import say, say_json, warn
from niwashi.clients.cli.positions import decode_snapshot, is_snapshot
from niwashi.clients.cli.status import BAD_INPUT, SUCCESS, WRONG_CALL, CommandError
from niwashi.clients.cli.verdicts import verdict_json, verdict_text
from niwashi.engine import Fault, RecordError
from niwashi.server.errors import ServiceError
from niwashi.server.messages import fault_message
from niwashi.v1 import referee_pb2
from niwashi.v1.referee_pb2 import Verdict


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
        for file, verdict in _verdicts(client, readable_files(), decks):
            if verdict.faults:
                statuses.add(BAD_INPUT)
            if arguments.json:
                say_json({"file": file, **verdict_json(verdict)})
            else:
                say(verdict_text(file, verdict))
    return max(statuses)


def _verdicts(
    client: AnyClient, files: Iterable[tuple[str, bytes]], decks: str | None
) -> Iterator[tuple[str, Verdict]]:
    """In the order of the files. Records that follow one another share a stream."""
    for are_snapshots, run_of_files in groupby(files, lambda file: is_snapshot(file[1])):
        if are_snapshots:
            yield from ((file, _judge_snapshot(client, content, decks)) for file, content in run_of_files)
            continue
        answered, sent = tee(run_of_files)
        replies = client.adjudicate_many((record for _, record in sent), decks=decks)
        for (file, record), reply in zip(answered, replies, strict=True):
            # A stream tells a failure in words alone. The single call raises it with its lines.
            yield file, client.adjudicate(record, decks=decks) if reply.failure else reply.verdict


def _judge_snapshot(client: AnyClient, content: bytes, decks: str | None) -> Verdict:
    try:
        table = client.describe_position(decode_snapshot(content), decks=decks)
    except RecordError as error:
        return _malformed(error.faults[0])
    except ServiceError as error:
        if not error.field.startswith("position.snapshot"):
            raise
        return _malformed(Fault("malformed", 1, "", cause_in_file(error)))
    return Verdict(
        status=referee_pb2.VERDICT_STATUS_FINISHED if table.is_over else referee_pb2.VERDICT_STATUS_UNFINISHED,
        game=table.game,
        scores=table.scores,
        breakdowns=table.breakdowns,
        winners=table.winners,
        departed=table.snapshot.departed,
    )


def _malformed(fault: Fault) -> Verdict:
    message = fault_message(fault)
    return Verdict(status=referee_pb2.VERDICT_STATUS_MALFORMED, error=message, faults=[message])
