"""Players for the arena: what one is, and those that are built in."""

from niwashi.ai.players.names import KINDS, Kind, create_player
from niwashi.ai.players.player import CAUSES, ForfeitError, LocalPlayer, Player, Usage

__all__ = ["CAUSES", "KINDS", "ForfeitError", "Kind", "LocalPlayer", "Player", "Usage", "create_player"]
