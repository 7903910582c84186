"""A training run's folder: the weights so far, a checkpoint to resume from, the games, and the learning curve."""

import fcntl
import json
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from niwashi.ai.net.shape import Shape
from niwashi.ai.net.weights import Weights, game_shape, network_of, parameters_of, weights_metadata
from niwashi.ai.registry import find_game_ai
from niwashi.ai.training.decks import deck_identity, has_same_cards
from niwashi.ai.training.model import Model, split_tensors
from niwashi.engine import NiwashiError
from niwashi.engine.storage.files import replace_file

WEIGHTS = "weights.safetensors"
CHECKPOINT = "checkpoint.safetensors"
CURVE = "curve.svg"
GAMES = "games"
_VERSION = "2"
_NOUNS = {"game": "game", "features": "version of the features", "seed": "seed", "start": "net to start from"}
# A checkpoint of version 1 doesn't give its shape.
_FIRST_SHAPES = {"takenoko-1": Shape(3002, 1752, 1288), "gardens-1": Shape(4204, 1669, 0)}


@dataclass(frozen=True)
class Milestone:
    """A point of the learning curve."""

    games: int
    seconds: float
    score: float
    """The share of the wins that the policy alone takes from the hand-made evaluator's."""
    points: float
    points_loss: float
    policy_loss: float
    value_loss: float = 0
    """The losses are measured on each batch of games as it is first seen."""


@dataclass
class Run:
    model: Model
    identity: dict[str, str]
    """What a resumed run may not change."""
    curve: list[Milestone] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    calibration: str = ""
    """Of the net as it is now, once that has been fitted."""

    @property
    def games(self) -> int:
        """Played up to the last checkpoint."""
        return self.curve[-1].games if self.curve else 0


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep any other run out of the folder, which is made if need be."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise NiwashiError(f"another run is using {folder}") from None
        yield
    finally:
        os.close(descriptor)


def open_run(
    folder: Path,
    game: str,
    seed: int,
    decks: str | None,
    deck_file_name: str | None = None,
    start: Weights | None = None,
    layers: Sequence[int] = (),
) -> Run:
    """The run that the folder holds, or a new one, whose net has these layers and plays as `start` does."""
    identity = {
        "game": game,
        "features": find_game_ai(game).encoder().version,
        "seed": str(seed),
        **deck_identity(game, decks),
        "start": weights_metadata(start)["crc32"] if start else "",
    }
    if (folder / CHECKPOINT).exists():
        run = _resume(folder / CHECKPOINT, identity, deck_file_name)
        if layers and tuple(layers) != run.model.shape[3:]:
            raise NiwashiError(f"{folder} holds a run with other layers; repeat its command, or use another folder")
        _save_weights(folder, run)  # the run may have been stopped between its checkpoint and its weights
        return run
    if (folder / WEIGHTS).exists():
        raise NiwashiError(
            f"{folder} holds weights with no checkpoint; training would replace them, so use another folder"
        )
    model = Model(game, game_shape(game, *layers or (network_of(start).shape[3:] if start else ())), seed)
    if start:
        model.take_weights(start)
    folder.mkdir(parents=True, exist_ok=True)
    return Run(model, identity, commands=[start.command] if start and start.command else [])


def save_run(folder: Path, run: Run) -> None:
    model = run.model
    metadata = {
        **run.identity,
        "version": _VERSION,
        "shape": json.dumps(model.shape),
        "crc32": str(zlib.crc32(model.state.data)),
        "curve": json.dumps([asdict(milestone) for milestone in run.curve]),
        "commands": json.dumps(run.commands),
        "calibration": run.calibration,
    }
    replace_file(folder / CHECKPOINT, save({"state": model.state}, metadata))
    _save_weights(folder, run)


def save_games(folder: Path, first: int, file: bytes) -> None:
    (folder / GAMES).mkdir(exist_ok=True)
    replace_file(folder / GAMES / f"{first:010}.npz", file)


def stored_games(folder: Path) -> list[Path]:
    if not (files := sorted((folder / GAMES).glob("*.npz"))):
        raise NiwashiError(f"{folder} holds no games of a training run")
    return files


def _save_weights(folder: Path, run: Run) -> None:
    weights = run.model.weights(" && ".join(run.commands), run.calibration)
    tensors = split_tensors(np.frombuffer(parameters_of(weights), np.int16), run.model.shape)
    replace_file(folder / WEIGHTS, save(tensors, weights_metadata(weights)))


def _resume(path: Path, identity: dict[str, str], deck_file_name: str | None) -> Run:
    try:
        with safe_open(path, "numpy") as file:
            metadata, state = file.metadata(), file.get_tensor("state")
        if metadata["version"] not in ("1", _VERSION):
            raise NiwashiError(f"{path} has a format version that this release can't read: it reads up to {_VERSION}")
        agrees = {noun: metadata.get(key, "") == identity[key] for key, noun in _NOUNS.items()}
        agrees["deck file"] = has_same_cards(metadata, identity, deck_file_name)
        for noun, is_same in agrees.items():
            if not is_same:
                raise NiwashiError(f"{path} is of a run with another {noun}; repeat its command, or use another folder")
        if (state.dtype, str(zlib.crc32(state.data))) != (np.float32, metadata["crc32"]):
            raise NiwashiError(f"{path} is damaged: the checksum doesn't match")
        shape = Shape(*json.loads(metadata["shape"])) if "shape" in metadata else _FIRST_SHAPES[metadata["features"]]
        model = Model(identity["game"], game_shape(identity["game"], *shape[3:]), 0)
        model.take_state(state, shape, metadata["version"])
        curve = [Milestone(**milestone) for milestone in json.loads(metadata["curve"])]
        return Run(model, identity, curve, json.loads(metadata["commands"]), metadata.get("calibration", ""))
    except NiwashiError:
        raise
    except (SafetensorError, KeyError, TypeError, ValueError):
        raise NiwashiError(f"{path} is damaged, or is no checkpoint of a training run") from None
