"""The parent of a bot's process. It ends all that the bot started, once the bot exits or the arena lets go.

Its arguments are a socket to the arena, which closes even if the arena is killed, and the bot's command. It runs
without site-packages, to start quickly.
"""

import ctypes
import os
import signal
import sys
from _thread import start_new_thread
from contextlib import suppress
from pathlib import Path

_PR_SET_CHILD_SUBREAPER = 36


def main(arena: int, command: list[str]) -> None:
    if sys.platform == "linux":
        # Orphans now become children of this process, even those that have left its group or session.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    os.set_inheritable(arena, False)
    try:
        bot = os.posix_spawnp(command[0], command, os.environ, setsigdef=(signal.SIGPIPE, signal.SIGXFSZ))
    except OSError as error:
        os.write(arena, str(error.strerror).encode())
        return
    # The arena must see the end of a pipe that the bot closes.
    os.closerange(0, 3)
    start_new_thread(_kill_on_close, (arena, bot))
    while (ended := os.wait())[0] != bot:
        pass
    while children := _children():
        for child in children:
            os.kill(child, signal.SIGKILL)
        os.wait()
    _exit_like(os.waitstatus_to_exitcode(ended[1]))


def _kill_on_close(arena: int, bot: int) -> None:
    with suppress(OSError):
        os.write(arena, b"\n")
        os.read(arena, 1)
    with suppress(ProcessLookupError):
        os.kill(bot, signal.SIGKILL)


def _children() -> list[int]:
    listing = Path(f"/proc/self/task/{os.getpid()}/children")
    return list(map(int, listing.read_text().split())) if listing.exists() else []


def _exit_like(status: int) -> None:
    if status < 0:
        with suppress(OSError):  # SIGKILL has no handler to reset
            signal.signal(-status, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        signal.raise_signal(-status)
    os._exit(status)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
