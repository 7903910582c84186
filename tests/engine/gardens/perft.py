"""A record, how many of its lines to play, and the number of lines of play to each depth from 1."""

from tests.cases import find_case

COUNTS = [
    (find_case("games/gardens-1p-10").text, 6, [6, 24, 48]),
    (find_case("games/gardens-2p-11").text, 6, [24, 528, 10_560]),
    (find_case("games/gardens-3p-14").text, 6, [18, 288, 4_032, 36_288]),
    (find_case("games/gardens-4p-16").text, 116, [5, 22, 68, 120, 168, 192, 192]),
]
