"""Ways to use Niwashi: the Python client, the command line, the web page and adapters for research libraries."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from niwashi.clients.arena.run import run_arena
    from niwashi.clients.client.asynchronous import AsyncClient
    from niwashi.clients.client.blocking import Client
    from niwashi.clients.client.matches import ai_seat, client_seat, invited_seat
    from niwashi.server.errors import Code, ServiceError

__all__ = ["AsyncClient", "Client", "Code", "ServiceError", "ai_seat", "client_seat", "invited_seat", "run_arena"]

# Importing gRPC takes longer than a whole `niwashi moves`, so each name is imported when it is first used.
_HOMES = {
    "AsyncClient": "niwashi.clients.client.asynchronous",
    "Client": "niwashi.clients.client.blocking",
    "Code": "niwashi.server.errors",
    "ServiceError": "niwashi.server.errors",
    "ai_seat": "niwashi.clients.client.matches",
    "client_seat": "niwashi.clients.client.matches",
    "invited_seat": "niwashi.clients.client.matches",
    "run_arena": "niwashi.clients.arena.run",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
