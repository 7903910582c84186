def tensor_shapes(features: int, move_features: int, clues: int) -> dict[str, tuple[int, ...]]:
    """In the order in which a flat vector of parameters holds them."""
