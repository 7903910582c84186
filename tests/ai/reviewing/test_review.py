from itertools import islice

import pytest

from niwashi.ai import review
from niwashi.engine import Dealer, NiwashiError, Position
from niwashi.engine.play.steps import rewound
from tests.ai.explaining.plans import endings
from tests.ai.reviewing.games import ending_in_a_blunder, played_by_best, thrown_at_the_last_choice
from tests.cases import find_case

SHORT_GAMES = {"takenoko": Position.start("takenoko", 2, {"max-rounds": 10}), "gardens": Position.start("gardens", 2)}
each_game = pytest.mark.parametrize("opening", SHORT_GAMES.values(), ids=SHORT_GAMES)


def start_of(name, events):
    return rewound(Position.from_record(find_case(f"games/{name}").text), events)


def judgements(findings, seat=None):
    return [step.judgement for step in findings.steps if step.judgement and seat in (None, step.seat)]


@each_game
@pytest.mark.heavy
def test_the_moves_of_best_are_rarely_marked(opening):
    judged = judgements(review(played_by_best(opening, seed=1, iterations=300), iterations=100, seed=2))
    assert len(judged) > 30
    assert sum(judgement.mark is not None for judgement in judged) <= len(judged) / 20


@each_game
@pytest.mark.heavy
def test_throwing_away_a_won_game_is_very_bad_and_the_winning_move_is_named(opening):
    game, index, winning = thrown_at_the_last_choice(opening)
    last = review(game, seats=[game.history[index][0]], iterations=30, seed=1).steps[index].judgement
    assert (last.mark, last.loss) == ("very bad", pytest.approx(1))
    assert last.best_move in winning


@each_game
@pytest.mark.heavy
def test_blunders_planted_in_good_play_are_marked(opening):
    games = filter(None, (ending_in_a_blunder(opening, seed, least_loss=0.25, iterations=60) for seed in range(50)))
    first, second = islice(games, 2)
    for game in (first, second):
        assert review(game, seats=[game.history[-1][0]], iterations=100, seed=1).steps[-1].judgement.mark


@pytest.mark.heavy
def test_a_mark_is_given_only_for_a_loss_beyond_its_noise():
    judged = judgements(review(start_of("takenoko-2p-01", 200), iterations=30, seed=1))
    marked = [judgement for judgement in judged if judgement.mark]
    assert marked
    assert all(judgement.loss - 2 * judgement.loss_error >= 0.04 for judgement in marked)
    assert any(judgement.loss > 0.04 and not judgement.mark for judgement in judged)


def test_a_seat_is_judged_alike_from_the_full_record_and_from_its_own_view():
    game = start_of("takenoko-3p-04", 80)
    full, own = (review(position, iterations=20, seed=5) for position in (game, game.view(2)))
    assert judgements(own) == judgements(full, seat=2) != []
    assert [seat.is_judged for seat in own.seats] == [False, True, False]


def test_a_seat_whose_cards_the_record_hides_cannot_be_judged():
    with pytest.raises(NiwashiError, match="hides what seat 1 knew"):
        review(start_of("takenoko-3p-04", 30).view(2), seats=[1])


def test_a_decision_is_judged_without_what_came_after_it():
    early, late = (review(start_of("takenoko-2p-01", events), iterations=20, seed=5) for events in (30, 60))
    assert early.steps == late.steps[:30]


@pytest.mark.parametrize("name", ["takenoko-2p-01", "gardens-3p-14"])
def test_every_chance_outcome_gets_its_luck_and_one_seats_gain_is_the_others_loss(name):
    findings = review(start_of(name, 40), iterations=2, seed=1)
    lucks = [step.luck for step in findings.steps if step.seat is None]
    assert all(sum(luck.win_probabilities) == pytest.approx(0, abs=1e-5) for luck in lucks)
    assert any(abs(luck.win_probabilities[0]) > 1e-4 for luck in lucks)
    assert findings.seats[1].luck == pytest.approx(sum(luck.win_probabilities[1] for luck in lucks))


