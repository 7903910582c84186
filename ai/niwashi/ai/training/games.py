"""The games of self-play as a run keeps them: NumPy's .npz, with events in notation. The manual lists the arrays."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from niwashi.engine import NiwashiError
from niwashi.engine.core.contract import CHANCE_FLAG
from niwashi.engine.game import Game
from niwashi.engine.play.opening import checked_options, player_count

VERSION = 1
MAX_UNPACKED_BYTES = 2**28
# The struct of lesson.pxd.
STEP = np.dtype(
    [("event", "u8"), ("wins", "f4", 4), ("points", "f4", 4), ("rated", "u8"), ("moves", "u4", 8), ("shares", "f4", 8)]
)
_FIGURES = {"wins": 1, "points": 1000, "shares": 1}  # with the largest that each may be


class PlayedGame(NamedTuple):
    players: int
    options: Mapping[str, str]
    decks: str | None
    steps: NDArray[np.void]


def rounded_steps(data: bytes) -> NDArray[np.void]:
    """As they will be stored, so that a run learns the same from its games as another does from its files."""
    steps = np.frombuffer(data, STEP).copy()
    # Taking out the luck can leave a share below zero.
    wins = steps["wins"].clip(0)
    steps["wins"] = wins / wins.sum(1, keepdims=True).clip(1)
    for name, largest in _FIGURES.items():
        steps[name] = steps[name].clip(0, largest).astype(np.float16)
    return steps


def write_games(game: Game, games: Sequence[PlayedGame]) -> bytes:
    steps = np.concatenate([played.steps for played in games])
    is_tried = np.arange(STEP["moves"].shape[0]) < steps["rated"][:, None]
    events, places = np.unique(np.concatenate([steps["event"], steps["moves"][is_tried]]), return_inverse=True)
    moves = np.full(is_tried.shape, -1, np.int32)
    moves[is_tried] = places[len(steps) :]
    decks = list(dict.fromkeys(played.decks for played in games))
    tables = [
        {"players": players, "options": options, "decks": decks.index(dealt_from), "events": len(own_steps)}
        for players, options, dealt_from, own_steps in games
    ]
    arrays = {
        "header": np.array(json.dumps({"version": VERSION, "game": game.name, "decks": decks, "games": tables})),
        "names": np.array(["* " * bool(event & CHANCE_FLAG) + game.notation(event) for event in events.tolist()], "S"),
        "events": places[: len(steps)].astype(np.int32),
        "moves": moves,
        **{name: steps[name].astype(np.float16) for name in _FIGURES},
    }
    # NumPy's own compression would take a tenth of a worker's time.
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, array in arrays.items():
            np.save(part := io.BytesIO(), array)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), part.getvalue(), zipfile.ZIP_DEFLATED, 1)
    return file.getvalue()


def read_games(game: Game, file: bytes) -> list[PlayedGame]:
    """Raises NiwashiError. Whether the events are legal is checked as they are played."""
    try:
        with np.load(io.BytesIO(file)) as arrays:
            if sum(part.file_size for part in arrays.zip.infolist()) > MAX_UNPACKED_BYTES:
                raise NiwashiError(f"the file unpacks to over {MAX_UNPACKED_BYTES // 2**20} MiB")
            header = json.loads(str(arrays["header"]))
            if (header["version"], header["game"]) != (VERSION, game.name):
                raise NiwashiError(f"they aren't games of {game.title} in format version {VERSION}")
            ends = np.cumsum([table["events"] for table in header["games"]])
            return [
                PlayedGame(
                    player_count(game, table["players"]),
                    checked_options(game, table["options"]),
                    header["decks"][table["decks"]],
                    steps,
                )
                for table, steps in zip(header["games"], np.split(_steps(game, arrays), ends[:-1]), strict=True)
            ]
    except NiwashiError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, MemoryError, LookupError, AttributeError, TypeError, ValueError):
        raise NiwashiError("the file is damaged") from None


def _steps(game: Game, arrays: Mapping[str, NDArray[Any]]) -> NDArray[np.void]:
    names = [name.decode().lower() for name in arrays["names"]]
    codes = [game.parse_chance(name[2:]) if name.startswith("* ") else game.parse_move(name) for name in names]
    events, places, moves = np.array(codes, np.uint64), arrays["events"], arrays["moves"]
    steps = np.zeros(len(places), STEP)
    steps["event"], steps["rated"], steps["moves"] = events[places], (moves >= 0).sum(1), events[moves] * (moves >= 0)
    for name, largest in _FIGURES.items():
        steps[name] = arrays[name]
        if not ((steps[name] >= 0) & (steps[name] <= largest)).all():
            raise NiwashiError(f'"{name}" has a figure outside 0 to {largest}')
    return steps
