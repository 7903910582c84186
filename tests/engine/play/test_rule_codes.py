"""Every broken rule has a code, which apps may rely on."""

import pickle
import re
from pathlib import Path

import pytest

import niwashi.engine
from niwashi.engine import IllegalMoveError, Position, adjudicate, describe_game, list_games
from tests.cases import FAULTY_CASES

ENGINE = Path(niwashi.engine.__file__).parent
CASE_RULES = {
    "ALREADY_IMPROVED": ["second-improvement"],
    "CARD_NOT_HELD": ["no-card-of-that-deck-is-held", "no-copy-of-the-card-is-left"],
    "CARD_NOT_IN_DECK": ["card-dealt-twice"],
    "CHANNEL_NOT_BETWEEN_PLOTS": ["channel-along-the-pond", "channel-beside-one-plot"],
    "CHANNEL_NOT_CONNECTED": ["channel-from-a-watershed", "channel-off-the-network"],
    "CHIP_ON_BAMBOO": ["chip-on-bamboo"],
    "GAME_OVER": ["extra-turn-after-the-end"],
    "GOAL_NOT_MET": [
        *("enclosure-card-on-plain-plots", "grove-too-tall", "mirrored-rhombus", "pattern-with-a-dry-plot"),
        *("plain-card-on-an-improved-plot", "sections-already-spent", "unseen-card-is-not-met"),
    ],
    "HAND_FULL": ["sixth-card"],
    "PAWN_CROSSES_GAP": ["pawn-crosses-a-gap"],
    "PAWN_NOT_MOVED": ["pawn-stays-put"],
    "PILE_ORDER": ["returned-plots-come-too-soon"],
    "PLOT_DRY": ["rain-on-a-dry-plot"],
    "PLOT_NOT_ADJACENT": ["plot-touches-only-one-plot"],
    "PLOT_NOT_DRAWN": ["plot-was-not-drawn", "the-only-copy-of-a-plot-twice"],
    "REPEATED_ACTION": ["same-action-without-wind", "sun-repeats-an-action"],
    "ROW_ALREADY_TAKEN": ["gardens-row-taken-already"],
    "SIDE_FULL": ["gardens-side-is-full"],
    "TOO_FEW_ACTIONS": ["end-after-one-action"],
    "TOO_MANY_ACTIONS": ["third-action-without-sun"],
    "WEATHER_IN_ROUND_ONE": ["weather-in-round-one"],
}
CASES = {case.path.stem: case for case in FAULTY_CASES}


@pytest.mark.parametrize(("rule", "name"), [(rule, name) for rule, names in CASE_RULES.items() for name in names])
def test_an_illegal_line_gives_the_code_of_its_rule(rule, name):
    assert adjudicate(CASES[name].text).error.rule == rule
    assert rule in describe_game(CASES[name].game).rules


def test_a_malformed_line_breaks_the_notation():
    assert {adjudicate(case.text).error.rule for case in FAULTY_CASES if case.status == "malformed"} == {"NOTATION"}


@pytest.mark.parametrize("game", list_games(), ids=lambda game: game.name)
def test_an_illegal_move_keeps_its_code_in_another_process(game):
    with pytest.raises(IllegalMoveError) as raised:
        Position.start(game.name, 2).resign(1).resign(2)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.rule, str(copy)) == ("GAME_OVER", "the game is already over")


@pytest.mark.parametrize("game", list_games(), ids=lambda game: game.name)
def test_a_game_lists_no_code_that_nothing_gives(game):
    sources = [
        *ENGINE.glob("*.py"),
        *(path for room in ("play", "records", game.name) for path in ENGINE.glob(f"{room}/*.py")),
    ]
    assert {code for path in sources for code in re.findall(r"Rule\.([A-Z_]+)", path.read_text())} == set(game.rules)
