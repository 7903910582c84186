"""Weather, actions, free moves and the end of the game."""

import pytest

from tests.engine.takenoko.tables import dealt, heights, moves, play, seen, table

ROLLING = {"phase": "awaiting_weather", "weather": None}
ALL_CHIPS = {"chips": {"watershed": 3, "enclosure": 3, "fertilizer": 3}}
BAMBOO = ("1,0 green 1", "0,1 yellow 1", "-1,0 pink 1")
PANDA_CARDS = ["panda-green"] * 4 + ["panda-yellow"] * 4
IDLE_TURN = ("weather wind", "channel", "channel", "end")


def after_roll(weather, *plots, **fields):
    return table(*plots, turn=ROLLING, **fields).play(f"weather {weather}")


def kinds(position):
    return {move.split()[0] for move in moves(position)}


def one_claim_short(players):
    me = {"claimed": PANDA_CARDS[: 10 - players], "eaten": {"green": 2}}
    return table(*BAMBOO, me=me, others=[{}] * (players - 1))


def test_the_weather_starts_in_round_two():
    second_seat = play(dealt(), "channel", "draw plot", "card ?", "end")
    assert second_seat.to_move == 2
    assert play(second_seat, "channel", "draw plot", "card ?", "end").is_chance


def test_a_turn_is_two_different_actions():
    position = play(after_roll("rain", *BAMBOO), "skip", "channel")
    assert kinds(position) == {"plots", "gardener", "panda", "draw", "irrigate"}
    assert moves(position.play("panda 1,0")) == {"end", "irrigate 0,1 1,0"}


def test_the_sun_offers_a_third_different_action():
    position = play(after_roll("sun", *BAMBOO), "panda 1,0", "gardener 1,0")
    assert kinds(position) == {"plots", "channel", "draw", "end"}
    assert kinds(position.play("channel")) == {"end", "irrigate"}


def test_the_wind_allows_the_same_action_twice():
    assert moves(play(after_roll("wind"), "channel", "channel")) == {"end"}


def test_rain_grows_an_irrigated_plot_below_full_height():
    position = after_roll("rain", "1,0 pink 4", "0,1 green 3", "1,1 green")
    assert moves(position) == {"rain 0,1", "skip"}
    assert heights(position.play("rain 0,1"))["0,1"] == 4


def test_rain_with_nothing_to_grow_is_still_skipped():
    assert moves(after_roll("rain")) == {"skip"}


def test_a_storm_moves_the_panda_to_any_other_cell_and_costs_no_action():
    position = after_roll("storm", *BAMBOO, panda="0,1")
    assert moves(position) == {"storm 0,0", "storm 1,0", "storm -1,0", "skip"}
    assert heights(position.play("storm -1,0"))["-1,0"] == 0
    assert "panda" in kinds(position.play("storm -1,0"))


def test_a_skipped_storm_feeds_nobody():
    assert heights(after_roll("storm", *BAMBOO, panda="0,1").play("skip"))["0,1"] == 1


def test_clouds_offer_the_chips_that_are_left():
    assert moves(after_roll("clouds", others=[{"chips": {"enclosure": 3}}])) == {"take watershed", "take fertilizer"}


@pytest.mark.parametrize("weather", ["clouds", "choice"])
def test_with_no_chip_left_another_weather_is_chosen(weather):
    assert moves(after_roll(weather, others=[ALL_CHIPS])) == {
        "choose sun",
        "choose rain",
        "choose wind",
        "choose storm",
    }


def test_a_chosen_weather_acts_like_a_rolled_one():
    assert after_roll("choice").play("choose clouds") == after_roll("clouds")


def test_free_moves_come_before_the_weathers_answer_but_not_inside_a_placement():
    position = after_roll("rain", *BAMBOO, me={"channels": 1, "eaten": {"green": 2}})
    assert {"irrigate", "claim"} <= kinds(position)
    assert kinds(play(position, "skip", "plots", "tiles green green green")) == {"place"}


def test_an_action_needs_something_to_take():
    position = table(*BAMBOO, me={"hidden": {"plot": 2}}, others=[{"channels": 20}])
    assert kinds(position) == {"plots", "gardener", "panda"}


def test_a_panda_card_spends_its_sections():
    position = table(*BAMBOO, me={"eaten": {"green": 3, "pink": 1}}).play("claim panda-green")
    assert seen(position)["players"][0]["eaten"] == {"green": 1, "yellow": 0, "pink": 1}
    assert position.breakdown[0] == {"plot": 0, "gardener": 0, "panda": 3, "emperor": 0}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_emperor_scores_at_once_and_gives_every_other_seat_one_turn(players):
    before = one_claim_short(players)
    position = before.play("claim panda-green")
    assert position.scores[0] == before.scores[0] + 3 + 2
    position = play(position, "channel", "channel", "end")
    for _ in range(players - 1):
        assert not position.is_over
        position = play(position, *IDLE_TURN)
    assert position.winners == [1]


def test_the_last_round_cuts_the_last_turns_short():
    holder = {"claimed": [*PANDA_CARDS, "panda-pink"]}
    position = table(*BAMBOO, others=[holder], turn={"seat": 2, "round": 100})
    assert play(position, "channel", "channel", "end").winners == [2]


def test_a_tie_goes_to_panda_points():
    grower = {"claimed": ["gardener-green-fertilizer"]}
    position = table(
        "1,0 green+fertilizer 1", me=grower, others=[{"claimed": ["panda-green"]}], turn={"seat": 2, "round": 100}
    )
    finished = play(position, "channel", "channel", "end")
    assert (finished.scores, finished.winners) == ([3, 3], [2])
