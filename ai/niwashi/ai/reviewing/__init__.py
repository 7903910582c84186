"""Judging a game: what each decision cost, and what each roll and draw brought."""
