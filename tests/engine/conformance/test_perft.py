"""How many lines of play there are to each depth, chance outcomes included. Any change to the rules shows here."""

from importlib import import_module

import pytest

from niwashi.engine import Position
from niwashi.engine.position import timeline_of
from niwashi.engine.registry import GAME_NAMES


def perft(position, depth):
    timeline = timeline_of(position)
    return timeline.state.perft(depth, timeline.game.chance_outcomes)


def starts_of(game):
    rows = import_module(f"tests.engine.{game}.perft").COUNTS
    assert rows, "every game has counts"
    return [(Position.from_record("\n".join(text.splitlines()[:lines])), counts) for text, lines, counts in rows]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_number_of_lines_of_play(game):
    for position, counts in starts_of(game):
        assert [perft(position, depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_position_offers_the_same_lines_of_play(game):
    def events(position):
        return position.legal_moves() or position.chance_outcomes()

    for position, counts in starts_of(game):
        assert sum(len(events(position.play(event))) for event in events(position)) == counts[1]
