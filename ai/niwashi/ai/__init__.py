"""What is good: the search, its evaluators and the built-in players."""
