import numpy as np
from numpy.typing import NDArray

from niwashi.ai.net.shape import Shape

LESSON_BYTES: int

class Learner:
    def __init__(self, state: NDArray[np.float32], slopes: NDArray[np.float32], shape: Shape) -> None:
        """`state` has three rows, which it updates: the weights, and Adam's two means. `slopes` is one more row."""

    def learn(
        self, lessons: bytearray, features: bytearray, order: NDArray[np.uint32], rate: float
    ) -> tuple[float, float, float, float]:
        """One pass over the lessons in this order. At a rate of 0 it takes no step, and only adds up the slopes.

        Returns the whole loss, and the mean losses of the wins, the points and the policy.
        """
