from typing_extensions import Buffer

class Network:
    def __init__(self, parameters: Buffer, features: int, move_features: int, clues: int) -> None:
        """`parameters` are floats, in the order of `tensor_shapes`. Raises ValueError if they can't be used."""

    @property
    def feature_count(self) -> int: ...
    @property
    def move_feature_count(self) -> int: ...
    def heads(self, features: Buffer) -> list[float]:
        """The heads of a tower that is given these 16-bit feature numbers."""
