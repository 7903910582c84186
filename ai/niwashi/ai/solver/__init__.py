"""Exact play at the end of a game: minimax for any game, or a game's own solver."""
