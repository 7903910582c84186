import io
import json

import numpy as np
import pytest

from niwashi.ai.evaluation.choice import shipped_weights
from niwashi.ai.training.games import STEP
from niwashi.ai.training.jobs import play_batch, replay_batch
from niwashi.ai.training.lessons import STEP_BYTES
from niwashi.engine import NiwashiError, Position, list_games

each_game = pytest.mark.parametrize("game", [game.name for game in list_games()])


@pytest.fixture(scope="module")
def arrays():
    return dict(np.load(io.BytesIO(play_batch(shipped_weights("takenoko"), None, 2, 0, "seed").file)))


def replayed(arrays, game="takenoko"):
    np.savez(file := io.BytesIO(), **arrays)
    return replay_batch(shipped_weights(game), "0.npz", file.getvalue(), 128, "seed")


def test_numpy_and_the_compiled_code_agree_on_a_step():
    assert STEP.itemsize == STEP_BYTES


@each_game
def test_stored_games_teach_what_they_taught_when_they_were_played(game):
    batch = play_batch(shipped_weights(game), None, 8, 4, "seed")
    assert replay_batch(shipped_weights(game), "0.npz", batch.file, 8, "seed") == batch._replace(file=b"")


@each_game
def test_the_file_alone_gives_whole_games_in_notation(game):
    arrays = np.load(io.BytesIO(play_batch(shipped_weights(game), None, 4, 0, "seed").file))
    header, events = json.loads(str(arrays["header"])), iter(arrays["names"][arrays["events"]].astype(str))
    for table in header["games"]:
        position = Position.start(game, table["players"], table["options"], decks=header["decks"][table["decks"]])
        for _ in range(table["events"]):
            position = position.play(next(events).removeprefix("* "))
        assert position.is_over


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("events", lambda events: events[::-1], "event 1 of a game can't be played"),
        ("events", lambda events: events + 10**6, "damaged"),
        ("moves", np.zeros_like, "can't be played"),
        ("wins", lambda wins: wins * np.nan, '"wins" has a figure outside 0 to 1'),
        ("shares", lambda shares: shares[:-1], "damaged"),
        ("header", lambda header: np.array("[]"), "damaged"),
    ],
)
def test_a_damaged_file_of_games_is_named_and_refused(arrays, name, damage, cause):
    with pytest.raises(NiwashiError, match=f"0.npz can't be used: .*{cause}"):
        replayed(arrays | {name: damage(arrays[name])})


def test_the_games_of_another_title_are_refused(arrays):
    with pytest.raises(NiwashiError, match="aren't games of The Gardens"):
        replayed(arrays, "gardens")
