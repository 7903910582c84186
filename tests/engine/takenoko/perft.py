"""A record, how many of its lines to play, and the number of lines of play to each depth from 1."""

from tests.cases import find_case

COUNTS = [
    (find_case("games/takenoko-2p-01").text, 9, [5, 312, 5_006, 40_866]),
    (find_case("games/takenoko-2p-02").text, 120, [11, 33, 92, 610, 6_218, 72_243]),
    (find_case("games/takenoko-3p-04").text, 300, [2, 72, 72, 432, 5_460, 93_151]),
    (find_case("games/takenoko-4p-06").text, 600, [1, 6, 89, 1_671, 13_283]),
]
