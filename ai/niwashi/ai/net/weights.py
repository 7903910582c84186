"""A trained net and its file: safetensors, with a version, the game, the command that made it and a checksum."""

import hashlib
import json
import os
import zlib
from collections.abc import Mapping
from math import prod
from pathlib import Path
from typing import Any, Self

from safetensors import SafetensorError, deserialize

from niwashi.ai.evaluation.calibration import Calibrations, read_calibrations
from niwashi.ai.net.network import Network, fixed_point
from niwashi.ai.net.shape import Shape, shape_of, tensor_offsets, tensor_shapes
from niwashi.ai.registry import find_game_ai
from niwashi.engine import NiwashiError
from niwashi.engine.reading.words import quoted
from niwashi.engine.registry import GAME_NAMES

FORMAT = "niwashi-weights"
VERSION = "2"
MAX_BYTES = 32 * 2**20
_MAX_HEADER_BYTES = 2**20
_LENGTH_BYTES = 8
_NUMBERS = {"1": "F32", VERSION: "I16"}  # by format version


class WeightsError(NiwashiError):
    """Weights that are damaged, or made for something else."""


class Weights:
    """The net of one game, for every player count. Get one from `Weights.load`."""

    sha256 = ""
    """Of the file that they were loaded from."""

    def __init__(self, game: str, shape: Shape, parameters: bytes, command: str = "", calibration: str = "") -> None:
        self.game = game
        self.command = command
        """The command that trained it."""
        self._parameters, self._calibration = parameters, calibration
        try:
            self._network = Network(memoryview(parameters).cast("h"), shape)
            self._calibrations = read_calibrations(calibration)
        except ValueError as error:
            raise WeightsError(f"damaged: {error}") from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file that `niwashi train` wrote. Raises WeightsError, or OSError if it can't be read."""
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        try:
            weights = cls(*read_weights(data))
        except WeightsError as error:
            raise WeightsError(f"the weights in {path} can't be used: {error}") from None
        weights.sha256 = hashlib.sha256(data).hexdigest()
        return weights

    def __reduce__(self) -> tuple[type[Self], tuple[str, Shape, bytes, str, str]]:
        return type(self), (self.game, self._network.shape, self._parameters, self.command, self._calibration)

    def __repr__(self) -> str:
        return f"<Weights of {self.game}>"


def network_of(weights: Weights) -> Network:
    return weights._network


def parameters_of(weights: Weights) -> bytes:
    """The flat vector of 16-bit integers."""
    return weights._parameters


def calibrations_of(weights: Weights) -> Calibrations:
    return weights._calibrations


def game_shape(game: str, *layers: int) -> Shape:
    """With a row for each of the game's features."""
    game_ai = find_game_ai(game)
    encoder = game_ai.encoder()
    return Shape(encoder.feature_count, encoder.move_feature_count, game_ai.guide().clue_count, *layers)


def weights_metadata(weights: Weights) -> dict[str, str]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": weights.game,
        "features": find_game_ai(weights.game).encoder().version,
        "command": weights.command,
        "calibration": weights._calibration,
        "crc32": _checksum(weights._parameters),
    }


def read_weights(data: bytes) -> tuple[str, Shape, bytes, str, str]:
    """The arguments of `Weights`. Features that are newer than the file get rows of zeros."""
    if len(data) > MAX_BYTES:
        raise WeightsError(f"the file is over {MAX_BYTES // 2**20} MiB")
    header_end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "little")
    if _LENGTH_BYTES + _MAX_HEADER_BYTES < header_end <= len(data):
        raise WeightsError(f"the file's header is over {_MAX_HEADER_BYTES // 2**20} MiB")
    try:
        tensors = dict(deserialize(data))  # type: ignore[no-untyped-call]
    except SafetensorError as error:
        raise WeightsError(f"damaged, or not a safetensors file: {quoted(str(error))}") from None
    header = json.loads(data[_LENGTH_BYTES:header_end])
    metadata: dict[str, str] = header.get("__metadata__") or {}
    game = _game_of(metadata)
    version = metadata["version"]
    stored = _stored_shape(tensors, game, version)
    parts = {name: tensors[name]["data"] for name in tensor_shapes(stored)}
    if metadata.get("crc32") != _checksum(b"".join(parts.values())):
        raise WeightsError("damaged: the checksum doesn't match")
    if version != VERSION:
        try:
            parts = {name: part and fixed_point(memoryview(part).cast("f")) for name, part in parts.items()}
        except ValueError as error:
            raise WeightsError(f"damaged: {error}") from None
    shape = game_shape(game, *stored[3:])
    lengths = {name: 2 * prod(sizes) for name, sizes in tensor_shapes(shape).items()}
    parameters = b"".join(parts[name].ljust(length, b"\0")[:length] for name, length in lengths.items())
    return game, shape, parameters, metadata.get("command", ""), metadata.get("calibration", "")


def _checksum(parameters: bytes) -> str:
    return f"{zlib.crc32(parameters):08x}"


def _stored_shape(tensors: Mapping[str, Mapping[str, Any]], game: str, version: str) -> Shape:
    numbers = _NUMBERS[version]
    try:
        shape = shape_of({name: tensor["shape"] for name, tensor in tensors.items()})
        tensor_offsets(shape)
    except (KeyError, TypeError, ValueError) as error:
        raise WeightsError(f"its tensors aren't those of a net: {quoted(str(error))}") from None
    for name, sizes in tensor_shapes(shape, version).items():
        if name not in tensors or tensors[name]["dtype"] != numbers or tuple(tensors[name]["shape"]) != sizes:
            raise WeightsError(f'the tensor "{name}" should be {numbers} of shape {list(sizes)}')
    for name, stored, known in zip(Shape._fields, shape[:3], game_shape(game), strict=False):
        if stored > known:
            raise WeightsError(f'the tensor "{name}" has {stored} rows, and this release knows only {known}')
    return shape


def _game_of(metadata: dict[str, str]) -> str:
    version, game, features = (metadata.get(key, "") for key in ("version", "game", "features"))
    if "format" not in metadata and "curve" in metadata:
        raise WeightsError('this is a checkpoint of a training run; play with the "weights.safetensors" beside it')
    if metadata.get("format") != FORMAT:
        raise WeightsError('these are not weights from "niwashi train"')
    if version not in _NUMBERS:
        raise WeightsError(f"they have format version {quoted(version)}, and this release reads up to {VERSION}")
    if game not in GAME_NAMES:
        raise WeightsError(f"they are for the unknown game {quoted(game)}")
    known = find_game_ai(game).encoder().version
    if features != known:
        raise WeightsError(f"they read the features {quoted(features)}, and this release has {quoted(known)}")
    return game
