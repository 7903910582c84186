import math
import threading
import time

import pytest

from niwashi.ai import NoAdviceError, StopFlag, best_move
from niwashi.ai.advisor import compare_moves, estimate
from niwashi.ai.search import decision
from niwashi.engine import IllegalMoveError, NiwashiError, Position
from tests.ai.games import TAKENOKO, decisions, open_decision, untimed
from tests.engine.random_games import TABLES, random_game
from tests.engine.takenoko.tables import table as takenoko_table

AN_HOUR = 3600


@pytest.mark.parametrize("evaluator", [None, "handmade"])
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_advice_is_whole_and_legal(table, evaluator):
    for position in decisions(table)[::9]:
        advice = best_move(position, iterations=40, seed=1, evaluator=evaluator)
        moves = [candidate.move for candidate in advice.candidates]
        assert moves[0] == advice.move == advice.plan[0]
        assert len(set(moves)) == len(moves)
        assert set(moves) <= set(position.legal_moves())
        assert sum(candidate.visits for candidate in advice.candidates) == advice.iterations <= 40
        assert all(0 <= candidate.win_probability <= 1 for candidate in advice.candidates)
        assert sum(advice.win_probabilities) == pytest.approx(1)
        assert advice.candidates[0].win_probability == pytest.approx(advice.win_probabilities[position.to_move - 1])
        assert len(advice.expected_points) == table.players


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_search_copes_with_the_odd_positions_of_random_play(table, effort):
    positions = [position for position in random_game(table) if position.to_move]
    for position in positions[:: max(len(positions) // (15 * effort), 1)]:
        assert best_move(position, iterations=20, beliefs=True).move in position.legal_moves()


def test_the_plan_is_the_rest_of_the_turn_up_to_chance():
    for start in decisions(TAKENOKO)[:40]:
        position, plan = start, best_move(start, iterations=60, seed=2).plan
        for move in plan:
            assert position.to_move == start.to_move
            position = position.play(move)
        assert position.is_chance or str(plan[-1]) == "end"


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_seed_and_a_count_give_one_answer_whatever_ran_before(table):
    position = open_decision(table, after=3) if table.players > 1 else decisions(table)[3]
    first = best_move(position, iterations=300, seed=5)
    best_move(decisions(table)[5], iterations=500, seed=6)
    assert untimed(best_move(position, iterations=300, seed=5)) == untimed(first)
    assert untimed(best_move(position, iterations=300, seed=5, time=AN_HOUR)) == untimed(first)


@pytest.mark.heavy
def test_after_a_long_search_no_well_tried_move_is_reported_clearly_above_the_best():
    for position in decisions(TAKENOKO)[10:100:9]:
        best, *others = best_move(position, iterations=6000, seed=1).candidates
        assert all(other.win_probability < best.win_probability + 0.01 for other in others if other.visits > 500)


def test_another_seed_samples_other_worlds():
    first, second = (best_move(open_decision(), iterations=50, seed=seed) for seed in (5, 6))
    assert untimed(first) != untimed(second)


def test_reports_show_the_search_deepening_and_change_nothing():
    position, reports = open_decision(), []
    advice = best_move(position, iterations=200, seed=1, on_report=reports.append, report_interval=1e-9)
    counts = [report.iterations for report in reports]
    assert len(counts) > 5
    assert counts == sorted(set(counts))
    assert untimed(advice) == untimed(best_move(position, iterations=200, seed=1))


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("iterations", [1, 7, 500])
def test_threads_share_one_count_of_iterations(threads, iterations):
    assert best_move(open_decision(), iterations=iterations, threads=threads).iterations == iterations


def test_the_time_ends_a_search_that_has_iterations_left():
    assert 0 < best_move(open_decision(), time=0.005, iterations=10**9).iterations < 10**9


@pytest.mark.parametrize("threads", [1, 3])
def test_a_flag_from_another_thread_ends_the_search(threads):
    stop = StopFlag()
    threading.Timer(0.02, stop.set).start()
    assert best_move(open_decision(), time=AN_HOUR, stop=stop, threads=threads).iterations > 0


def test_a_search_that_is_stopped_already_still_has_a_move():
    stop = StopFlag()
    stop.set()
    assert best_move(open_decision(), time=AN_HOUR, stop=stop).iterations == 1


def test_an_error_in_a_report_ends_every_thread():
    def fail(_):
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        best_move(open_decision(), time=AN_HOUR, threads=3, on_report=fail, report_interval=0.001)
    assert threading.active_count() <= before


def test_a_forced_move_returns_at_once():
    position = takenoko_table(turn={"actions": ["channel", "channel"]})
    advice = best_move(position, time=AN_HOUR)
    assert (str(advice.move), advice.iterations) == ("end", 8)


def test_a_forced_move_leaves_the_next_search_as_it_was():
    before = best_move(open_decision(), iterations=50, seed=1)
    best_move(takenoko_table(turn={"actions": ["channel", "channel"]}))
    assert untimed(best_move(open_decision(), iterations=50, seed=1)) == untimed(before)


def test_a_search_goes_on_when_its_memory_is_full():
    # The smallest tree holds 8,192 nodes.
    assert best_move(open_decision(), iterations=20_000, memory=2**20).iterations == 20_000


def test_moves_can_be_restricted_and_excluded():
    position = open_decision()
    best, second, third, *_ = (candidate.move for candidate in best_move(position, iterations=80, seed=1).candidates)
    restricted = best_move(position, iterations=30, only=[second, str(third)])
    assert {candidate.move for candidate in restricted.candidates} == {second, third}
    assert best not in {candidate.move for candidate in best_move(position, iterations=80, exclude=[best]).candidates}
    with pytest.raises(NiwashiError, match="every legal move is excluded"):
        best_move(position, only=[best], exclude=[best])
    with pytest.raises(IllegalMoveError):
        best_move(position, only=["panda 9,9"])


def test_a_position_with_no_move_to_advise_on_says_why():
    with pytest.raises(NoAdviceError, match="a roll or a draw comes next"):
        best_move(Position.start("takenoko"))
    with pytest.raises(NoAdviceError, match="the game is over"):
        best_move(random_game(TAKENOKO)[-1])
    with pytest.raises(NoAdviceError, match="hides that seat's own cards"):
        best_move(decisions(TAKENOKO)[0].view(2))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"time": 0}, "time"),
        ({"time": math.nan}, "time"),
        ({"time": "1s"}, "time"),
        ({"iterations": 0}, "iterations"),
        ({"iterations": 2.5}, "iterations"),
        ({"iterations": 10**30}, "iterations"),
        ({"threads": 10**6}, "threads"),
        ({"memory": 64}, "memory"),
        ({"report_interval": math.nan}, "report_interval"),
        ({"seed": "x"}, "seed"),
        ({"level": 11}, "level"),
        ({"level": 3, "iterations": 5}, "level"),
        ({"evaluator": "net"}, "evaluator"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(NiwashiError, match=cause):
        best_move(open_decision(), **arguments)


def test_a_record_must_be_read_into_a_position_first():
    with pytest.raises(NiwashiError, match=r"Position\.from_record, not str"):
        best_move("game: takenoko")


def test_two_moves_are_compared_on_equal_budgets_and_more_of_it_narrows_the_error():
    position = open_decision()
    candidates = best_move(position, iterations=400, seed=1).candidates
    best, worst = candidates[0].move, candidates[-1].move
    brief, long = (compare_moves(position, worst, best, iterations=count, seed=1) for count in (20, 600))
    assert (long.first.move, long.first.visits, long.second.visits) == (worst, 600, 600)
    assert 0 < long.win_probability_error < brief.win_probability_error
    assert long.second.win_probability - long.first.win_probability > 2 * long.win_probability_error


def test_the_estimate_of_a_finished_game_is_its_result():
    end = random_game(TAKENOKO)[-1]
    result = estimate(end)
    assert [seat for seat, share in enumerate(result.win_probabilities, 1) if share] == end.winners
    assert result.expected_points == pytest.approx(end.scores)


def test_a_seat_that_has_left_is_given_no_chance():
    position = decisions(TAKENOKO._replace(players=3))[0].resign(2)
    assert best_move(position, iterations=30).win_probabilities[1] == pytest.approx(0, abs=1e-9)


def test_loading_the_weights_is_not_taken_from_the_time_to_think(monkeypatch):
    clock = [time.monotonic() - AN_HOUR]
    load = decision.source_of

    def load_for_an_hour(*arguments):
        clock[0] += AN_HOUR
        return load(*arguments)

    monkeypatch.setattr(decision, "source_of", load_for_an_hour)
    monkeypatch.setattr(decision, "monotonic", lambda: clock[0])
    assert best_move(open_decision(TAKENOKO), time=AN_HOUR / 2, iterations=50, seed=1).iterations == 50
