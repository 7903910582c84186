"""Reading, judging and writing records, and the calls that a bot makes on every turn."""

import pytest

from niwashi.engine import Position, adjudicate
from niwashi.engine.records.events import _line_parser
from tests.cases import WHOLE_GAMES

LONGEST = {case.game: case for case in sorted(WHOLE_GAMES, key=lambda case: len(case.text))}


@pytest.fixture(params=LONGEST)
def record(request):
    return LONGEST[request.param].text


@pytest.fixture
def late_position(record):
    return Position.from_record(record.rstrip().rpartition("\n")[0])


def test_judge_a_whole_game(benchmark, record):
    assert benchmark(adjudicate, record).status == "finished"


def test_judge_a_whole_game_with_no_line_remembered(benchmark, record):
    assert benchmark.pedantic(adjudicate, (record,), setup=_line_parser.cache_clear, rounds=200).status == "finished"


def test_write_a_whole_game(benchmark, record):
    assert benchmark(Position.from_record(record).to_record).startswith("game:")


def test_list_the_moves(benchmark, late_position):
    assert benchmark(late_position.legal_moves)


def test_play_a_move(benchmark, late_position):
    assert benchmark(late_position.play, late_position.legal_moves()[0]) != late_position


def test_take_a_view(benchmark, late_position):
    assert benchmark(late_position.view, 1).public_key == late_position.public_key
