"""Any player by its name."""

import re

from niwashi.ai.players import names
from niwashi.ai.players.player import Player
from niwashi.bench import Terms
from niwashi.bench.bots.program import ProgramBot
from niwashi.bench.bots.python import PythonBot
from niwashi.bench.bots.sandbox import Sandbox
from niwashi.bench.rating.mixed import MIXED_KINDS
from niwashi.clients.research.player import OpenSpielPlayer
from niwashi.engine import NiwashiError
from niwashi.engine.reading.words import quoted

_KINDS = {**names.KINDS, **MIXED_KINDS, "openspiel": names.Kind(OpenSpielPlayer, names.KINDS["textbook"].settings)}
_FUNCTION = re.compile(r"([\w.]+|.+\.py):([^\W\d][\w.]*)")


def create_player(name: str, terms: Terms, sandbox: Sandbox | None = None) -> Player:
    """A built-in player, `module:function`, `file.py:function`, `cmd:COMMAND` or `grpc://HOST:PORT`."""
    name = name.strip()
    kind, _, rest = name.partition(":")
    if kind.lower() == "cmd":
        return ProgramBot.from_command(rest, terms, sandbox)
    if kind.lower() == "grpc":
        if sandbox:
            raise NiwashiError(f"{quoted(name)} is a server, which can't be sandboxed; allow it with --trust-bots")
        from niwashi.clients.arena.served import ServedBot

        return ServedBot(rest, terms)
    if kind.lower() not in _KINDS:
        if found := _FUNCTION.fullmatch(name):
            return PythonBot(found[1], found[2], terms, sandbox)
        if "/" in name.partition("=")[0] or kind.endswith(".py") or rest.isdigit():
            raise NiwashiError(
                f"{quoted(name)} is not a player; a bot is MODULE:FUNCTION, cmd:COMMAND or grpc://HOST:PORT"
            )
    return names.create_player(name, _KINDS)
