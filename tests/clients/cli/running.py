"""Runs the `niwashi` command for tests."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from niwashi.clients.cli import main

# For subprocess, when a test needs signals, pipes or a fresh interpreter.
NIWASHI = [sys.executable, "-m", "niwashi.clients.cli"]


@dataclass(frozen=True)
class Result:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        """The one object that `--json` printed."""
        (only,) = self.json_lines
        return only

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.stdout.splitlines()]


def niwashi(*words, stdin=b""):
    """Run a command line in this process."""
    source = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    with (
        patch("sys.stdin", source),
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
    ):
        status = main([str(word) for word in words])
    return Result(status, stdout.getvalue(), stderr.getvalue())
