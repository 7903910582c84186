from niwashi.engine import Position
from tests.bench.bots.playing import EXAMPLES, function, program
from tests.clients.cli.running import niwashi

PATIENT = ("--grace", "60s")


def test_a_sound_bot_passes_in_every_game():
    result = niwashi("check-bot", program(file=EXAMPLES / "program.py"), *PATIENT)
    assert result.status == 0
    assert "Takenoko: no problems in 4 games" in result.stdout
    assert "The Gardens: no problems in 4 games" in result.stdout


def test_an_illegal_move_is_shown_with_the_moves_that_were_legal():
    arguments = ("check-bot", program("illegal"), "--game", "gardens", *PATIENT)
    (problem,) = niwashi(*arguments, "--json").json["problems"]
    assert problem["moves"] == [str(move) for move in Position.from_record(problem["record"]).legal_moves()]
    result = niwashi(*arguments)
    assert result.status == 1
    assert 'illegal: it answered "take A bench left"' in result.stdout
    assert f"legal there: {problem['moves'][0]};" in result.stdout


def test_a_crash_is_shown_with_its_traceback():
    result = niwashi("check-bot", function("raises"), "--seats", 1, *PATIENT)
    assert result.status == 1
    assert 'raise RuntimeError("the bamboo is on fire")' in result.stdout
    assert "runpy" not in result.stdout


def test_a_line_with_no_end_is_pointed_out():
    result = niwashi("check-bot", program("no-line-end"), "--game", "gardens", "--grace", "1s")
    assert result.status == 1
    assert "time: it didn't answer within 1.01s; its line has no end" in result.stdout


def test_a_bot_that_lives_on_its_grace_is_warned():
    result = niwashi("check-bot", function("works_hard"), "--seats", 1, "--time", "1ms", *PATIENT)
    assert result.status == 0
    assert "warning: it was given 1ms" in result.stdout


def test_a_bot_that_cannot_start_is_reported_once():
    result = niwashi("check-bot", "cmd:./no-such-program")
    assert result.status == 1
    assert result.stdout.count("can't be run") == 1


def test_a_bad_hello_gets_advice_on_starting_and_none_on_moves():
    advice = niwashi("check-bot", program("bad-hello")).stdout.splitlines()[-1]
    assert "answer the hello" in advice
