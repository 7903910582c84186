"""Positions and requests that the server's tests share."""

from datetime import timedelta

from niwashi.v1.advisor_pb2 import Search
from niwashi.v1.common_pb2 import Position
from tests.cases import find_case

OPENING = """\
game: takenoko
players: 2
* card plot-green-line
* card gardener-pink-plain
* card panda-green
* card ?
* card ?
* card ?
"""
PLACING = OPENING + "1 plots\n* tiles green yellow+watershed pink\n"
ONE_PLOT = PLACING + "1 place green 1,0\n"
FORCED = OPENING + "1 channel\n1 draw panda\n* card panda-pink\n"
"""Nothing is left but to end the turn."""

GARDENS_START = "game: gardens\nplayers: 2\n"
GARDENS = "".join(find_case("games/gardens-2p-11").text.splitlines(keepends=True)[:8])


def asking(kind, record=PLACING, *, seconds=None, iterations=None, seed=1, threads=None, level=None, **fields):
    """A request of the advisor."""
    time = None if seconds is None else timedelta(seconds=seconds)
    search = Search(time=time, iterations=iterations, seed=seed, threads=threads, level=level)
    return kind(position=Position(record=record), search=search, **fields)
