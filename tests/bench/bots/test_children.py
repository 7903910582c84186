import json
import subprocess

import psutil
import pytest

from niwashi.ai.players.player import ForfeitError
from niwashi.bench import Entrant
from niwashi.bench.bots import starting
from niwashi.bench.bots.process import BotProcess
from niwashi.engine import Position, adjudicate
from niwashi.engine.play.steps import rewound
from tests.bench.bots import faulty
from tests.bench.bots.playing import EXAMPLES, against_random, causes_for, forfeits_of, function, program, seats_of
from tests.bench.runs import quick_run, stored_games, without_times
from tests.clients.cli.running import NIWASHI
from tests.server.running import PATIENCE, eventually

SHORT_CLOCK = {"time": 0.01, "grace": 0.1}
# The daemon has a session of its own, and its parent has gone.
DETACHING = """(setsid sh -c "echo $$ \\$\\$; exec sleep 600" &)"""


def has_ended(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("bot", [f"{EXAMPLES}/function.py:play", program(file=EXAMPLES / "program.py")])
def test_an_example_bot_plays_whole_games_that_a_seed_reproduces(bot):
    first, second = (against_random(bot, game="takenoko", options={"max-rounds": 10}) for _ in range(2))
    assert forfeits_of(first) == {}
    assert first.players[0].decisions > 20
    assert without_times(first) == without_times(second)


@pytest.mark.parametrize(
    ("bot", "cause", "detail"),
    [
        (function("raises"), "crash", "RuntimeError: the bamboo is on fire"),
        (function("aborts"), "crash", "ended by signal 9"),
        (function("returns_nothing"), "illegal", 'it answered "None"'),
        (function("missing"), "crash", "has no attribute 'missing'"),
        ("no_such_module:play", "crash", "No module named 'no_such_module'"),
        (program("exits"), "crash", "it exited with status 1: out of channels"),
        (program("illegal"), "illegal", 'it answered "take A bench left"'),
        (program("debug-print"), "illegal", "one JSON object on one line"),
        (program("bad-hello"), "illegal", '{"ready": true}'),
        (program("bad-wish"), "illegal", '"wants" is a list of any of "typed_moves"'),
        (program("floods"), "illegal", "over 64 KiB"),
        (program("too-long-line"), "illegal", "over 64 KiB"),
        (program("nests"), "illegal", "one JSON object on one line"),
        ("cmd:./no-such-program", "unreachable", "can't be run"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_bot_forfeits_each_game_by_its_cause(bot, cause, detail):
    seats = seats_of(bot)
    assert [(seat.forfeit, seat.share, seat.has_moved) for seat in seats] == [(cause, 0, False)] * 2
    assert detail in seats[0].detail


@pytest.mark.parametrize("bot", [function("hangs"), program("no-line-end")], ids=["hangs", "no line end"])
def test_a_blown_clock_forfeits(bot):
    assert causes_for(bot, **SHORT_CLOCK) == ["time"] * 2


def test_a_bot_that_never_starts_is_not_waited_for_in_every_game(monkeypatch):
    monkeypatch.setattr(starting, "START_SECONDS", 0.5)
    assert causes_for(program("mute"), games=400) == ["unreachable"] * 400


def test_starting_is_off_the_clock():
    assert forfeits_of(against_random(program("slow-start"), time=0.01, grace=1.2)) == {}


@pytest.mark.parametrize("line", ["windows", "longest-line"])
def test_a_line_may_be_written_as_windows_does_and_fill_64_kib(line):
    assert forfeits_of(against_random(program(line))) == {}


def test_a_bot_is_restarted_after_a_crash_and_its_errors_are_saved(tmp_path):
    results = against_random(faulty.crashes_in_the_first_seat, games=4, out=tmp_path)
    assert forfeits_of(results) == {"crash": 2}
    assert (tmp_path / "errors" / "crashes_in_the_first_seat.log").read_text().count("ZeroDivisionError") == 4
    assert [list(adjudicate(game["record"]).winners) for game in stored_games(tmp_path)[::2]] == [[2], [2]]


def test_what_a_function_prints_is_saved_as_plain_text_and_disturbs_nothing(tmp_path):
    assert forfeits_of(against_random(function("chatters"), out=tmp_path)) == {}
    (log,) = (tmp_path / "errors").iterdir()
    assert "thinking \\x1b[2J" in log.read_text()
    assert log.stat().st_size < 100_000


def test_a_program_is_given_its_view_its_moves_and_its_time_and_nothing_else(tmp_path):
    against_random(program("tells"), game="takenoko", options={"max-rounds": 2}, time=0.25, out=tmp_path)
    (log,) = (tmp_path / "errors").iterdir()
    question = json.loads(log.read_text().splitlines()[-1])
    view = Position.from_record(question["record"])
    seat, moves = view.to_move, [str(move) for move in view.legal_moves()]
    assert view.view(seat).to_record() == question.pop("record")
    assert question == {"type": "move", "seat": seat, "time": 0.25, "moves": moves, "snapshot": view.snapshot(seat)}


def test_a_function_is_given_its_own_view_in_game_after_game(tmp_path):
    players = [Entrant("teller", function("tells")), "random", program("quits-after-a-move")]
    quick_run(players, "takenoko", seats=3, games=3, options={"max-rounds": 2}, grace=PATIENCE, out=tmp_path)
    logs = (tmp_path / "errors" / "teller.log").read_text().split("--- ")[1:]
    assert any("forfeit crash" in log for log in logs)
    for game, log in zip(stored_games(tmp_path), logs, strict=True):
        for seat, record in map(json.loads, log.splitlines()[1:]):
            played = len(Position.from_record(record).history)
            assert record == rewound(Position.from_record(game["record"]), played).view(seat).to_record()


def test_a_bots_cpu_time_is_that_of_its_own_process():
    bot = against_random(function("works_hard")).players[0]
    assert 0.8 < bot.cpu_time / (0.01 * bot.decisions) < 2


@pytest.mark.parametrize("script", ["sleep 600 & echo $$ $!", DETACHING], ids=["child", "daemon"])
def test_a_bot_that_is_killed_takes_its_own_children_along(script):
    child = BotProcess(["sh", "-c", f"read _; {script}; read _"])
    pids = child.exchange(b"\n", PATIENCE).split()
    assert [has_ended(pid) for pid in pids] == [False, False]
    child.kill()
    eventually(lambda: all(map(has_ended, pids)))


def test_a_bot_that_exits_takes_its_daemon_along():
    child = BotProcess(["sh", "-c", f"read _; {DETACHING}; read _; exit 3"])
    pids = child.exchange(b"\n", PATIENCE).split()
    with pytest.raises(ForfeitError, match="status 3"):
        child.exchange(b"\n", PATIENCE)
    assert all(map(has_ended, pids))
    child.kill()


def test_no_worker_or_bot_outlives_an_arena_that_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("SIGN_OF_HANGING", str(sign := tmp_path / "sign"))
    command = [*NIWASHI, "arena", function("hangs"), "random", "--grace", "10m", "--workers", "2"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as arena:
        eventually(sign.exists)
        family = psutil.Process(arena.pid).children(recursive=True)
        arena.kill()
    assert len(family) >= 4
    eventually(lambda: all(has_ended(process.pid) for process in family))
