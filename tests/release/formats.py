"""Each stored format: how to write a sample of it into a folder, and how to open that again."""

import json
import shutil
from collections.abc import Callable
from contextlib import contextmanager
from typing import NamedTuple

from niwashi.ai import Weights
from niwashi.ai.evaluation.choice import shipped_weights
from niwashi.ai.training.folder import WEIGHTS, open_run, save_games, save_run, stored_games
from niwashi.ai.training.games import read_games
from niwashi.ai.training.jobs import play_batch
from niwashi.engine import Dealer, Position, adjudicate, describe_game, list_games, score_table
from niwashi.engine.gardens.decks import STAND_IN_FILE
from niwashi.engine.registry import find_game
from tests.clients.cli.running import niwashi
from tests.release.surface import ROOT
from tests.server.matches.playing import connected, play_to_the_end, start
from tests.server.running import running_server

_SAMPLE_SECRET = "the-secret-of-a-sample"


class Format(NamedTuple):
    write: Callable
    open: Callable
    """Returns what the sample holds, as JSON. That is stored too, and must never change."""


def _dealt_game(game, moves):
    position = Position.start(game, 2).deal(dealer := Dealer(1))
    for turn in range(moves):
        legal = position.legal_moves()
        position = position.play(legal[turn * 7 % len(legal)]).deal(dealer)
    return position


def _standing(position):
    return {"scores": position.scores, "moves": sorted(map(str, position.legal_moves()))}


def write_records(folder):
    for game in list_games():
        (folder / f"{game.name}.game").write_text(_dealt_game(game.name, 40).to_record({"event": "Sample"}))


def open_records(folder):
    return {path.name: _standing(adjudicate(path.read_bytes()).position) for path in folder.glob("*.game")}


def write_snapshots(folder):
    for game in list_games():
        position = _dealt_game(game.name, 40)
        (folder / f"{game.name}.json").write_text(json.dumps(position.snapshot(position.to_move)))


def open_snapshots(folder):
    return {
        path.name: _standing(Position.from_snapshot(json.loads(path.read_bytes()))) for path in folder.glob("*.json")
    }


def open_decks(folder):
    cards = describe_game("gardens").cards((folder / STAND_IN_FILE.name).read_bytes())
    return sorted(f"{card['deck']} {card['copies']} {card['name']}" for card in cards)


def open_table(folder):
    return score_table("gardens", (folder / "gardens-table.txt").read_bytes()).breakdown


def write_training_run(folder):
    run = open_run(folder, "gardens", seed=0, decks=None)
    run.model.state[:] = 0.01  # a constant, so that the sample compresses
    save_run(folder, run)


def open_training_run(folder):
    return [Weights.load(folder / WEIGHTS).game, open_run(folder, "gardens", seed=0, decks=None).model.game]


def write_training_games(folder):
    save_games(folder, 0, play_batch(shipped_weights("takenoko"), None, 1, 0, "sample").file)


def open_training_games(folder):
    games = read_games(find_game("takenoko"), stored_games(folder)[0].read_bytes())
    return [[game.players, len(game.steps), game.steps["wins"][-1].tolist()] for game in games]


def _run_arena(folder):
    """A finished run is read from its folder, and no game is played again."""
    result = niwashi(
        *("arena", "--roster", folder / "roster.csv", "--game", "gardens", "--games", 2, "--workers", 1),
        *("--grace", "1m", "--trust-bots", "--out", folder, "--json"),
    )
    assert result.status == 0, result.stderr
    return [json.loads(line)["record"] for line in (folder / "games.jsonl").read_text().splitlines()]


def write_arena_run(folder):
    # A built-in player's version follows Niwashi's, so the next release would play its games again.
    bot = "examples/bots/function.py:play"
    (folder / "roster.csv").write_text(f"name,player,version\nLeft,{bot},1\nRight,{bot},1\n")
    _run_arena(folder)
    for report in {*folder.iterdir()} - {folder / name for name in ("roster.csv", "run.json", "games.jsonl")}:
        report.unlink()


@contextmanager
def _host_of(folder):
    flags = ["--data-dir", folder, "--api-keys", folder / "keys.txt", "--match-retention", "36500d"]
    with running_server(*flags) as server, connected(server, _SAMPLE_SECRET) as client:
        yield client
        assert server.stop() == 0


def write_hosted_match(folder):
    (folder / "keys.txt").write_text(f"sample {_SAMPLE_SECRET} 1000\n")
    with _host_of(folder) as client:
        _, tokens = start(client, "takenoko", options={"max-rounds": "3"})
        play_to_the_end(client, tokens)
    (folder / "token.txt").write_text(tokens[1])


def open_hosted_match(folder):
    """The key file, the database, a seat's token, and the dealer's commitment."""
    with _host_of(folder) as client:
        found = client.get_match((folder / "token.txt").read_text())
    assert niwashi("verify", "-", "--commitment", found.match.commitment, stdin=found.record).status == 0
    return found.record


FORMATS = {
    "records": Format(write_records, open_records),
    "snapshots": Format(write_snapshots, open_snapshots),
    "decks": Format(lambda folder: shutil.copy(STAND_IN_FILE, folder), open_decks),
    "table": Format(lambda folder: shutil.copy(ROOT / "examples" / "gardens-table.txt", folder), open_table),
    "training-run": Format(write_training_run, open_training_run),
    "training-games": Format(write_training_games, open_training_games),
    "arena-run": Format(write_arena_run, _run_arena),
    "hosted-match": Format(write_hosted_match, open_hosted_match),
}
