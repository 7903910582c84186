"""What holds for the drawings of every game."""

import re
from xml.etree import ElementTree

import pytest

from niwashi.clients.drawing import draw_svg, draw_text
from niwashi.engine import Position
from niwashi.engine.registry import GAME_NAMES
from tests.cases import LEGAL_CASES
from tests.engine.random_games import Table, random_game

SHAPES = {"svg", "g", "title", "text", "rect", "circle", "ellipse", "line", "path", "defs", "use"}


def named(game, name):
    return Position.from_record(Position.start(game, 2).to_record({"name-1": name}))


def tags_of(svg):
    return {element.tag.rpartition("}")[2] for element in ElementTree.fromstring(svg).iter()}


@pytest.mark.parametrize("case", LEGAL_CASES, ids=str)
def test_every_legal_position_is_drawn_as_ascii_and_as_plain_shapes(case):
    position = Position.from_record(case.text)
    assert all(line.isascii() and line.isprintable() for line in draw_text(position, 1).splitlines())
    svg = draw_svg(position, 1)
    assert tags_of(svg) <= SHAPES
    assert set(re.findall(r'href="#?(.*?)"', svg)) <= set(re.findall(r' id="(.*?)"', svg))


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("name", ["<script>", '"/><a href="x">', "=1+1", "&amp;", "庭師"])
def test_a_name_stays_text(game, name):
    svg = draw_svg(named(game, name), None)
    assert tags_of(svg) <= SHAPES
    assert f"Seat 1 ({name})" in ElementTree.fromstring(svg).itertext()
    assert f"Seat 1 ({name})" in draw_text(named(game, name), None)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_name_cannot_steer_the_terminal_or_break_the_xml(game):
    position = Position.from_record(f"game: {game}\nplayers: 2\nname-1: a\x1b[2J\x07b")
    assert all(line.isprintable() for line in draw_text(position, None).split("\n"))
    assert tags_of(draw_svg(position, None)) <= SHAPES


@pytest.mark.parametrize("game", GAME_NAMES)
def test_colour_adds_nothing_but_colour(game):
    position = random_game(Table(game, 2))[-1]
    coloured = draw_text(position, 1, colour=True)
    assert "\x1b[" in coloured
    assert re.sub(r"\x1b\[\d+m", "", coloured) == draw_text(position, 1)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_heading_names_the_winner_and_the_seats_say_who_left(game):
    text = draw_text(named(game, "Ada").resign(2), None)
    assert text.splitlines()[0].endswith(": Seat 1 (Ada) wins")
    assert "left the game" in text
