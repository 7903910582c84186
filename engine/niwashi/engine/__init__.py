"""What is legal: positions, records and verdicts, for every game."""
