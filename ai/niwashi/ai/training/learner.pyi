from typing_extensions import Buffer

LESSON_BYTES: int

class Learner:
    def __init__(self, state: Buffer, scratch: Buffer, features: int, move_features: int) -> None:
        """`state` is three rows of floats to update: the weights, and Adam's two means. `scratch` is a fourth."""

    def learn(self, lessons: Buffer, features: Buffer, order: Buffer, rate: float) -> tuple[float, float]:
        """One pass over self-play's lessons in this order. Returns the mean losses of the points and the policy."""
