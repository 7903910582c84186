import pickle
import re
import zlib
from pathlib import Path

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import niwashi.ai
from niwashi.ai import Weights, WeightsError, best_move
from niwashi.ai.net.shape import ONE, tensor_shapes
from niwashi.ai.net.weights import network_of, parameters_of
from niwashi.engine import list_games
from tests.ai.games import open_decision, untimed

SHIPPED = {game.name: Path(niwashi.ai.__file__).parent / game.name / "weights.safetensors" for game in list_games()}


def test_the_shipped_weights_are_small_and_say_how_they_were_made():
    assert sum(path.stat().st_size for path in SHIPPED.values()) < 5_000_000
    for game, path in SHIPPED.items():
        weights = Weights.load(path)
        assert weights.game == game
        fetching, training = weights.command.split(" && ")
        start = re.fullmatch(rf"git show [0-9a-f]+:ai/niwashi/ai/{game}/weights.safetensors > (\S+)", fetching)[1]
        assert training.startswith(f"niwashi train --game {game} ")
        assert f" --from {start} " in training


def test_loaded_and_pickled_weights_play_as_the_shipped_ones():
    weights, position = pickle.loads(pickle.dumps(Weights.load(SHIPPED["takenoko"]))), open_decision()
    assert untimed(best_move(position, iterations=50, seed=1, evaluator=weights)) == untimed(
        best_move(position, iterations=50, seed=1)
    )


def test_the_first_format_with_its_floats_and_four_heads_gives_the_same_net(tmp_path):
    shipped, stored = Weights.load(SHIPPED["gardens"]), load_file(SHIPPED["gardens"])
    tensors = {name: stored[name].astype(np.float32) / ONE for name in tensor_shapes(network_of(shipped).shape)}
    for name in ("heads.weight", "heads.bias"):
        tensors[name] = np.concatenate([tensors[name], -tensors[name]])
    checksum = zlib.crc32(b"".join(tensor.tobytes() for tensor in tensors.values()))
    with safe_open(SHIPPED["gardens"], "numpy") as file:
        save_file(tensors, tmp_path / "first", file.metadata() | {"version": "1", "crc32": f"{checksum:08x}"})
    assert parameters_of(Weights.load(tmp_path / "first")) == parameters_of(shipped)


def test_the_weights_of_another_game_are_refused():
    with pytest.raises(WeightsError, match="are for gardens, and the position is one of takenoko"):
        best_move(open_decision(), evaluator=Weights.load(SHIPPED["gardens"]))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a safetensors file"),
        (lambda data: data[:-1000], "damaged"),
        (lambda data: data[:-5000] + bytes([data[-5000] ^ 1]) + data[-4999:], "checksum"),
        (lambda data: data + bytes(32 * 2**20), "over 32 MiB"),
        (lambda data: (2**20 + 1).to_bytes(8, "little") + bytes(2**21), "header is over 1 MiB"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, damage, cause):
    (path := tmp_path / "damaged").write_bytes(damage(SHIPPED["takenoko"].read_bytes()))
    with pytest.raises(WeightsError, match=cause):
        Weights.load(path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": "3"}, 'format version "3"'),
        ({"version": "1"}, "should be F32"),
        ({"calibration": '[["search", 2, {"power": 99}]]'}, "the calibration"),
        ({"format": "pt"}, "not weights from"),
        ({"game": "chess"}, 'unknown game "chess"'),
        ({"features": "takenoko-0"}, 'the features "takenoko-0"'),
        ({"game": "gardens", "features": "gardens-1"}, "this release knows only"),
    ],
)
def test_weights_that_were_made_for_something_else_are_refused(tmp_path, change, cause):
    with safe_open(SHIPPED["takenoko"], "numpy") as file:
        save_file(load_file(SHIPPED["takenoko"]), tmp_path / "other", file.metadata() | change)
    with pytest.raises(WeightsError, match=cause):
        Weights.load(tmp_path / "other")
