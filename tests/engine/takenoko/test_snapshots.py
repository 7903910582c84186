"""Snapshots built by hand: what is derived, and what is refused."""

import random

import pytest

from niwashi.engine import Position, SnapshotError
from niwashi.engine.position import timeline_of
from tests.engine.takenoko.tables import HAND, dealt, play, seen, snapshot, table, whole_game

GREEN, ENCLOSED = {"colour": "green"}, {"colour": "pink", "improvement": "enclosure"}
CORNER = ("1,0 green 1", "0,1 green 1", "1,1 green")
BAMBOO = ("1,0 green 1", "0,1 yellow 1", "-1,0 pink 1")
RING = ("1,0", "0,1", "-1,1", "-1,0", "0,-1", "1,-1")
NINE_CLAIMS = {"claimed": ["panda-green"] * 4 + ["panda-yellow"] * 4 + ["panda-pink"]}
NO_WEATHER = {"weather": None}

REFUSED = [
    ("players", snapshot(others=[])),
    ("players", snapshot(players=2)),
    ("options.green_plots", snapshot(options={"green_plots": "7-2-2-0"})),
    ("plots[0].cell", snapshot("0,0 green")),
    ("plots[1].cell", snapshot("1,0 green", "1,0 pink")),
    ("plots[1].cell", snapshot("1,0 green", "2,0 green")),
    ("plots[1].cell", snapshot("1,0 green", "2,0 green", "2,-1 green")),
    ("plots[4].colour", snapshot(*(f"{at} pink" for at in RING[:5]))),
    ("plots[1].improvement", snapshot("1,0 pink+watershed", "0,1 pink+watershed")),
    ("plots[0].improvement", snapshot("1,0 pink 0 chip")),
    ("plots[3].chip", snapshot(*(f"{at} green+watershed 0 chip" for at in RING[:4]))),
    ("plots[0].height", snapshot("1,0 green 5")),
    ("plots[2].height", snapshot(*CORNER[:2], "1,1 green 1")),
    ("plots[0].height", snapshot("1,0 green+enclosure 0")),
    ("channels[0]", snapshot(*CORNER, channels=["0,0 1,0"])),
    ("channels[0]", snapshot(*BAMBOO, channels=["-1,0 1,0"])),
    ("channels[0]", snapshot(*CORNER, channels=["1,0 1,1"])),
    ("channels[1]", snapshot(*CORNER, channels=["0,1 1,0", "1,0 0,1"])),
    ("panda", snapshot(panda="1,0")),
    ("players[0].hand", snapshot(me={"hand": HAND[:2]})),
    ("players[0].hand", snapshot(me={"hand": HAND * 2})),
    ("players[0].hand[3]", snapshot(me={"hand": [*HAND, "panda-blue"]})),
    ("players[0].hidden", snapshot(me={"hidden": {"plot": 3}})),
    ("players[1].hand[0]", snapshot(others=[{"hand": HAND}])),
    ("players[1].hidden.panda", snapshot(others=[{"hidden": {"plot": 2, "gardener": 1}}])),
    ("players[1].claimed[0]", snapshot(*CORNER, others=[{"claimed": ["plot-green-triangle"]}])),
    ("players[1].claimed[0]", snapshot(*CORNER, others=[{"claimed": ["gardener-green-grove"]}])),
    ("players[0].eaten.pink", snapshot(*CORNER, me={"eaten": {"pink": 1}})),
    ("players[1].chips.enclosure", snapshot(me={"chips": {"enclosure": 2}}, others=[{"chips": {"enclosure": 2}}])),
    ("players[0].channels", snapshot(*CORNER, channels=["0,1 1,0"], me={"channels": 20})),
    ("emperor", snapshot(emperor=1)),
    ("turn.seat", snapshot(turn={"seat": 3})),
    ("turn.seat", snapshot(*BAMBOO, me=NINE_CLAIMS, turn={"phase": "awaiting_weather"} | NO_WEATHER)),
    ("turn.round", snapshot(turn={"round": 1})),
    ("turn.round", snapshot(*CORNER, turn={"round": 1} | NO_WEATHER)),
    ("turn.round", snapshot(*CORNER, me={"eaten": {"green": 40}})),
    ("turn.round", snapshot(options={"max_rounds": 19})),
    ("turn.weather", snapshot(turn=NO_WEATHER)),
    ("turn.weather", snapshot(turn={"weather": "choice"})),
    ("turn.weather", snapshot(turn={"phase": "raining"})),
    ("turn.phase", snapshot(turn={"phase": "choosing_weather", "weather": "clouds"})),
    ("turn.phase", snapshot(turn={"phase": "finished"} | NO_WEATHER)),
    ("turn.phase", snapshot(me={"hidden": {"plot": 2}}, turn={"phase": "awaiting_card", "deck": "plot"})),
    ("turn.deck", snapshot(turn={"phase": "awaiting_card"})),
    ("turn.actions", snapshot(turn={"actions": ["channel", "draw"], "phase": "placing"})),
    ("turn.actions", snapshot(turn={"actions": ["channel", "channel"], "weather": "sun"})),
    ("turn.actions", snapshot(turn={"actions": ["channel"], "phase": "raining", "weather": "rain"})),
    ("turn.actions", snapshot(turn={"actions": ["panda"]})),
    ("turn.drawn", snapshot(turn={"drawn": [GREEN]})),
    ("turn.drawn", snapshot(turn={"drawn": [GREEN] * 3, "phase": "acting"})),
    ("turn.drawn[1]", snapshot(turn={"drawn": [ENCLOSED, ENCLOSED, GREEN]})),
    ("returned[0].draw", snapshot(returned=[{"draw": 1, "seat": 1, "tiles": [GREEN] * 2}])),
    ("returned[0].tiles", snapshot(*CORNER, returned=[{"draw": 1, "seat": 1, "tiles": [GREEN]}])),
    ("returned[0].tiles", snapshot(*CORNER, returned=[{"draw": 1, "seat": 1, "tiles": [ENCLOSED] * 2}])),
]


