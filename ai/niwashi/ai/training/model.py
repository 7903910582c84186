"""A net that is being trained: its parameters in floats, and the optimiser's memory."""

import math
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from niwashi.ai.net.network import fixed_point
from niwashi.ai.net.shape import ONE, Shape, tensor_offsets, tensor_shapes
from niwashi.ai.net.weights import Weights, network_of, parameters_of
from niwashi.ai.training.jobs import Batch
from niwashi.ai.training.learner import LESSON_BYTES, Learner
from niwashi.engine import NiwashiError

Floats = NDArray[np.float32]
_Number = TypeVar("_Number", bound=np.generic)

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


class Losses(NamedTuple):
    value: float
    points: float
    policy: float


def split_tensors(flat: NDArray[_Number], shape: Shape, version: str | None = None) -> dict[str, NDArray[_Number]]:
    """Views of a flat vector."""
    shapes = tensor_shapes(shape, version)
    parts = np.split(flat, np.cumsum([math.prod(sizes) for sizes in shapes.values()])[:-1])
    return {name: part.reshape(sizes) for (name, sizes), part in zip(shapes.items(), parts, strict=True)}


class Model:
    def __init__(self, game: str, shape: Shape, seed: int) -> None:
        """With random weights."""
        try:
            size = tensor_offsets(shape)["end"]
        except ValueError as error:
            raise NiwashiError(str(error)) from None
        self.game, self.shape = game, shape
        self.state = _aligned_zeros(3 * size).reshape(3, size)
        """The three rows that `Learner` describes."""
        self.slopes = _aligned_zeros(size)
        self.learner = Learner(self.state, self.slopes, shape)
        self._clues = self.state[:, size - shape.clues :]
        generator = np.random.default_rng(seed)
        for name, tensor in split_tensors(self.state[0], shape).items():
            tensor[:] = generator.normal(0, _FIRST_SPREADS.get(name, 0), tensor.shape)

    def take_state(self, state: Floats, shape: Shape, version: str | None = None) -> None:
        """Take over a net that is no larger. It plays the same, as new rows and units have no say until they learn."""
        for source, target in zip(state, self.state, strict=True):
            known = split_tensors(source, shape, version)
            for name, tensor in split_tensors(target, self.shape).items():
                # What feeds a new unit stays random, or the unit would never wake.
                if name in ("features", "move_features"):
                    tensor[:, : known[name].shape[1]] = 0
                else:
                    tensor[: len(known[name]) if name == "hidden.weight" else None] = 0
                kept = known[name][: len(tensor)]
                tensor[tuple(map(slice, kept.shape))] = kept

    def take_weights(self, weights: Weights) -> None:
        shape = network_of(weights).shape
        if weights.game != self.game:
            raise NiwashiError(f"the weights to start from are for {weights.game}, not {self.game}")
        if any(theirs > ours for theirs, ours in zip(shape, self.shape, strict=True)):
            raise NiwashiError(f"a layer can't be smaller than in the weights to start from: {shape[3:]}")
        parameters = np.frombuffer(parameters_of(weights), np.int16)
        self.take_state(np.pad([parameters / ONE], ((0, 2), (0, 0))).astype(np.float32), shape)

    def weights(self, command: str = "", calibration: str = "") -> Weights:
        return Weights(self.game, self.shape, fixed_point(self.state[0].data), command, calibration)

    def learn(self, batch: Batch, rate: float, seed: tuple[int, int]) -> Losses:
        self._learn_clues(np.frombuffer(batch.clue_slopes, np.float32), rate * _CLUE_RATE)
        order = np.random.default_rng(seed).permutation(len(batch.lessons) // LESSON_BYTES).astype(np.uint32)
        return Losses(*self.learner.learn(batch.lessons, batch.features, order, rate)[1:])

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
