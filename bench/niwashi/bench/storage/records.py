"""The records of a run, read without locking or changing it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from niwashi.bench.config import text_key
from niwashi.bench.storage.folder import DAMAGE, MAX_LINE_BYTES, stored_terms


class StoredGame(NamedTuple):
    line: int
    record: str | None
    """None if the line is damaged."""
    occasion: str = ""
    """Its deal and meeting."""


def stored_games(path: Path) -> Iterator[StoredGame]:
    """The games of a `games.jsonl`. One that was played again, as by a bot's next version, gives way to the later."""
    stored_terms(path.parent)  # refuses a newer format
    # A temporary file, so that a run of any length takes the same memory.
    with path.open("rb") as file, closing(sqlite3.connect("")) as index:
        index.execute("CREATE TABLE latest (fixture PRIMARY KEY, line, offset)")
        offset, number = 0, 1
        while line := file.readline(MAX_LINE_BYTES):
            try:
                if line.strip():
                    index.execute("REPLACE INTO latest VALUES (?, ?, ?)", (_fixture(line), number, offset))
            except DAMAGE:
                # A last line that is cut short is a game still being written, or one that a kill interrupted.
                if line.endswith(b"\n"):
                    yield StoredGame(number, None)
            offset, number = offset + len(line), number + line.endswith(b"\n")
        for number, offset in index.execute("SELECT line, offset FROM latest ORDER BY line"):
            file.seek(offset)
            game = json.loads(file.readline(MAX_LINE_BYTES))
            yield StoredGame(number, game["record"], f"{int(game['deal'])} {int(game['meeting'])}")


def _fixture(line: bytes) -> str:
    game = json.loads(line)
    if not isinstance(game["record"], str) or int(game["deal"]) < 0:
        raise ValueError("no game")
    return ascii((int(game["meeting"]), [text_key(seat["name"]) for seat in game["seats"]]))
