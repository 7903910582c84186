import errno
import multiprocessing
import os
import shutil
import signal
from concurrent.futures import BrokenExecutor
from contextlib import nullcontext
from unittest.mock import patch

import pytest
from safetensors import safe_open
from safetensors.numpy import save_file

from niwashi.ai import Weights, WeightsError, best_move
from niwashi.ai.evaluation.choice import shipped_weights
from niwashi.ai.net.weights import calibrations_of, network_of
from niwashi.ai.training import trainer
from niwashi.ai.training.folder import locked, open_run
from niwashi.bench.workers.executors import open_workers
from niwashi.engine import Dealer, Position
from niwashi.engine.gardens.decks import STAND_IN_FILE
from tests.clients.cli.running import niwashi

QUICK = "--iterations", 4


def train(folder, games=8, *flags, plots=False):
    """Drawing the curve takes ten times as long as such a run."""
    with nullcontext() if plots else patch("niwashi.ai.training.plot.plot_curve"):
        return niwashi("train", "--game", "gardens", "--out", folder, "--games", games, "--workers", 1, *QUICK, *flags)


def state_after(folder, workers, games=64, on_batch=lambda played: None):
    run = open_run(folder, "gardens", 0, None)
    for played, _ in trainer.train(run, folder, trainer.Plan(games), *workers):
        on_batch(played)
    return run.model.state


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture(scope="module", autouse=True)
def short_batches_and_exams():
    with patch.multiple(trainer, _BATCH_GAMES=8, _EXAM_GAMES=4):
        yield


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training") / "run"
    result = train(folder, 20, plots=True)
    assert result.status == 0, result.stderr
    return folder


def test_a_run_leaves_weights_that_play_and_a_curve(trained):
    weights, position = Weights.load(trained / "weights.safetensors"), Position.start("gardens").deal(Dealer(1))
    assert weights.command == "niwashi train --game gardens --games 20 --seed 0 --iterations 4 --workers 1 --out run"
    assert best_move(position, iterations=10, evaluator=weights).move in position.legal_moves()
    assert "<svg" in (trained / "curve.svg").read_text()


def test_a_run_can_start_from_the_shipped_weights_or_from_a_file_and_its_command_says_so(tmp_path):
    assert train(tmp_path / "first", 8, "--from", "shipped").status == 0
    assert train(tmp_path / "second", 8, "--from", tmp_path / "first" / "weights.safetensors").status == 0
    *earlier, first, second = Weights.load(tmp_path / "second" / "weights.safetensors").command.split(" && ")
    assert " && ".join(earlier) == shipped_weights("gardens").command
    assert "--from shipped" in first
    assert "--from first/weights.safetensors" in second
    assert open_run(tmp_path / "first", "gardens", 0, None, start=shipped_weights("gardens")).curve[-1].points > 60


def test_another_net_learns_from_a_runs_games(tmp_path, trained):
    assert train(tmp_path, 16, "--replay", trained, "--layers", 256, 32, 64).status == 0
    assert network_of(Weights.load(tmp_path / "weights.safetensors")).shape[3:] == (256, 32, 64)
    assert not (tmp_path / "games").exists()


def test_a_run_ends_by_fitting_the_stated_win_probabilities(tmp_path, trained):
    shutil.copytree(trained, tmp_path, dirs_exist_ok=True)
    assert train(tmp_path, 20, "--calibration-games", 2).status == 0
    assert len(calibrations_of(Weights.load(tmp_path / "weights.safetensors"))) == 9
    assert train(tmp_path, 28).status == 0
    assert not calibrations_of(Weights.load(tmp_path / "weights.safetensors"))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--layers", 100, 32, 32], "a multiple of 128"),
        (["--replay", "examples"], "holds no games"),
        (["--from", "missing.safetensors"], "missing.safetensors"),
        (["--from", "ai/niwashi/ai/takenoko/weights.safetensors"], "are for takenoko"),
    ],
)
def test_a_run_that_cannot_start_says_why(tmp_path, flags, cause):
    result = train(tmp_path, 8, *flags)
    assert (result.status, cause in result.stderr) == (2, True)


def test_an_interrupted_run_resumes_to_the_very_same_weights(tmp_path):
    def run_in(folder, milestones):
        run = open_run(folder, "gardens", 0, None)
        with open_workers(1) as (executor, workers):
            for _ in trainer.train(run, folder, trainer.Plan(16), executor, workers):
                if len(run.curve) == milestones:
                    break
        return run

    assert run_in(tmp_path / "broken", 1).games == 8
    assert (run_in(tmp_path / "broken", 2).model.state == run_in(tmp_path / "whole", 2).model.state).all()


def test_a_run_stopped_just_after_its_last_checkpoint_still_gets_its_weights_and_curve(tmp_path, trained):
    shutil.copy(trained / "checkpoint.safetensors", tmp_path)
    assert train(tmp_path, 20, plots=True).status == 0
    assert "--games 20" in Weights.load(tmp_path / "weights.safetensors").command
    assert (tmp_path / "curve.svg").exists()


def test_a_pool_that_loses_a_worker_learns_the_same(tmp_path):
    servers = set(multiprocessing.active_children())

    def kill_a_worker(played):
        if played == 8:
            (set(multiprocessing.active_children()) - servers).pop().kill()

    with open_workers(2) as workers:
        whole = state_after(tmp_path / "whole", workers)
        assert (state_after(tmp_path / "struck", workers, on_batch=kill_a_worker) == whole).all()


