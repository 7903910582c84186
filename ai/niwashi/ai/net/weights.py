"""A trained net and its file: safetensors, with a version, the game, the command that made it and a checksum."""

import hashlib
import json
import os
import zlib
from pathlib import Path
from typing import Self

from safetensors import SafetensorError, deserialize

from niwashi.ai.net.network import Network
from niwashi.ai.net.shape import tensor_shapes
from niwashi.ai.registry import find_game_ai
from niwashi.engine import NiwashiError
from niwashi.engine.reading.words import quoted
from niwashi.engine.registry import GAME_NAMES

FORMAT = "niwashi-weights"
VERSION = 1
MAX_BYTES = 32 * 2**20
_MAX_HEADER_BYTES = 2**20
_LENGTH_BYTES = 8


class WeightsError(NiwashiError):
    """Weights that are damaged, or made for something else."""


class Weights:
    """The net of one game, for every player count. Get one from `Weights.load`."""

    sha256 = ""
    """Of the file that they were loaded from."""

    def __init__(self, game: str, parameters: bytes, command: str = "") -> None:
        self.game = game
        self.command = command
        """The command that trained it."""
        self._parameters = parameters
        try:
            self._network = Network(memoryview(parameters).cast("f"), *net_sizes(game))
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

    def __reduce__(self) -> tuple[type[Self], tuple[str, bytes, str]]:
        return type(self), (self.game, self._parameters, self.command)

    def __repr__(self) -> str:
        return f"<Weights of {self.game}>"


def network_of(weights: Weights) -> Network:
    return weights._network


def net_sizes(game: str) -> tuple[int, int, int]:
    """How many features, move features and clues a game's net has."""
    game_ai = find_game_ai(game)
    encoder = game_ai.encoder()
    return encoder.feature_count, encoder.move_feature_count, game_ai.guide().clue_count


def weights_metadata(game: str, parameters: bytes, command: str) -> dict[str, str]:
    return {
        "format": FORMAT,
        "version": str(VERSION),
        "game": game,
        "features": find_game_ai(game).encoder().version,
        "command": command,
        "crc32": f"{zlib.crc32(parameters):08x}",
    }


def read_weights(data: bytes) -> tuple[str, bytes, str]:
    """The game, the flat parameters and the command."""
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
    shapes = tensor_shapes(*net_sizes(game))
    for name, shape in shapes.items():
        if name not in tensors or tensors[name]["dtype"] != "F32" or tuple(tensors[name]["shape"]) != shape:
            raise WeightsError(f'the tensor "{name}" should be 32-bit floats of shape {list(shape)}')
    parameters = b"".join(tensors[name]["data"] for name in shapes)
    command = metadata.get("command", "")
    if metadata.get("crc32") != weights_metadata(game, parameters, command)["crc32"]:
        raise WeightsError("damaged: the checksum doesn't match")
    return game, parameters, command


def _game_of(metadata: dict[str, str]) -> str:
    version, game, features = (metadata.get(key, "") for key in ("version", "game", "features"))
    if "format" not in metadata and "curve" in metadata:
        raise WeightsError('this is a checkpoint of a training run; play with the "weights.safetensors" beside it')
    if metadata.get("format") != FORMAT:
        raise WeightsError('these are not weights from "niwashi train"')
    if version != str(VERSION):
        raise WeightsError(f"they have format version {quoted(version)}, and this release reads version {VERSION}")
    if game not in GAME_NAMES:
        raise WeightsError(f"they are for the unknown game {quoted(game)}")
    known = find_game_ai(game).encoder().version
    if features != known:
        raise WeightsError(f"they read the features {quoted(features)}, and this release has {quoted(known)}")
    return game
