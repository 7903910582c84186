"""Hosted matches: the server deals, rolls, referees and plays the AI's seats."""
