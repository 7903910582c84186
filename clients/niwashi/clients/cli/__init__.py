"""The `niwashi` command."""

from niwashi.clients.cli.frame import main as main
