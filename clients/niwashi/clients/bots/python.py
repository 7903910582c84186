"""A bot that is a Python function, run in a child process by `host.py`."""

import pickle
import sys
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

from niwashi.bench import Terms
from niwashi.clients.bots.program import ProgramBot
from niwashi.engine import Move, NiwashiError, Position
from niwashi.engine.game import Json

BotFunction = Callable[[Position, list[Move], float], Move | str]
"""Takes its seat's view, the legal moves and its time in seconds."""


class PythonBot(ProgramBot):
    def __init__(self, module: str, function: str, terms: Terms) -> None:
        # -P keeps a file of the user's, such as random.py, from taking the place of a module that the host needs.
        super().__init__([sys.executable, "-P", "-m", "niwashi.clients.bots.host", module, function], terms)

    def _hello(self) -> Json:
        return {"path": [str(Path.cwd()), *map(str, sys.path)]}

    def _question(self, view: Position, time: float) -> Json:
        # Only questions are pickled. Answers are JSON, so a bot can't run code in the arena.
        return {"view": b64encode(pickle.dumps(view)).decode(), "time": time}


def name_of(function: BotFunction) -> str:
    """The `module:function` by which a child process finds it."""
    module, name = getattr(function, "__module__", ""), getattr(function, "__qualname__", "<unnamed>")
    if module == "__main__":
        module = getattr(sys.modules[module], "__file__", "<no file>")
    if not callable(function) or module.startswith("<") or "<" in name or hasattr(function, "__self__"):
        raise NiwashiError(f"a player is a name, or a function defined at the top level of a file; not {function!r}")
    return f"{module}:{name}"
