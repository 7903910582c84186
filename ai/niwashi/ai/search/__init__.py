"""Information-set Monte Carlo tree search: sequential halving at the root, over a PUCT tree."""
