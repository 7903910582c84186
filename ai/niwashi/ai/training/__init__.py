"""Learning a net by self-play."""
