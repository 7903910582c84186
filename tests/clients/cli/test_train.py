import pytest

from niwashi.ai import Weights, best_move
from niwashi.ai.training.folder import open_run
from niwashi.ai.training.trainer import train as training_steps
from niwashi.clients.executors import open_workers
from niwashi.engine import Dealer, Position
from niwashi.engine.gardens.decks import STAND_IN_FILE
from tests.clients.cli.running import niwashi


def train(folder, games=100, *flags):
    return niwashi("train", "--game", "gardens", "--out", folder, "--games", games, "--workers", 1, *flags)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training") / "run"
    result = train(folder, 20)
    assert result.status == 0, result.stderr
    return folder


def test_a_run_leaves_weights_that_play_and_a_curve(trained):
    weights, position = Weights.load(trained / "weights.safetensors"), Position.start("gardens").deal(Dealer(1))
    assert weights.command == "niwashi train --game gardens --games 20 --seed 0 --workers 1 --out run"
    assert best_move(position, iterations=10, evaluator=weights).move in position.legal_moves()
    assert "<svg" in (trained / "curve.svg").read_text()


def test_an_interrupted_run_resumes_to_the_very_same_weights(tmp_path):
    def run_in(folder, milestones):
        run = open_run(folder, "gardens", 0, None)
        with open_workers(1) as (executor, workers):
            for _ in training_steps(run, folder, 256, None, executor, workers):
                if len(run.curve) == milestones:
                    return run

    assert run_in(tmp_path / "broken", 1).games == 128
    assert (run_in(tmp_path / "broken", 2).model.state == run_in(tmp_path / "whole", 2).model.state).all()


def test_own_decks_train_on_a_process_pool(tmp_path):
    (decks := tmp_path / "mine.deck").write_text(STAND_IN_FILE.read_text().replace("tree1", "tree2"))
    assert train(tmp_path / "run", 20, "--decks", decks, "--workers", 2).status == 0
    assert "--decks mine.deck" in Weights.load(tmp_path / "run" / "weights.safetensors").command


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--seed", 9], "another seed"), (["--game", "takenoko"], "another game")]
)
def test_a_folder_is_not_resumed_as_another_run(trained, flags, cause):
    before = (trained / "weights.safetensors").read_bytes()
    result = train(trained, 40, *flags)
    assert (result.status, cause in result.stderr) == (2, True)
    assert (trained / "weights.safetensors").read_bytes() == before


def test_a_damaged_checkpoint_is_refused(tmp_path, trained):
    (tmp_path / "checkpoint.safetensors").write_bytes((trained / "checkpoint.safetensors").read_bytes()[:-9] + b"x" * 9)
    assert "is damaged" in train(tmp_path).stderr


def test_weights_with_no_checkpoint_are_never_replaced(tmp_path):
    (tmp_path / "weights.safetensors").write_text("precious")
    assert train(tmp_path).status == 2
    assert (tmp_path / "weights.safetensors").read_text() == "precious"
