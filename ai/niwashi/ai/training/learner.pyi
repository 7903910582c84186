import numpy as np
from numpy.typing import NDArray

LESSON_BYTES: int

class Learner:
    def __init__(
        self, state: NDArray[np.float32], scratch: NDArray[np.float32], features: int, move_features: int
    ) -> None:
        """`state` has three rows, which it updates: the weights, and Adam's two means. `scratch` is one more row."""

    def learn(
        self, lessons: bytearray, features: bytearray, order: NDArray[np.uint32], rate: float
    ) -> tuple[float, float]:
        """One pass over self-play's lessons in this order. Returns the mean losses of the points and the policy."""
