from typing import final

from _typeshed import ReadableBuffer

from niwashi.ai.net.shape import Shape

def fixed_point(values: ReadableBuffer) -> bytes:
    """From 32-bit floats to the 16-bit integers of a net. Raises ValueError for one that is out of range."""

@final
class Network:
    def __init__(self, weights: ReadableBuffer, shape: Shape) -> None:
        """Copies a flat vector of 16-bit integers. Raises ValueError unless it fits the shape and the limits."""

    @property
    def shape(self) -> Shape: ...
    def outputs(self, features: ReadableBuffer, move_features: ReadableBuffer) -> tuple[list[float], float]:
        """One tower's heads, and its logit for one move."""
