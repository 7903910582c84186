"""How many lines of play there are to each depth, chance outcomes included. Any change to the rules shows here."""

import pytest

from niwashi.engine import Position, list_games
from tests.cases import find_case

# A case, how many of its lines to play, and the count at each depth from 1.
COUNTS = [
    ("games/takenoko-2p-01", 9, [5, 312, 5_006, 40_866]),
    ("games/takenoko-2p-02", 120, [11, 33, 92, 610, 6_218, 72_243]),
    ("games/takenoko-3p-04", 300, [2, 72, 72, 432, 5_460, 93_151]),
    ("games/takenoko-4p-06", 600, [1, 6, 89, 1_671, 13_283]),
    ("games/gardens-1p-10", 6, [6, 24, 48]),
    ("games/gardens-2p-11", 6, [24, 528, 10_560]),
    ("games/gardens-3p-14", 6, [18, 288, 4_032, 36_288]),
    ("games/gardens-4p-16", 116, [5, 22, 68, 120, 168, 192, 192]),
]


def perft(position, depth):
    events = position.legal_moves() or position.chance_outcomes()
    return len(events) if depth == 1 else sum(perft(position.play(event), depth - 1) for event in events)


@pytest.mark.parametrize(("name", "lines", "counts"), COUNTS)
def test_the_number_of_lines_of_play(name, lines, counts):
    position = Position.from_record("\n".join(find_case(name).text.splitlines()[:lines]))
    assert [perft(position, depth + 1) for depth in range(len(counts))] == counts


def test_every_game_has_counts():
    assert {find_case(name).game for name, _, _ in COUNTS} == {game.name for game in list_games()}
