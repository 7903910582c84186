"""Make a consistent copy of the matches in a data folder, even while servers use it.

FOLDER becomes a data folder: to restore it, give it to `serve` as --data-dir. It holds the seeds of open matches, so
keep it private. For matches in PostgreSQL, use pg_dump.
"""

from argparse import ArgumentParser, Namespace

from niwashi.clients.cli.output import say
from niwashi.clients.cli.status import SUCCESS
from niwashi.server.common.setting_values import path
from niwashi.server.matches.storage.backup import back_up
from niwashi.server.matches.storage.opening import data_folder
from niwashi.server.settings import read_settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=path, help="where to put the copy")
    parser.add_argument("--data-dir", metavar="FOLDER", help="the server's data folder (default: as for serve)")


def run(arguments: Namespace) -> int:
    source = data_folder(read_settings(arguments))
    count = back_up(source, arguments.folder)
    say(f"Backed up {count} {'match' if count == 1 else 'matches'} from {source} to {arguments.folder}")
    return SUCCESS
