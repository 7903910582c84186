"""The compiled half of the game contract, and what every game's compiled rules are built from."""