def test_the_luck_of_a_roll_averages_to_nothing_over_its_faces():
    game = start_of("takenoko-2p-01", 60)
    roll = next(index for index, (_, event) in enumerate(game.history) if str(event).startswith("weather"))
    before = rewound(game, roll)
    lucks = [
        review(before.play(face), iterations=1, seed=1).steps[-1].luck.win_probabilities[0]
        for face in before.chance_outcomes()
    ]
    assert min(lucks) < 0 < max(lucks)
    assert sum(lucks) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("evaluator", [None, "handmade"])
@pytest.mark.parametrize(
    ("name", "kinds"),
    [("takenoko-3p-09", ["card", "weather", "tiles"]), ("gardens-2p-11", ["display A", "display B", "display C"])],
)
def test_every_kind_of_chance_event_brings_luck(name, kinds, evaluator):
    steps = review(start_of(name, 60), iterations=1, evaluator=evaluator).steps
    for kind in kinds:
        lucks = [step.luck.points for step in steps if step.luck and str(step.event).startswith(kind)]
        assert sum(max(map(abs, luck)) > 1e-4 for luck in lucks) > len(lucks) / 2, kind


def test_drawing_the_plot_that_completes_a_card_is_lucky_and_missing_it_is_not():
    deal = ["plot-green-triangle", "gardener-pink-plain", "panda-pink", "plot-pink-line", "gardener-pink-grove"]
    record = f"""game: takenoko
        players: 2
        max-rounds: 2
        {"".join(f"* card {card}{chr(10)}" for card in [*deal, "panda-pink"])}
        1 plots\n* tiles green green green\n1 place green 1,0\n1 channel\n1 end
        2 plots\n* tiles green yellow yellow\n2 place green 0,1\n2 channel\n2 end
        * weather sun\n1 channel\n1 plots
    """
    before = Position.from_record(record)
    hit, miss = (
        review(before.play(f"tiles {tiles}"), iterations=1).steps[-1].luck.win_probabilities[0]
        for tiles in ("green+watershed pink pink", "yellow pink pink")
    )
    assert miss < 0 < hit


@pytest.mark.heavy
def test_by_default_a_record_gets_one_review():
    game = start_of("takenoko-2p-01", 8)
    assert review(game) == review(game) != review(game, seed=1)


def test_the_curve_ends_at_the_result_and_a_departed_seats_moves_are_not_its_own():
    game = start_of("gardens-3p-14", 4).resign(2)
    game = game.play(game.legal_moves()[0]).forfeit(3, "time")
    findings = review(game, iterations=5)
    assert findings.steps[-1].win_probabilities == (1, 0, 0)
    assert [seat.decisions for seat in findings.seats] == [1, 0, 0]


def test_a_player_alone_is_marked_by_points():
    findings = review(Position.from_record(find_case("games/gardens-1p-10").text), iterations=30, seed=1)
    marked = [judgement for judgement in judgements(findings) if judgement.mark]
    assert marked
    assert all(judgement.points_loss >= 1 and judgement.loss == 0 for judgement in marked)


def test_progress_counts_every_step():
    progress = []
    review(start_of("takenoko-2p-01", 12), time=0.01, on_progress=lambda *counts: progress.append(counts))
    assert progress == [(done, 12) for done in range(1, 13)]


@pytest.mark.parametrize(
    "arguments",
    [
        {"time": 0},
        {"time": float("nan")},
        {"time": "1s"},
        {"iterations": 0},
        {"iterations": 1.5},
        {"time": 1, "iterations": 1},
        {"seats": [3]},
    ],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(NiwashiError):
        review(start_of("takenoko-2p-01", 6), **arguments)


def test_a_snapshot_is_refused():
    snapshot = Position.start("takenoko").deal(Dealer(1)).snapshot(1)
    with pytest.raises(NiwashiError, match="give a record"):
        review(Position.from_snapshot(snapshot))


@each_game
def test_the_better_move_comes_with_its_plan_and_what_the_played_one_missed(opening):
    game, index, _ = thrown_at_the_last_choice(opening)
    seat = game.history[index][0]
    last = review(game, seats=[seat], iterations=30).steps[index].judgement
    assert [end.winners for end, _ in endings(rewound(game, index), last.turn) if end.is_over] in ([], [[seat]])
    assert last.turn.moves[0] == last.best_move
    assert last.reasons
    assert last.played_reasons[-1].kind in ("misses", "costs", "rated_lower", "solved")
    assert {each.move for each in last.played_reasons} <= {None, last.best_move}
