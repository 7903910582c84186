"""A bot that is a Python function, run in a child process by `host.py`."""

import sys
from collections.abc import Callable
from pathlib import Path

from niwashi.bench import Terms
from niwashi.bench.bots.program import ProgramBot
from niwashi.bench.bots.sandbox import Sandbox
from niwashi.engine import Move, NiwashiError, Position
from niwashi.engine.game import Json
from niwashi.engine.position import timeline_of

BotFunction = Callable[[Position, list[Move], float], Move | str]
"""Takes its seat's view, the legal moves and its time in seconds."""


class PythonBot(ProgramBot):
    def __init__(self, module: str, function: str, terms: Terms, sandbox: Sandbox | None) -> None:
        # -P keeps a file of the user's, such as random.py, from taking the place of a module that the host needs.
        super().__init__(
            [sys.executable, "-P", str(Path(__file__).with_name("host.py")), module, function], terms, sandbox
        )
        self._module = module
        self._events_sent = 0

    def start_game(self) -> None:
        self._events_sent = 0
        super().start_game()

    def _own_files(self) -> list[Path]:
        return [Path(self._module).parent] if self._module.endswith(".py") else [Path.cwd(), *map(Path, sys.path)]

    def _hello(self) -> Json:
        return {**super()._hello(), "path": [str(Path.cwd()), *map(str, sys.path)]}

    def _question(self, view: Position, time: float) -> Json:
        """The host keeps the view, so it is sent only the events that follow the first `known`."""
        timeline, known = timeline_of(view), self._events_sent
        events = timeline.events(known)
        self._events_sent += len(events)
        return {"known": known, "events": events, "departures": timeline.departures, "time": time}


def name_of(function: BotFunction) -> str:
    """The `module:function` by which a child process finds it."""
    module, name = getattr(function, "__module__", ""), getattr(function, "__qualname__", "<unnamed>")
    if module == "__main__":
        module = getattr(sys.modules[module], "__file__", "<no file>")
    if not callable(function) or module.startswith("<") or "<" in name or hasattr(function, "__self__"):
        raise NiwashiError(f"a player is a name, or a function defined at the top level of a file; not {function!r}")
    return f"{module}:{name}"
