"""Exit statuses, and the error that ends a command with one."""

from niwashi.engine.reading.words import printable

SUCCESS = 0
BAD_INPUT = 1
"""A record that is illegal or malformed, or that leaves no move to advise on."""
WRONG_CALL = 2
"""A wrong call, a missing file or an unreachable server."""
# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
BROKEN_PIPE = 141


class CommandError(Exception):
    """Ends a command with `SOURCE: MESSAGE` on standard error, or with the message alone if `source` is None."""

    def __init__(self, message: str, status: int = WRONG_CALL, source: str | None = "niwashi") -> None:
        super().__init__(message if source is None else f"{printable(source)}: {message}")
        self.status = status
