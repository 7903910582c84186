"""A net that is being trained: its parameters in floats, and the optimiser's memory."""

import math

import numpy as np
from numpy.typing import NDArray

from niwashi.ai.net.shape import tensor_shapes
from niwashi.ai.net.weights import Weights, net_sizes
from niwashi.ai.training.jobs import Batch
from niwashi.ai.training.learner import LESSON_BYTES, Learner

Floats = NDArray[np.float32]

_FIRST_SPREADS = {
    "hidden.weight": 0.1,
    "context.weight": 0.05,
    "heads.weight": 0.1,
    "features": 0.03,
    "move_features": 0.15,
}
_CLUE_RATE = 25
"""In multiples of the net's learning rate. The clues take one step for a whole batch."""
_CLUE_MEMORY = 0.995
_CLUE_SHRINKAGE = 0.003
_CLUE_LIMIT = 7.9
_CACHE_LINE = 64


class Model:
    def __init__(self, game: str, state: Floats) -> None:
        """`state` has the three rows that `Learner` describes."""
        self.game = game
        self.state = _aligned_zeros(state.size).reshape(state.shape)
        self.state[:] = state
        features, move_features, clues = net_sizes(game)
        self._learner = Learner(self.state, _aligned_zeros(state.shape[1]), features, move_features)
        self._clues = self.state[:, state.shape[1] - clues :]

    @staticmethod
    def first_state(game: str, seed: int) -> Floats:
        generator = np.random.default_rng(seed)
        weights = np.concatenate(
            [
                generator.normal(0, _FIRST_SPREADS.get(name, 0), math.prod(shape))
                for name, shape in tensor_shapes(*net_sizes(game)).items()
            ]
        )
        state = np.zeros((3, len(weights)), np.float32)
        state[0] = weights
        return state

    def tensors(self) -> dict[str, Floats]:
        shapes = tensor_shapes(*net_sizes(self.game))
        parts = np.split(self.state[0], np.cumsum([math.prod(shape) for shape in shapes.values()])[:-1])
        return {name: part.reshape(shape) for (name, shape), part in zip(shapes.items(), parts, strict=True)}

    def weights(self) -> Weights:
        return Weights(self.game, self.state[0].tobytes())

    def learn(self, batch: Batch, rate: float, seed: tuple[int, int]) -> tuple[float, float]:
        """Return the losses of the points and of the policy."""
        self._learn_clues(np.frombuffer(batch.clue_slopes, np.float32), rate * _CLUE_RATE)
        order = np.random.default_rng(seed).permutation(len(batch.lessons) // LESSON_BYTES).astype(np.uint32)
        return self._learner.learn(batch.lessons, batch.features, order, rate)

    def _learn_clues(self, slopes: Floats, rate: float) -> None:
        """RMSProp, with a pull toward zero for the clues that are rarely seen."""
        weights, _, squares = self._clues
        pulled = slopes - _CLUE_SHRINKAGE * weights
        squares += (1 - _CLUE_MEMORY) * (pulled**2 - squares)
        np.clip(weights + rate * pulled / (np.sqrt(squares) + 0.05), -_CLUE_LIMIT, _CLUE_LIMIT, out=weights)


def _aligned_zeros(size: int) -> Floats:
    """Rows that straddle cache lines would slow the learner."""
    padded = np.zeros(size + _CACHE_LINE, np.float32)
    start = -padded.ctypes.data % _CACHE_LINE // padded.itemsize
    return padded[start : start + size]
