"""Players for the arena: `player` says what one is, and `names` makes those that are built in."""
