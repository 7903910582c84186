"""Judge records: whether each is legal, what each seat scored, and who won.

A folder gives every .game file under it, and a run of the arena its games. Every record is judged, whatever is wrong
with the others. The exit status is 1 if any is illegal or malformed, and 2 if anything can't be read.

--standings adds the games up by their players' names, and lists the records that it leaves out.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from itertools import tee

from niwashi.clients.cli.arguments import add_decks, add_json, add_server
from niwashi.clients.cli.connection import asking_about, connect
from niwashi.clients.cli.files import read_decks
from niwashi.clients.cli.folders import Source, find_records
from niwashi.clients.cli.output import say, say_json, warn
from niwashi.clients.cli.status import BAD_INPUT, SUCCESS, WRONG_CALL, CommandError
from niwashi.clients.cli.verdicts import verdict_json, verdict_text
from niwashi.engine.reading.words import printable
from niwashi.v1.referee_pb2 import Verdict


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a record or a snapshot, a folder, or a run of the arena; - for standard input",
    )
    parser.add_argument(
        "--standings", action="store_true", help="print each player's games, wins, points and tie-breaks"
    )
    parser.add_argument("--csv", action="store_true", help="print the standings as CSV, and all else on standard error")
    add_json(parser)
    add_decks(parser)
    add_server(parser)


def run(arguments: Namespace) -> int:
    if arguments.csv and arguments.json:
        raise CommandError("choose one of --csv and --json")
    statuses = {SUCCESS}
    judged = _judge(arguments, statuses)
    if arguments.standings or arguments.csv:
        _print_standings(judged, arguments)
    else:
        for source, verdict in judged:
            if arguments.json:
                say_json({"file": source.name, **verdict_json(verdict)})
            else:
                say(verdict_text(source.name, verdict))
    return max(statuses)


def _judge(arguments: Namespace, statuses: set[int]) -> Iterator[tuple[Source, Verdict]]:
    """Adds to `statuses` the exit status that each record calls for."""

    def unreadable(error: CommandError) -> None:
        warn(str(error))
        statuses.add(WRONG_CALL)

    decks = read_decks(arguments.decks)
    with connect(arguments) as client, asking_about("niwashi"):
        answered, sent = tee(find_records(arguments.files, unreadable))
        replies = client.adjudicate_many((source.record for source in sent), decks=decks)
        for source, reply in zip(answered, replies, strict=True):
            # A stream tells a failure in words alone. The single call raises it with its lines.
            verdict = client.adjudicate(source.record, decks=decks) if reply.failure else reply.verdict
            if verdict.faults:
                statuses.add(BAD_INPUT)
            yield source, verdict


def _print_standings(judged: Iterable[tuple[Source, Verdict]], arguments: Namespace) -> None:
    from niwashi.clients.cli.standings import standings_csv, standings_json, standings_text, summary
    from niwashi.clients.tournament.standings import Standings

    tell = warn if arguments.csv else say
    with Standings() as standings:
        for source, verdict in judged:
            omission = standings.add(source.name, verdict, source.occasion)
            if arguments.json:
                why = {"not_counted": omission.reason, "duplicate_of": omission.duplicate_of} if omission else {}
                say_json({"file": source.name, **verdict_json(verdict), **why})
            elif omission:
                tell(printable(f"{source.name}: not counted: {omission.message}"))
        if arguments.json:
            say_json(standings_json(standings))
        else:
            say(standings_csv(standings).removesuffix("\n") if arguments.csv else standings_text(standings))
            tell(summary(standings))
