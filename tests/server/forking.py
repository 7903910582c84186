"""Runs `niwashi serve` in a fork of an idle interpreter that has imported it, which saves a second for each server."""

import multiprocessing
import os
import signal
import sys

from niwashi.clients.cli import main

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "niwashi.clients.cli.commands.serve",
        "niwashi.server.app",
        "niwashi.server.transport.http_server",
        "niwashi.server.transport.site",
    ]
)


def _run(words, environment, output, log_file):
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(output.fileno(), 1)
    os.dup2(os.open(log_file, os.O_WRONLY | os.O_APPEND), 2)
    # The inherited objects remember what kind of file they had.
    sys.stdout, sys.stderr = (os.fdopen(number, "w", buffering=1, closefd=False) for number in (1, 2))
    sys.exit(main(words))


class ForkedCommand:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, words, environment, log_file):
        reading, writing = _CONTEXT.Pipe(duplex=False)
        with reading, writing:
            self._process = _CONTEXT.Process(target=_run, args=(words, environment, writing, log_file))
            self._process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()))
        self.pid = self._process.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stdout.close()
        self.wait()

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "the command didn't end"
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self._process.kill()