@pytest.mark.ci
def test_a_cluster_that_loses_a_worker_learns_the_same_as_this_process(tmp_path, cluster):
    def kill_a_worker(played):
        if played == 8:
            os.kill(next(iter(cluster.workers.values())).pid, signal.SIGKILL)

    with open_workers(scheduler=cluster.scheduler_address) as spread, open_workers(1) as (executor, _):
        local = state_after(tmp_path / "local", (executor, spread.size))
        assert (state_after(tmp_path / "spread", spread, on_batch=kill_a_worker) == local).all()


def test_workers_that_keep_dying_are_a_clear_error_and_the_run_resumes(tmp_path, trained):
    shutil.copy(trained / "checkpoint.safetensors", tmp_path)
    with patch.object(trainer, "play_batch", side_effect=BrokenExecutor):
        result = train(tmp_path, 28)
    assert result.status == 2
    assert "the workers were lost 3 times" in result.stderr
    assert "the same command resumes" in result.stderr
    assert "Trained on 28 games" in train(tmp_path, 28).stdout


def test_a_full_disk_is_named_and_leaves_the_folder_as_it_was(tmp_path, trained):
    shutil.copytree(trained, tmp_path, dirs_exist_ok=True)
    with patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        assert "weights.safetensors: No space left" in train(tmp_path, 28).stderr
    assert contents(tmp_path) == contents(trained)


def test_two_runs_never_share_a_folder(tmp_path):
    with locked(tmp_path):
        assert "another run is using" in train(tmp_path).stderr


def test_decks_are_refused_for_a_game_that_would_ignore_them(tmp_path):
    assert "takes no deck file" in train(tmp_path, 20, "--game", "takenoko", "--decks", STAND_IN_FILE).stderr


def test_own_decks_train_on_a_process_pool(tmp_path):
    (decks := tmp_path / "mine.deck").write_text(STAND_IN_FILE.read_text().replace("tree1", "tree2"))
    assert train(tmp_path / "run", 20, "--decks", decks, "--workers", 2).status == 0
    assert "--decks mine.deck" in Weights.load(tmp_path / "run" / "weights.safetensors").command


def run_on_own_decks(folder, by_0_1_0):
    (decks := folder / "my cards.deck").write_text("# as printed\n" + STAND_IN_FILE.read_text())
    assert train(folder / "run", 8, "--decks", decks).status == 0
    if by_0_1_0:
        with safe_open(checkpoint := folder / "run" / "checkpoint.safetensors", "numpy") as file:
            metadata, tensors = file.metadata(), {name: file.get_tensor(name).copy() for name in file.offset_keys()}
        metadata.pop("cards", None)
        save_file(tensors, checkpoint, metadata)
    return decks


@pytest.mark.parametrize("by_0_1_0", [False, True])
def test_a_run_resumes_after_a_comment_is_edited_but_not_after_a_card_is(tmp_path, by_0_1_0):
    decks = run_on_own_decks(tmp_path, by_0_1_0)
    decks.write_text(decks.read_text().replace("# as printed", "\n# checked twice"))
    assert "Trained on 16 games" in train(tmp_path / "run", 16, "--decks", decks).stdout
    decks.write_text(decks.read_text().replace("tree1", "tree2"))
    assert "another deck file" in train(tmp_path / "run", 24, "--decks", decks).stderr


@pytest.mark.parametrize("by_0_1_0", [False, True])
def test_a_run_resumes_from_a_renamed_deck_file_but_not_from_another(tmp_path, by_0_1_0):
    decks = run_on_own_decks(tmp_path, by_0_1_0)
    (other := tmp_path / "other.deck").write_text(decks.read_text().replace("tree1", "tree2"))
    assert "another deck file" in train(tmp_path / "run", 16, "--decks", other).stderr
    assert "another deck file" in train(tmp_path / "run", 16).stderr
    assert train(tmp_path / "run", 16, "--decks", decks.rename(tmp_path / "renamed.deck")).status == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--seed", 9], "another seed"),
        (["--game", "takenoko"], "another game"),
        (["--from", "shipped"], "another net to start from"),
        (["--layers", 256, 32, 32], "other layers"),
        (["--decks", STAND_IN_FILE], "another deck file"),
    ],
)
def test_a_folder_is_not_resumed_as_another_run(trained, flags, cause):
    before = (trained / "weights.safetensors").read_bytes()
    result = train(trained, 40, *flags)
    assert (result.status, cause in result.stderr) == (2, True)
    assert (trained / "weights.safetensors").read_bytes() == before


def test_a_checkpoint_given_as_weights_points_to_the_right_file(trained):
    with pytest.raises(WeightsError, match=r"is a checkpoint.*weights\.safetensors"):
        Weights.load(trained / "checkpoint.safetensors")


def test_a_damaged_checkpoint_is_refused(tmp_path, trained):
    (tmp_path / "checkpoint.safetensors").write_bytes((trained / "checkpoint.safetensors").read_bytes()[:-9] + b"x" * 9)
    assert "is damaged" in train(tmp_path).stderr


def test_weights_with_no_checkpoint_are_never_replaced(tmp_path):
    (tmp_path / "weights.safetensors").write_text("precious")
    assert train(tmp_path).status == 2
    assert (tmp_path / "weights.safetensors").read_text() == "precious"
