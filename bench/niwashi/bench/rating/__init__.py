"""One rating scale for each game and number of seats, and finding a bot's place on it."""
