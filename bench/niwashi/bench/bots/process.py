"""A child process that answers a line with a line, and can't hold up or outlive its parent."""

import os
import select
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

import psutil

from niwashi.ai.players.player import ForfeitError, Usage
from niwashi.engine.reading.words import quoted

_MAX_LINE_BYTES = 2**16
_KEPT_ERROR_BYTES = 2**14
_EXIT_WAIT = 2
_KILL_WAIT = 10
_KEEPER = (sys.executable, "-I", "-S", str(Path(__file__).with_name("keeper.py")))


class BotProcess:
    """After an exchange has raised an error, the child must be killed."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        self._lifeline, far_end = socket.socketpair()
        with far_end:
            words, descriptors = [*_KEEPER, str(far_end.fileno()), *command], [far_end.fileno()]
            self._process = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, pass_fds=descriptors, process_group=0
            )
        if failure := self._lifeline.recv(1024).decode().strip():
            self.kill()
            raise ForfeitError("unreachable", f"{quoted(command[0])} can't be run: {failure}")
        pipes = (self._process.stdin, self._process.stdout, self._process.stderr)
        self._input, self._output, self._error_output = (pipe.fileno() for pipe in pipes if pipe)
        for descriptor in (self._input, self._output, self._error_output):
            os.set_blocking(descriptor, False)
        self._poll = select.poll()
        self._poll.register(self._output, select.POLLIN)
        self._poll.register(self._error_output, select.POLLIN)
        self._errors = b""
        self._cpu_times: dict[psutil.Process, float] = {}
        self._cpu_time = 0.0

    @property
    def has_exited(self) -> bool:
        return self._process.poll() is not None

    def exchange(self, line: bytes, seconds: float) -> bytes:
        """Send a line and return the answer. Raises TimeoutError, or ForfeitError if no proper line can come."""
        deadline = monotonic() + seconds
        unsent, answer = self._send(line), b""
        while not answer.endswith(b"\n"):
            # After the deadline the pipes get one more look, in case it was this process that was held up.
            left = deadline - monotonic()
            for descriptor, _ in self._poll.poll(max(left, 0) * 1000):
                if descriptor == self._input:
                    self._poll.unregister(self._input)
                    unsent = self._send(unsent)
                elif descriptor == self._output:
                    answer = (answer + self._receive()).lstrip()
                else:
                    self._read_errors()
            if len(answer) > _MAX_LINE_BYTES:
                raise ForfeitError("illegal", f"its answer is over {_MAX_LINE_BYTES // 1024} KiB long")
            if left <= 0 and not answer.endswith(b"\n"):
                raise self._crash() if self.has_exited else TimeoutError(answer)
        if unsent:
            raise ForfeitError("illegal", "it answered before it had read the whole message")
        return answer

    def start_metering(self) -> None:
        """From now on, count the CPU time of the child and of the processes that it has started."""
        with suppress(psutil.Error):
            self._cpu_times = dict.fromkeys(psutil.Process(self._process.pid).children(recursive=True), 0.0)
        self._cpu_time = self._total_cpu_time()

    def take_usage(self) -> Usage:
        """Since the last call: the seconds used, and the end of what it has written to its standard error."""
        self._read_errors()
        before, self._cpu_time = self._cpu_time, self._total_cpu_time()
        errors, self._errors = self._errors, b""
        return Usage(self._cpu_time - before, errors.decode(errors="replace"))

    def kill(self) -> None:
        """End it with everything that it started."""
        self._lifeline.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_KILL_WAIT)
        # For a bot that has stopped or killed its keeper.
        with self._process, suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)

    def _total_cpu_time(self) -> float:
        for process in self._cpu_times:
            with suppress(psutil.Error):
                self._cpu_times[process] = sum(process.cpu_times()[:4])
        return sum(self._cpu_times.values())

    def _send(self, data: bytes) -> bytes:
        """Returns what the pipe had no room for."""
        try:
            data = data[os.write(self._input, data) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            raise self._crash() from None
        if data:
            self._poll.register(self._input, select.POLLOUT)
        return data

    def _receive(self) -> bytes:
        if data := os.read(self._output, _MAX_LINE_BYTES + 1):
            return data
        raise self._crash()

    def _read_errors(self) -> None:
        with suppress(BlockingIOError, KeyError):
            if data := os.read(self._error_output, 2**20):
                self._errors = (self._errors + data)[-_KEPT_ERROR_BYTES:]
            else:
                self._poll.unregister(self._error_output)

    def _crash(self) -> ForfeitError:
        try:
            status = self._process.wait(_EXIT_WAIT)
        except subprocess.TimeoutExpired:
            return ForfeitError("crash", "it closed its standard input or output")
        self._read_errors()
        ending = f"it exited with status {status}" if status >= 0 else f"it was ended by signal {-status}"
        last_words = self._errors.decode(errors="replace").strip().splitlines()[-1:]
        return ForfeitError("crash", ": ".join([ending, *last_words]))
