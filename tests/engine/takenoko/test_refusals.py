"""An illegal event is refused with the rule that it breaks."""

import itertools
import re

import pytest

from niwashi.engine import IllegalMoveError, adjudicate
from niwashi.engine.takenoko.names import CARD_NAMES, CHIP_NAMES, DECK_NAMES, TILE_NAMES, WEATHER_NAMES
from tests.cases import FAULTY_CASES, find_case
from tests.engine.takenoko.tables import dealt, play, table, whole_game

CASE_MESSAGES = {
    "illegal/card-dealt-twice": "its only copy has been dealt",
    "illegal/channel-along-the-pond": "the pond is no plot",
    "illegal/channel-beside-one-plot": "there is no plot on 1,0",
    "illegal/channel-from-a-watershed": "a watershed starts no network",
    "illegal/channel-off-the-network": "neither end of this side touches the pond or another channel",
    "illegal/chip-on-bamboo": "only on a plot with no bamboo",
    "illegal/enclosure-card-on-plain-plots": "with an enclosure, and the one of that height",
    "illegal/end-after-one-action": "only after two actions",
    "illegal/extra-turn-after-the-end": "over",
    "illegal/grove-too-tall": "too tall",
    "illegal/mirrored-rhombus": "not mirrored",
    "illegal/pattern-with-a-dry-plot": "-1,2 and 1,1 are not irrigated",
    "illegal/pawn-crosses-a-gap": "the panda can't cross the gap at 0,-1",
    "illegal/pawn-stays-put": "must move at least one cell",
    "illegal/plain-card-on-an-improved-plot": "has the improvement fertilizer",
    "illegal/plot-touches-only-one-plot": "touches only one plot",
    "illegal/plot-was-not-drawn": "no pink plot was drawn",
    "illegal/rain-on-a-dry-plot": "-1,2 is dry",
    "illegal/returned-plots-come-too-soon": "went under the pile",
    "illegal/same-action-without-wind": "only the wind",
    "illegal/second-improvement": "has an improvement already",
    "illegal/sections-already-spent": "has 0 green unspent",
    "illegal/sixth-card": "its hand is full",
    "illegal/sun-repeats-an-action": "all three actions must be different",
    "illegal/third-action-without-sun": "only the sun allows a third",
    "illegal/weather-in-round-one": "no weather in round 1",
    "views/no-card-of-that-deck-is-held": "holds no gardener card",
    "views/no-copy-of-the-card-is-left": "no copy is left",
    "views/the-only-copy-of-a-plot-twice": "no pink+enclosure plot can have been drawn",
    "views/unseen-card-is-not-met": "panda-pink is not met",
}
GARDEN = ("1,0 green 4", "0,1 green 1", "1,1 green")
NEAR = [f"{q},{r}" for q, r in itertools.product(range(-2, 3), repeat=2)]
SOME_OF_EVERY_KIND = [
    *("plots", "channel", "skip", "end", "card ?", "tiles ? ? ?", "tiles pink", "tiles pink pink pink+enclosure"),
    *(f"{verb} {at}" for verb in ("gardener", "panda", "rain", "storm", "improve enclosure") for at in NEAR),
    *(f"irrigate {one} {other}" for one in NEAR for other in ("1,0", "-1,1")),
    *(f"place {tile} {at}" for tile in TILE_NAMES[::3] for at in NEAR[::3]),
    *(f"{verb} {card}" for verb in ("claim", "card") for card in CARD_NAMES),
    *(f"{verb} {weather}" for verb in ("choose", "weather") for weather in WEATHER_NAMES),
    *(f"take {chip}" for chip in CHIP_NAMES),
    *(f"draw {deck}" for deck in DECK_NAMES),
]


def during(phase, **turn):
    return {"turn": {"phase": phase, **turn}}


def refusal(position, event):
    try:
        position.play(event)
    except IllegalMoveError as error:
        return str(error)
    return None


