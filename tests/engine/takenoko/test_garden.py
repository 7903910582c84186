"""Plots, water, bamboo and the pawns."""

import pytest

from tests.engine.takenoko.tables import dealt, heights, moves, play, seen, table

PLACING = {"drawn": [{"colour": "pink"}, {"colour": "pink", "improvement": "watershed"}, {"colour": "pink"}]}
CORNER = ("1,0 green 1", "0,1 green 1", "1,1 green")


def test_a_plot_goes_beside_the_pond_or_two_plots():
    sites = {move.split()[2] for move in moves(table(*CORNER[:2], turn=PLACING))}
    assert sites == {"1,-1", "0,-1", "-1,0", "-1,1", "1,1"}


def test_two_equal_drawn_plots_are_one_move():
    assert len(table(turn=PLACING).legal_moves()) == 2 * 6


@pytest.mark.parametrize(
    ("move", "height"), [("place pink 1,-1", 1), ("place pink 1,1", 0), ("place pink+watershed 1,1", 1)]
)
def test_a_new_plot_grows_if_it_is_irrigated(move, height):
    assert heights(table(*CORNER[:2], turn=PLACING).play(move))[move.split()[2]] == height


def test_fertilizer_doubles_even_the_first_growth():
    position = play(dealt(), "plots", "tiles green green pink+fertilizer", "place pink+fertilizer 1,0")
    assert heights(position) == {"1,0": 2}


def test_bamboo_stops_at_height_four():
    assert heights(table("1,0 pink+fertilizer 3").play("gardener 1,0")) == {"1,0": 4}


def test_channels_spread_from_a_corner_of_the_pond():
    position = table(*CORNER, me={"channels": 3})
    assert moves(position, "irrigate") == {"irrigate 0,1 1,0"}
    assert moves(position.play("irrigate 0,1 1,0"), "irrigate") == {"irrigate 0,1 1,1", "irrigate 1,0 1,1"}


def test_a_plot_grows_only_when_first_irrigated():
    position = play(table(*CORNER, me={"channels": 3}), "irrigate 0,1 1,0", "irrigate 0,1 1,1", "irrigate 1,0 1,1")
    assert heights(position) == {"1,0": 1, "0,1": 1, "1,1": 1}


@pytest.mark.parametrize(("at", "height"), [("1,1", 1), ("1,0", 0)])
def test_a_watershed_chip_grows_only_a_plot_that_was_dry(at, height):
    position = table("1,0 green 0", *CORNER[1:], me={"chips": {"watershed": 1}})
    assert heights(position.play(f"improve watershed {at}"))[at] == height


def test_a_chip_needs_a_bare_plain_plot():
    position = table("1,0 green 0", "0,1 green 1", "-1,0 pink+fertilizer 0", me={"chips": {"enclosure": 1}})
    assert moves(position, "improve") == {"improve enclosure 1,0"}


def test_the_gardener_grows_irrigated_neighbours_of_his_plots_colour():
    position = table(*CORNER, "1,-1 yellow 1", "-1,1 green 1").play("gardener 1,0")
    assert heights(position) == {"1,0": 2, "0,1": 2, "1,1": 0, "1,-1": 1, "-1,1": 1}


def test_the_gardener_on_a_dry_plot_still_grows_its_neighbours():
    assert heights(table(*CORNER, gardener="1,0").play("gardener 1,1")) == {"1,0": 2, "0,1": 2, "1,1": 0}


@pytest.mark.parametrize("pawn", ["gardener", "panda"])
def test_nothing_happens_on_the_pond(pawn):
    position = table(*CORNER, **{pawn: "1,0"})
    assert [effect["kind"] for effect in position.effects(f"{pawn} 0,0")] == [f"{pawn}_moved"]


def test_pawns_cross_the_pond_and_share_cells_but_cross_no_gap():
    position = table("1,0 green 1", "-1,0 green 1", "0,1 green 1", "0,-1 pink 1", gardener="-1,0", panda="1,0")
    assert moves(position, "panda") == {"panda 0,0", "panda -1,0", "panda 0,1"}


@pytest.mark.parametrize(("plot", "height", "eaten"), [("pink 2", 1, 1), ("pink 0", 0, 0), ("pink+enclosure 2", 2, 0)])
def test_the_panda_eats_one_section_outside_an_enclosure(plot, height, eaten):
    position = table(f"1,0 {plot}").play("panda 1,0")
    assert (heights(position)["1,0"], seen(position)["players"][0]["eaten"]["pink"]) == (height, eaten)
