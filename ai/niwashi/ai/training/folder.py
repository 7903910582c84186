"""A training run's folder: the weights so far, a checkpoint to resume from, and the learning curve."""

import fcntl
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from niwashi.ai.net.weights import weights_metadata
from niwashi.ai.registry import find_game_ai
from niwashi.ai.training.decks import deck_identity, has_same_cards
from niwashi.ai.training.model import Floats, Model
from niwashi.engine import NiwashiError
from niwashi.engine.storage.files import replace_file

WEIGHTS = "weights.safetensors"
CHECKPOINT = "checkpoint.safetensors"
CURVE = "curve.svg"
_VERSION = "1"
_NOUNS = {"game": "game", "features": "version of the features", "seed": "seed"}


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


@dataclass
class Run:
    model: Model
    identity: dict[str, str]
    """What a resumed run may not change."""
    curve: list[Milestone] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)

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


def open_run(folder: Path, game: str, seed: int, decks: str | None, deck_file_name: str | None = None) -> Run:
    """The run that the folder holds, or a new one."""
    identity = {
        "game": game,
        "features": find_game_ai(game).encoder().version,
        "seed": str(seed),
        **deck_identity(game, decks),
    }
    fresh = Model.first_state(game, seed)
    if (folder / CHECKPOINT).exists():
        run = _resume(folder / CHECKPOINT, identity, fresh, deck_file_name)
        _save_weights(folder, run)  # the run may have been stopped between its checkpoint and its weights
        return run
    if (folder / WEIGHTS).exists():
        raise NiwashiError(
            f"{folder} holds weights with no checkpoint; training would replace them, so use another folder"
        )
    folder.mkdir(parents=True, exist_ok=True)
    return Run(Model(game, fresh), identity)


def save_run(folder: Path, run: Run) -> None:
    model = run.model
    metadata = {
        **run.identity,
        "version": _VERSION,
        "crc32": str(zlib.crc32(model.state.data)),
        "curve": json.dumps([asdict(milestone) for milestone in run.curve]),
        "commands": json.dumps(run.commands),
    }
    replace_file(folder / CHECKPOINT, save({"state": model.state}, metadata))
    _save_weights(folder, run)


def _save_weights(folder: Path, run: Run) -> None:
    model = run.model
    metadata = weights_metadata(model.game, model.state[0].tobytes(), " && ".join(run.commands))
    replace_file(folder / WEIGHTS, save(model.tensors(), metadata))


def _resume(path: Path, identity: dict[str, str], fresh: Floats, deck_file_name: str | None) -> Run:
    try:
        with safe_open(path, "numpy") as file:
            metadata, state = file.metadata(), file.get_tensor("state").copy()
        if metadata["version"] != _VERSION:
            raise NiwashiError(f"{path} has a format version that this release can't read: it reads {_VERSION}")
        agrees = {noun: metadata[key] == identity[key] for key, noun in _NOUNS.items()}
        agrees["deck file"] = has_same_cards(metadata, identity, deck_file_name)
        for noun, is_same in agrees.items():
            if not is_same:
                raise NiwashiError(f"{path} is of a run with another {noun}; repeat its command, or use another folder")
        if (state.shape, state.dtype, str(zlib.crc32(state.data))) != (fresh.shape, fresh.dtype, metadata["crc32"]):
            raise NiwashiError(f"{path} is damaged: the checksum doesn't match")
        curve = [Milestone(**milestone) for milestone in json.loads(metadata["curve"])]
        return Run(Model(identity["game"], state), identity, curve, json.loads(metadata["commands"]))
    except (SafetensorError, json.JSONDecodeError, KeyError, TypeError):
        raise NiwashiError(f"{path} is damaged, or is no checkpoint of a training run") from None
