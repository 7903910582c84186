"""A log for each bot, of its forfeits and of what it wrote to its standard error."""

import hashlib
import re
from pathlib import Path

from niwashi.bench.play.game import SeatResult
from niwashi.engine.reading.words import printable

_MAX_LOG_BYTES = 2**20


def log_errors(folder: Path, label: str, where: str, seat: SeatResult) -> None:
    folder.mkdir(exist_ok=True)
    heading = ": ".join(filter(None, [f"--- {where}", seat.forfeit and f"forfeit ({seat.forfeit})", seat.detail]))
    entry = "".join(printable(line.expandtabs()) + "\n" for line in [heading, *seat.errors.splitlines()]).encode()
    with (folder / _log_name(label)).open("ab") as log:
        room = max(_MAX_LOG_BYTES - log.tell(), 0)
        log.write(entry[:room].decode(errors="ignore").encode())


def _log_name(label: str) -> str:
    """The label itself if it is safe as a file's name, and else a safe likeness that no other label has."""
    safe = re.sub(r"[^A-Za-z0-9_]+", "-", label).strip("-")[:60]
    if safe != label:
        safe += "." + hashlib.sha256(ascii(label).encode()).hexdigest()[:6]
    return f"{safe.lstrip('.')}.log"
