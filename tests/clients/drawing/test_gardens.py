from xml.etree import ElementTree

from niwashi.clients.drawing import draw_svg, draw_text
from tests.engine.gardens.tables import played_until, random_decks, solo, turned_up


def test_the_text_shows_each_card_in_its_column_with_the_visitor_and_the_pathways():
    lines = draw_text(solo(A="path-n left, tree1+bench right"), 1).splitlines()
    top = next(index for index, line in enumerate(lines) if line.startswith("  +"))
    assert lines[top : top + 3] == [
        "  +--------+--------+--------+*-------+---+----V---+--------+--------+--------+",
        "A |        |        |        |path-n  |###|tree1   |        |        |        |",
        "  |        |        |        |        |###|bench   |        |        |        |",
    ]


def test_the_text_names_the_displayed_cards_and_the_deck_that_is_due():
    text = draw_text(turned_up(3, "statue bench+path-nesw statue"), None)
    assert "deck B is turned up next" in text
    assert "  A  bench+path-nesw  statue  statue" in text


def test_the_text_fits_in_80_columns():
    for cards_left in (0, 12, 50):
        assert max(map(len, draw_text(played_until(cards_left, 4, decks=random_decks(2)), 1).splitlines())) <= 80


def test_the_picture_names_every_card_on_the_table():
    position = played_until(20, 2, decks=random_decks(3))
    shown = [card["name"] for seat, move in position.history if seat is None for card in move.details["cards"]]
    titles = [title.text for title in ElementTree.fromstring(draw_svg(position, 1)).findall(".//{*}title")]
    assert sorted(title for title in titles if title in shown) == sorted(shown)
    assert titles.count("the visitor") == 6
