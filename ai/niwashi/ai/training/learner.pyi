from typing_extensions import Buffer

LESSON_BYTES: int

class Learner:
    def __init__(self, state: Buffer, features: int, move_features: int) -> None:
        """`state` is four rows of floats, which it updates in place: the weights, Adam's two means, and the slopes."""

    def learn(self, lessons: Buffer, features: Buffer, order: Buffer, rate: float) -> tuple[float, float]:
        """One pass over self-play's lessons in this order. Returns the mean losses of the points and the policy."""
