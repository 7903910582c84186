from collections.abc import Mapping, Sequence
from typing import NamedTuple

ONE: int
WEIGHT_LIMIT: int
CLUE_LIMIT: int

class Shape(NamedTuple):
    features: int
    move_features: int
    clues: int
    tower: int = ...
    hidden: int = ...
    context: int = ...

def tensor_shapes(shape: Shape, version: str | None = None) -> dict[str, tuple[int, ...]]:
    """In the order of a net's flat vector, or as files of a format version hold them."""

def shape_of(shapes: Mapping[str, Sequence[int]]) -> Shape:
    """Read the sizes off a file's tensors. Raises KeyError, TypeError or ValueError if they can't be a net's."""

def tensor_offsets(shape: Shape) -> dict[str, int]:
    """Raises ValueError for a layer that isn't made of whole blocks."""
