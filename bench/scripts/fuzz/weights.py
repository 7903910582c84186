"""Weights. A file is too large to mutate whole, so its header and its numbers are fuzzed apart."""

import struct
from contextlib import suppress
from functools import cache
from importlib.resources import files

from niwashi.ai import Weights, WeightsError, best_move
from niwashi.ai.evaluation.choice import shipped_weights
from niwashi.ai.net.weights import network_of, read_weights
from niwashi.engine import Dealer, Position

_GAME = "takenoko"
_LENGTH = struct.Struct("<Q")


def check_header(data: bytes) -> None:
    """The data as a whole file, and as the header of the shipped tensors."""
    _, tensors = _shipped_parts()
    for file in data, _LENGTH.pack(len(data)) + data + tensors:
        with suppress(WeightsError):
            _search_with(Weights(*read_weights(file)))


def header_samples() -> list[bytes]:
    return [_shipped_parts()[0]]


def check_parameters(data: bytes) -> None:
    """The data, repeated, as the numbers of a file whose checksum is right."""
    size, shape = len(_shipped_parts()[1]), network_of(shipped_weights(_GAME)).shape
    pattern = data or b"\0"
    with suppress(WeightsError):
        _search_with(Weights(_GAME, shape, (pattern * (size // len(pattern) + 1))[:size]))


def parameter_samples() -> list[bytes]:
    return [struct.pack("<3h", size, -size, size // 2) for size in (0, 1, 10, 2048, 2049, 32767)]


@cache
def _shipped_parts() -> tuple[bytes, bytes]:
    file = (files(f"niwashi.ai.{_GAME}") / "weights.safetensors").read_bytes()
    end = _LENGTH.size + _LENGTH.unpack_from(file)[0]
    return file[_LENGTH.size : end], file[end:]


def _search_with(weights: Weights) -> None:
    position = Position.start(weights.game).deal(Dealer(0))
    advice = best_move(position, iterations=4, seed=0, evaluator=weights)
    assert advice.move in position.legal_moves()
    assert all(0 <= candidate.win_probability <= 1 for candidate in advice.candidates)
