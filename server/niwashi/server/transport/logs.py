"""Logs as JSON, one object a line. Log with `logger.info("event", extra={"fields": {...}})`, and never a secret."""

import json
import logging
import os
import sys
import threading
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

_MAX_WAITING_LINES = 10_000
_WRITE_INTERVAL = 0.05
_LAST_WRITE_TIMEOUT = 1.0


def failure_fields(error: BaseException) -> dict[str, str]:
    """What failed and where. The exception's own words are left out, since they could hold a player's secret."""
    cause = getattr(error, "sqlite_errorname", None) or type(error).__name__
    return {"cause": cause, "traceback": "".join(traceback.format_tb(error.__traceback__))}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info)
        return json.dumps(entry, default=str)


class BackgroundHandler(logging.Handler):
    """Writes from a thread, and drops the oldest lines when nobody reads them, so a full pipe can't stall a call."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._descriptor = descriptor
        self._lines: deque[str] = deque(maxlen=_MAX_WAITING_LINES)
        self._closing = threading.Event()
        self._writer = threading.Thread(target=self._write_until_closed, name="logs", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        self._lines.append(self.format(record) + "\n")

    def close(self) -> None:
        if not self._closing.is_set():
            self._closing.set()
            self._writer.join(_LAST_WRITE_TIMEOUT)
        super().close()

    def _write_until_closed(self) -> None:
        while not self._closing.wait(_WRITE_INTERVAL):
            self._write()
        self._write()

    def _write(self) -> None:
        data = "".join(self._lines.popleft() for _ in range(len(self._lines))).encode()
        # Not sys.stderr: a thread that is blocked there holds a lock that Python needs in order to exit.
        with suppress(OSError):
            while data:
                data = data[os.write(self._descriptor, data) :]


@contextmanager
def json_logs(level: str) -> Iterator[None]:
    """Send Niwashi's logs from `level` up, and the libraries' warnings, to standard error."""
    handler = BackgroundHandler((sys.__stderr__ or sys.stderr).fileno())
    handler.setFormatter(JsonFormatter())
    handler.setLevel(level.upper())
    logging.getLogger("niwashi").setLevel(level.upper())
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        handler.close()
