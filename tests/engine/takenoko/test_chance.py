"""The odds of chance events, the dealer, and what a view knows of the pile."""

import random
from collections import Counter

import pytest

from niwashi.engine import Dealer, IllegalMoveError, Move, Position
from niwashi.engine.position import timeline_of
from tests.engine.takenoko.tables import dealt, moves, play, seen, whole_game

# Nine draws that empty the shuffled pile. The first plot of each is placed, and seats 1 and 2 take turns.
FIRST_DRAWS = (
    "green pink+watershed pink+enclosure",
    "green yellow+watershed yellow+enclosure",
    "green pink+fertilizer yellow+fertilizer",
    "green green+watershed green+watershed",
    "green green+enclosure green+enclosure",
    "green green+fertilizer pink",
    "yellow pink pink",
    "yellow pink yellow",
    "yellow yellow yellow",
)
TENTH_DRAW = "pink+watershed pink+enclosure yellow+watershed"


def take_turn(position, tiles):
    position = play(position, *["weather wind"] * position.is_chance, "plots", f"tiles {tiles}")
    return play(position, min(moves(position, f"place {tiles.split()[0]} ")), "channel", "end")


def after_draws(*draws):
    position = dealt()
    for tiles in draws:
        position = take_turn(position, tiles)
    return position


def next_draws(position):
    outcomes = play(position, "weather wind", "plots").chance_outcomes()
    return {str(outcome).removeprefix("tiles "): probability for outcome, probability in outcomes.items()}


def outcomes_by_stream(seed, chooser_seed):
    """What the dealer gives in a game whose moves are random."""
    streams, dealer = {}, Dealer(seed)
    position = Position.start("takenoko", 2, {"max-rounds": 12})
    while not position.is_over:
        if position.is_chance:
            move = position.dealt_outcome(dealer)
            stream = str(move).split("-")[0] if str(move).startswith("card") else str(move).split()[0]
            streams.setdefault(stream, []).append(str(move))
        else:
            legal = position.legal_moves()
            move = legal[Dealer(chooser_seed).roll("move", len(position.history), len(legal))]
        position = position.play(move)
    return streams


def test_the_first_draw_follows_the_box():
    odds = {str(outcome): chance for outcome, chance in dealt().play("plots").chance_outcomes().items()}
    assert odds["tiles green green green"] == pytest.approx(6 * 5 * 4 / (27 * 26 * 25))
    assert "tiles green+fertilizer green+fertilizer pink" not in odds


def test_the_green_plots_option_changes_the_box():
    assert (
        play(dealt(**{"green-plots": "5-2-2-2"}), "plots", "tiles green+fertilizer green+fertilizer pink").to_move == 1
    )


def test_a_card_in_a_hidden_hand_may_still_be_drawn_but_a_seen_one_may_not():
    odds = {str(outcome): chance for outcome, chance in dealt().play("draw panda").chance_outcomes().items()}
    assert odds["card panda-green"] == pytest.approx(4 / 14)
    assert "card plot-green-line" not in map(str, dealt().play("draw plot").chance_outcomes())


def test_returned_plots_come_back_in_their_turn_and_either_order():
    assert next_draws(after_draws(*FIRST_DRAWS)) == {
        "yellow+watershed pink+watershed pink+enclosure": 0.5,
        "yellow+enclosure pink+watershed pink+enclosure": 0.5,
    }


def test_the_other_half_of_a_split_pair_comes_next():
    position = after_draws(*FIRST_DRAWS, TENTH_DRAW)
    assert next_draws(position) == {"yellow+enclosure yellow+fertilizer pink+fertilizer": 1}
    with pytest.raises(IllegalMoveError, match="not on top of the pile"):
        take_turn(position, "yellow+watershed yellow+fertilizer pink+fertilizer")


def test_a_view_remembers_only_what_its_own_seat_put_back():
    position = after_draws(*FIRST_DRAWS)
    assert [group["draw"] for group in seen(position, 1)["returned"]] == [1, 3, 5, 7, 9]
    assert seen(position, None)["returned"] == []
    assert all({"pink+watershed", "pink+enclosure"} <= set(draw.split()) for draw in next_draws(position.view(1)))


def test_a_seat_that_splits_its_own_pair_knows_what_is_left():
    view = take_turn(after_draws(*FIRST_DRAWS), TENTH_DRAW).view(2)
    assert seen(view, 2)["returned"][0] == {
        "draw": 2,
        "seat": 2,
        "tiles": [{"colour": "yellow", "improvement": "enclosure"}],
    }


def test_sampled_worlds_keep_remembered_plots_in_their_place():
    view = after_draws(*FIRST_DRAWS, TENTH_DRAW).view(1)
    for seed in range(20):
        (draw,) = next_draws(view.sample_world(seed))
        assert {"yellow+fertilizer", "pink+fertilizer"} <= set(draw.split())


@pytest.mark.parametrize("seed", range(3))
def test_sampled_draws_follow_the_stated_odds(seed):
    drawing = [each for each in whole_game(seed) if each.is_chance and seen(each)["turn"]["phase"] == "awaiting_tiles"]
    for position in drawing[9::3]:
        view = position.view(1)
        odds, state = view.chance_outcomes(), timeline_of(view).state
        sampled = Counter(Move("takenoko", state.sample_chance(index)) for index in range(2000))
        assert sum(odds.values()) == pytest.approx(1)
        assert set(sampled) <= set(odds)
        assert all(abs(sampled[outcome] / 2000 - chance) < 0.05 for outcome, chance in odds.items())


def test_no_choice_shifts_what_the_dealer_gives_later():
    one, other = outcomes_by_stream(7, chooser_seed=1), outcomes_by_stream(7, chooser_seed=2)
    assert one != other
    assert one["weather"] == other["weather"]
    for stream in ("card plot", "card gardener", "card panda", "tiles"):
        shared = min(len(one[stream]), len(other[stream]), 9)
        assert one[stream][:shared] == other[stream][:shared]


def test_a_new_dealer_can_go_on_with_any_view():
    for position in whole_game(5):
        if position.is_chance and seen(position)["turn"]["phase"] != "awaiting_weather":
            view = position.view(2)
            assert view.dealt_outcome(Dealer(99)) in view.chance_outcomes()


@pytest.mark.parametrize("seed", range(4))
def test_a_record_that_hides_any_of_its_draws_stays_legal_and_sound(seed):
    hider, position = random.Random(seed), Position.start("takenoko", 2 + seed % 3)
    for _, move in whole_game(seed, position.players)[-1].history:
        kind, *parts = str(move).split()
        if kind == "tiles":
            assert move in position.chance_outcomes()
            assert timeline_of(position.sample_world(seed)).state.find_fault() is None
        is_hidden = kind in ("card", "tiles") and hider.random() < 0.5
        position = position.play(" ".join([kind, *"?" * len(parts)]) if is_hidden else move)
    assert position.is_over