def test_every_illegal_case_has_its_message_here():
    assert {case.name for case in FAULTY_CASES if case.status == "illegal" and case.game == "takenoko"} == set(
        CASE_MESSAGES
    )


@pytest.mark.parametrize(("name", "message"), CASE_MESSAGES.items())
def test_an_illegal_case_names_its_rule(name, message):
    assert message in adjudicate(find_case(name).text).error.message


@pytest.mark.parametrize(
    ("fields", "event", "message", "rule"),
    [
        ({}, "panda 1,1", "none leads from 0,0 to 1,1", "PAWN_NOT_STRAIGHT"),
        ({}, "gardener 2,0", "there is no plot there", "NO_PLOT_THERE"),
        ({}, "irrigate 0,1 1,0", "holds no channel", "NO_CHANNEL_HELD"),
        ({"me": {"channels": 1}}, "irrigate 1,0 -1,0", "-1,0 doesn't touch 1,0", "CHANNEL_NOT_BETWEEN_PLOTS"),
        (
            {"me": {"channels": 1}, "channels": ["0,1 1,0"]},
            "irrigate 0,1 1,0",
            "a channel between 0,1 and 1,0 already",
            "SIDE_HAS_CHANNEL",
        ),
        ({}, "improve watershed 1,1", "holds no watershed chip", "NO_CHIP_HELD"),
        ({}, "claim plot-pink-line", "doesn't hold plot-pink-line", "CARD_NOT_HELD"),
        ({}, "claim plot-green-line", "no such pattern", "GOAL_NOT_MET"),
        ({}, "skip", 'a turn ends with "end"', "WRONG_PHASE"),
        ({}, "card ?", "no card is due", "CHANCE_NOT_DUE"),
        ({"others": [{"channels": 20}]}, "channel", "no channel is left", "NO_CHANNEL_LEFT"),
        (during("raining", weather="rain"), "channel", "must first answer the rain", "WEATHER_NOT_ANSWERED"),
        (during("raining", weather="rain"), "rain 1,0", "full height", "BAMBOO_FULL_GROWN"),
        (during("storming", weather="storm"), "storm 0,0", "moves it to another cell", "PAWN_NOT_MOVED"),
        (during("choosing_weather", weather="choice"), "choose choice", "storm or clouds", "WEATHER_NOT_CHOOSABLE"),
        (during("placing"), "claim gardener-green-plain", "no free move", "PLOT_NOT_PLACED"),
        (during("placing"), "place pink 0,0", "the pond lies there", "CELL_OCCUPIED"),
        (during("awaiting_weather", weather=None), "claim gardener-green-plain", "first roll the die", "CHANCE_DUE"),
        (during("awaiting_tiles"), "tiles pink pink", "takes 3 of the 24", "WRONG_DRAW_SIZE"),
        (during("awaiting_tiles"), "tiles pink+enclosure pink+enclosure pink", "the box has 1", "PLOT_NOT_IN_PILE"),
        (during("awaiting_card", deck="plot"), "card panda-pink", "gets a plot card here", "WRONG_DECK"),
    ],
)
def test_a_refusal_names_its_rule(fields, event, message, rule):
    with pytest.raises(IllegalMoveError, match=re.escape(message)) as raised:
        table(*GARDEN, **fields).play(event)
    assert raised.value.rule == rule


def test_a_channel_between_distant_cells_is_illegal_not_malformed():
    assert adjudicate(play(dealt(), "channel").to_record() + "1 irrigate 1,0 5,5\n").status == "illegal"


@pytest.mark.parametrize("seed", range(2))
def test_a_seat_is_refused_in_the_same_words_whatever_the_others_hold(seed):
    for position in whole_game(seed)[::23]:
        if position.to_move:
            view = position.view(position.to_move)
            assert [refusal(position, e) for e in SOME_OF_EVERY_KIND] == [refusal(view, e) for e in SOME_OF_EVERY_KIND]