@pytest.mark.parametrize(("field", "wrong"), REFUSED, ids=[field for field, _ in REFUSED])
def test_what_no_game_could_reach_is_refused_at_its_field(field, wrong):
    with pytest.raises(SnapshotError) as caught:
        Position.from_snapshot(wrong)
    assert caught.value.field == f"takenoko.{field}"


def test_the_least_snapshot_is_the_position_after_the_deal():
    assert Position.from_snapshot({"takenoko": {"players": [{"hand": HAND}, {}], "turn": {"seat": 1}}}) == dealt()


def test_drawn_plots_imply_the_phase_and_the_action():
    position = table(turn={"drawn": [ENCLOSED, GREEN, GREEN], "round": None} | NO_WEATHER)
    assert position == play(dealt(), "plots", "tiles green green pink+enclosure")


def test_irrigation_scores_and_supplies_are_derived():
    me = {"claimed": ["plot-green-triangle"], "channels": 1, "chips": {"enclosure": 1}, "score": 99}
    derived = seen(table(*CORNER, channels=["1,0 1,1", "0,1 1,0"], me=me))
    assert all(plot["irrigated"] for plot in derived["plots"])
    assert derived["players"][0]["score"] == 2
    assert derived["supply"] == {
        "plots": 24,
        "channels": 17,
        "chips": {"watershed": 3, "enclosure": 2, "fertilizer": 3},
        "cards": {"plot": 12, "gardener": 13, "panda": 13},
    }


def test_a_missing_round_is_the_earliest_that_the_table_allows():
    assert seen(table(*CORNER, me={"channels": 4}, turn={"round": None}))["turn"]["round"] == 3


@pytest.mark.parametrize(("seat", "emperor"), [(1, 2), (2, 1), (3, 1)])
def test_of_two_seats_with_enough_claims_the_emperor_is_the_one_that_played_first(seat, emperor):
    first = {"claimed": ["panda-green"] * 4 + ["panda-yellow"] * 4}
    second = {"claimed": ["panda-pink"] * 3 + ["panda-mixed"] * 3 + ["gardener-pink-plain", "gardener-yellow-plain"]}
    third = {"hidden": {"plot": 1, "gardener": 1, "panda": 1}}
    me = first | {"hand": HAND[:2]}
    assert seen(table(*BAMBOO, me=me, others=[second, third], turn={"seat": seat}))["emperor"] == emperor


@pytest.mark.parametrize("seed", range(3))
def test_a_shuffled_snapshot_without_derived_fields_plays_on_like_the_view(seed):
    shuffler = random.Random(seed)
    for position in whole_game(seed, players=2 + seed)[::11]:
        view = position.view(1)
        given = {
            name: seen(view)[name] for name in ("players", "turn", "plots", "channels", "gardener", "panda", "returned")
        }
        shuffler.shuffle(given["plots"])
        shuffler.shuffle(given["channels"])
        restored = Position.from_snapshot({"takenoko": given})
        assert (restored, restored.legal_moves(), restored.scores) == (view, view.legal_moves(), view.scores)
        assert restored.chance_outcomes() == view.chance_outcomes()
        assert timeline_of(restored).state.turn_number == timeline_of(view).state.turn_number
        assert timeline_of(restored).state.random_playouts(1, seed, checked=True) > 0 or view.is_over
