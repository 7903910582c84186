"""Ways to use Niwashi: the Python client, the command line, the web page and adapters for research libraries."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from niwashi.api.errors import Code, ServiceError
    from niwashi.clients.arena.rate import rate_bot
    from niwashi.clients.arena.run import run_arena
    from niwashi.clients.client.matches import ai_seat, client_seat, invited_seat
    from niwashi.clients.client.remote import AsyncClient, Client
    from niwashi.clients.tournament.standings import Standings

__all__ = [
    "AsyncClient",
    "Client",
    "Code",
    "ServiceError",
    "Standings",
    "ai_seat",
    "client_seat",
    "invited_seat",
    "rate_bot",
    "run_arena",
]

# Importing gRPC takes longer than a whole `niwashi moves`, so each name is imported when it is first used.
_HOMES = {
    "niwashi.api.errors": ("Code", "ServiceError"),
    "niwashi.clients.arena.rate": ("rate_bot",),
    "niwashi.clients.arena.run": ("run_arena",),
    "niwashi.clients.client.matches": ("ai_seat", "client_seat", "invited_seat"),
    "niwashi.clients.client.remote": ("AsyncClient", "Client"),
    "niwashi.clients.tournament.standings": ("Standings",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
