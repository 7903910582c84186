import pytest

from niwashi.engine import describe_game
from tests.engine.takenoko.tables import HAND, moves, table

CARDS = {card["name"]: card for card in describe_game("takenoko").cards()}
POINTS_BY_COLOUR = {
    "plot-{}-line": (2, 3, 4),
    "plot-{}-curve": (2, 3, 4),
    "plot-{}-triangle": (2, 3, 4),
    "plot-{}-rhombus": (3, 4, 5),
    "gardener-{}-plain": (5, 6, 7),
    "gardener-{}-watershed": (4, 5, 6),
    "gardener-{}-enclosure": (4, 5, 6),
    "gardener-{}-fertilizer": (3, 4, 5),
    "gardener-{}-grove": (8, 7, 6),
    "panda-{}": (3, 4, 5),
}
WATERED_RHOMBUS = ("0,1 1,0", "0,1 1,1", "1,0 1,1", "1,0 2,0")


def can_claim(card, *plots, **fields):
    return f"claim {card}" in moves(table(*plots, me={"hand": [*HAND, card]}, **fields))


def test_every_card_has_its_printed_points():
    expected = {"plot-green-yellow": 3, "plot-green-pink": 4, "plot-yellow-pink": 5, "panda-mixed": 6}
    for name, points in POINTS_BY_COLOUR.items():
        expected |= dict(zip(map(name.format, ("green", "yellow", "pink")), points, strict=True))
    assert {name: card["points"] for name, card in CARDS.items()} == expected


@pytest.mark.parametrize("deck", ["plot", "gardener", "panda"])
def test_each_deck_has_fifteen_cards(deck):
    assert sum(card["copies"] for card in CARDS.values() if card["deck"] == deck) == 15


def test_a_pattern_needs_every_plot_irrigated():
    triangle = ("1,0 pink 1", "0,1 pink 1", "1,1 pink")
    assert not can_claim("plot-pink-triangle", *triangle)
    assert can_claim("plot-pink-triangle", *triangle, channels=WATERED_RHOMBUS[:2])


def test_the_pond_has_no_colour():
    assert not can_claim("plot-pink-line", "1,0 pink 1", "-1,0 pink 1")


@pytest.mark.parametrize(
    ("greens", "yellows", "mirror", "is_met"),
    [
        (("1,0", "0,1"), ("1,1", "2,0"), False, True),
        (("1,0", "2,0"), ("1,1", "0,1"), False, False),
        (("1,0", "2,0"), ("1,1", "0,1"), True, True),
    ],
)
def test_a_two_colour_rhombus_is_mirrored_only_by_option(greens, yellows, mirror, is_met):
    plots = [f"{at} green" for at in greens] + [f"{at} yellow" for at in yellows]
    assert can_claim("plot-green-yellow", *plots, channels=WATERED_RHOMBUS, options={"mirror": mirror}) == is_met


@pytest.mark.parametrize(
    ("card", "plot", "is_met"),
    [
        ("gardener-pink-plain", "pink 4", True),
        ("gardener-pink-plain", "pink 3", False),
        ("gardener-pink-plain", "pink+watershed 4 chip", False),
        ("gardener-pink-watershed", "pink+watershed 4 chip", True),
        ("gardener-pink-watershed", "yellow+watershed 4", False),
    ],
)
def test_a_tall_bamboo_card_needs_its_colour_and_improvement(card, plot, is_met):
    assert can_claim(card, f"1,0 {plot}") == is_met


@pytest.mark.parametrize(("height", "is_met"), [(2, False), (3, True), (4, False)])
def test_a_grove_counts_plots_of_height_three_anywhere(height, is_met):
    assert can_claim("gardener-pink-grove", "1,0 pink+enclosure 3", f"-1,0 pink {height}") == is_met
