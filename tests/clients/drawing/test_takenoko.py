from xml.etree import ElementTree

import pytest

from niwashi.clients.drawing import draw_svg, draw_text
from tests.engine.takenoko.tables import dealt, play, table, whole_game

GARDEN = table(
    "1,0 green+enclosure 2",
    "0,1 yellow 4",
    "1,1 pink",
    "1,-1 pink 0",
    channels=["0,1 1,0"],
    gardener="1,0",
    panda="0,1",
)
GARDEN_TEXT = """
      _.-' '-._
     |  1,-1   |
     | pink 0  |
     |         |
 _.-' '-._ _.-' '-._
|   0,0   |   1,0   |
|~ pond ~ | green 2 |
|         |  enc G  |
 '-._ _.-' #### _.-' '-._
     |   0,1   |   1,1   |
     |yellow 4 | (pink)  |
     |    P    |         |
      '-._ _.-' '-._ _.-'
"""


def test_the_garden_in_a_terminal():
    assert GARDEN_TEXT in draw_text(GARDEN, 1)


def test_the_svg_names_each_plot_for_a_screen_reader():
    titles = set(ElementTree.fromstring(draw_svg(GARDEN, 1)).itertext())
    assert {"1,0: green+enclosure, height 2", "1,1: pink, not irrigated", "panda", "gardener"} <= titles


@pytest.mark.parametrize("draw", [draw_text, draw_svg])
def test_a_drawing_shows_only_its_viewers_secrets(draw):
    position = play(dealt(), "plots", "tiles green green pink+enclosure")
    for secret in ("plot-green-line", "pink+enclosure"):
        assert secret in draw(position, 1)
        assert secret not in draw(position, 2)
        assert secret not in draw(position, None)


def test_every_phase_has_a_caption():
    captions = {draw_text(position, 1).splitlines()[1] for position in whole_game(1)[:250]}
    for words in (
        "actions left",
        "to place",
        "the rain",
        "the storm",
        "a chip",
        "to choose",
        "card for",
        "weather for",
    ):
        assert any(words in caption for caption in captions)
