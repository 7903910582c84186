"""The arena, with the players that need a client or an adapter."""
