"""The `niwashi` command."""

from niwashi.clients.cli.frame import main

__all__ = ["main"]
