"""Adding up a tournament: `names` finds the player behind a name, and `standings` counts the verdicts."""
