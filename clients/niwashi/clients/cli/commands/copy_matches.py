"""Copy the matches of a data folder into PostgreSQL. Their tokens, invitations, commitments and clocks stay valid.

Stop the folder's servers first. The folder isn't changed, and neither is a match that the database has already, so it
is safe to run this again. The exit status is 1 if a match couldn't be copied whole.
"""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from niwashi.clients.cli.output import say, warn
from niwashi.clients.cli.status import BAD_INPUT, SUCCESS, CommandError
from niwashi.server.matches.storage.opening import data_folder, open_postgresql
from niwashi.server.settings import read_settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--data-dir", metavar="FOLDER", help="the folder to copy from (default: as for serve)")
    parser.add_argument("--database", metavar="URL", help="the database to copy to (default: $NIWASHI_DATABASE)")


def run(arguments: Namespace) -> int:
    settings = read_settings(arguments)
    if not settings.database:
        raise CommandError("say where to copy the matches: --database postgresql://USER@HOST/NAME")
    with closing(open_postgresql(settings.database)) as database:
        from niwashi.server.matches.storage.copying import copy_matches

        ids = copy_matches(data_folder(settings), database)
    say(f"Matches copied: {len(ids['copied'])}. There already: {len(ids['present'])}.")
    for match_id in ids["behind"]:
        warn(f"match {match_id} has gone on since it was copied; delete it from the database, and copy it again")
    for match_id in ids["damaged"]:
        warn(f"match {match_id} is damaged, and was left out")
    return BAD_INPUT if ids["behind"] or ids["damaged"] else SUCCESS
