"""Set-ups as people type them, and what is said about wrong ones."""

from random import Random

import pytest

from niwashi.engine import Position, RecordError, SnapshotError, adjudicate, describe_game
from niwashi.engine.play.steps import rewound
from niwashi.engine.takenoko.setup_reader import SHORT_CARD_NAMES
from tests.cases import find_case
from tests.engine.random_games import eager_game
from tests.engine.records.test_tolerance import GAMES, SPELLINGS

HEADER = "game: takenoko\nplayers: 2\n"
TAKENOKO = f"""{HEADER}turn: seat 1, round 5, sun, channel
garden: 0,-1 g2:e y1+w / -1,0 p1 pond g1^f / 0,1 p3 g
gardener: pond
panda: 1,0
hand-1: green-line, pink-plain, panda-green
stock-1: 2 green, 1 channel
hand-2: plot-?, gardener-?, 2 panda-?
"""
GARDENS = """game: gardens
players: 1
display-b: statue
display-c: statue
row-1a: statue |
"""


def faults_of(record):
    return [(fault.line, fault.kind, fault.message) for fault in adjudicate(record).faults]


def test_a_set_up_says_what_its_snapshot_says():
    table = Position.from_record(TAKENOKO).to_snapshot()["takenoko"]
    plots = {tuple(plot["cell"].values()): plot for plot in table["plots"]}
    assert sorted(plots) == [(-1, 0), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
    assert [plots[1, 0][name] for name in ("colour", "improvement", "chip", "height")] == [
        "green",
        "fertilizer",
        True,
        1,
    ]
    assert (plots[1, -1]["improvement"], plots[1, -1]["chip"], plots[1, 1]["irrigated"]) == ("watershed", False, False)
    assert table["channels"] == [{"first": {"q": 0, "r": -1}, "second": {"q": 1, "r": -1}}]
    assert table["players"][0]["hand"] == ["plot-green-line", "gardener-pink-plain", "panda-green"]
    assert table["players"][1]["hidden"] == {"plot": 1, "gardener": 1, "panda": 2}
    assert (table["players"][0]["eaten"]["green"], table["supply"]["channels"], table["turn"]["actions_left"]) == (
        2,
        18,
        2,
    )


@pytest.mark.parametrize("respell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("name", GAMES)
def test_another_spelling_is_the_same_set_up(name, respell):
    game = Position.from_record(find_case(name).text)
    setup = rewound(game, len(game.history) * 2 // 3).to_setup()
    assert Position.from_record(respell(setup)).to_setup() == setup


@pytest.mark.parametrize(
    ("short", "other"),
    [
        ("g2:e y1+w / -1,0", "green2 : e yellow1 + watershed/-1,0"),
        ("0,-1 g2:e y1+w / -1,0 p1 pond g1^f", "-1,0 p1 . g^fertilizer1; 1,-1 watershed+yellow1; 0,-1 g2:e"),
        ("g2:e y1+w", "g2 y1+w:w"),
        ("g2:e y1+w", "g2:e y1+w:w"),
        ("green-line, pink-plain, panda-green", "panda-green gardener-pink-plain plot-green-line"),
        ("green-line, pink-plain, panda-green", "g-line p4 panda-g"),
        ("2 green, 1 channel", "2g 1channel"),
        ("2 panda-?", "2x panda-?"),
        ("2 green, 1 channel", "channel, g, green"),
        ("seat 1, round 5, sun, channel", "1. sun channel round 5"),
    ],
)
def test_names_may_be_long_and_in_any_order(short, other):
    assert short in TAKENOKO
    assert Position.from_record(TAKENOKO.replace(short, other)) == Position.from_record(TAKENOKO)


@pytest.mark.parametrize("setup", [TAKENOKO, GARDENS])
def test_any_line_may_come_first(setup):
    lines = setup.splitlines(keepends=True)
    for first in range(len(lines)):
        assert Position.from_record("".join(lines[first:] + lines[:first])) == Position.from_record(setup)


@pytest.mark.parametrize("title", ["Garden: Kyoto", "Panda: the return", "Turn: the tables"])
def test_a_title_that_starts_like_a_set_up_is_still_a_title(title):
    assert Position.from_record(f"{title}\n{HEADER}") == Position.start("takenoko")


def test_every_card_has_a_short_name_of_its_own():
    assert len(set(SHORT_CARD_NAMES.values())) == len(describe_game("takenoko").cards())
    assert [SHORT_CARD_NAMES[card] for card in ("plot-green-pink", "gardener-pink-enclosure")] == ["gp-rhombus", "p4+e"]


def test_what_is_not_known_may_be_left_out():
    position = Position.from_record(f"{HEADER}turn: seat 2, round ?\nhand-2: ?\n2 plots\n* tiles ? ? ?")
    assert position.snapshot(2)["takenoko"]["players"][1]["hidden"] == {"plot": 1, "gardener": 1, "panda": 1}
    assert "place pink 1,0" in map(str, position.legal_moves())


def test_all_faults_are_reported_together_each_on_its_line():
    wrong = TAKENOKO.replace("p3 g\n", "p3 g2 / 5,5 y\n").replace("g2:e", "g2:e:ne").replace("panda: 1,0", "panda: 3,0")
    wrong = wrong.replace("pink-plain", "pink-plane").replace("2 green", "2 gren") + "1 gardner 1,0\n"
    expected = [
        (4, "illegal", '"y": no order of play puts a plot on 5,5'),
        (4, "illegal", '"g2:e:ne": a channel lies between two plots, and there is no plot on 1,-2'),
        (4, "illegal", '"g2": the plot on 1,1 isn\'t irrigated'),
        (6, "illegal", "the panda can't stand on 3,0"),
        (7, "malformed", 'did you mean "pink-plain"'),
        (8, "malformed", 'did you mean "green"'),
        (10, "malformed", 'did you mean "gardener"'),
    ]
    found = faults_of(wrong)
    assert [fault[:2] for fault in found] == [fault[:2] for fault in expected]
    assert all(words in message for (*_, words), (*_, message) in zip(expected, found, strict=True))
    assert (adjudicate(wrong).status, adjudicate(wrong).error.rule) == ("illegal", "IMPOSSIBLE_SETUP")


def test_a_snapshot_gives_all_its_faults_too():
    plots = [{"cell": {"q": 1}, "colour": "gren"}, {"cell": {"q": 4}, "colour": "pink"}]
    with pytest.raises(SnapshotError) as raised:
        Position.from_snapshot({"takenoko": {"players": [{"hand": ["x"]}, {}], "plots": plots, "turn": {"seat": 3}}})
    fields = {fault.field.removeprefix("takenoko.") for fault in raised.value.faults}
    assert fields == {"players[0].hand[0]", "plots[0].colour", "plots[1].cell", "turn.seat"}


@pytest.mark.parametrize(
    ("record", "line", "kind", "cause"),
    [
        (TAKENOKO.replace("garden:", "gardn:"), 4, "malformed", 'did you mean "garden"'),
        (TAKENOKO.replace("g2:e", "g2:n"), 4, "malformed", 'unknown side "n"'),
        (TAKENOKO + "hand-3: ?", 10, "malformed", "a game for 2"),
        (TAKENOKO + "row-1a: statue |", 10, "malformed", "unknown key"),
        (TAKENOKO + "returned: " + "1/1 g y " * 300, 10, "malformed", "over 2000 characters"),
        (TAKENOKO + "departed: 1 1", 10, "illegal", "only once"),
        (TAKENOKO + "2 end", 10, "illegal", "seat 1"),
        (TAKENOKO.replace("plot-?", "?"), 9, "malformed", "its back shows its deck"),
        (TAKENOKO.replace("p1 pond", "pond"), 4, "malformed", "the pond is on 0,0"),
        (TAKENOKO.replace(", sun", ""), 3, "illegal", "needs its weather"),
        (f"{HEADER}garden: 1,0 g1", 3, "malformed", '"turn: seat 1, sun"'),
        (GARDENS.replace("statue |", "statue"), 5, "malformed", "centre board"),
        (GARDENS.replace("statue |", "statu |"), 5, "malformed", 'did you mean "statue"'),
        (GARDENS.replace("-c: statue", "-c: statue bench"), 4, "illegal", "holds 1, not 2"),
        (GARDENS.replace("display-c: statue\n", ""), 3, "illegal", 'no "display-c" line'),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_one_mistake_is_one_fault(record, line, kind, cause):
    with pytest.raises(RecordError, match=cause) as raised:
        Position.from_record(record)
    assert [(fault.line, fault.kind) for fault in raised.value.faults] == [(line, kind)]


def test_a_two_seat_set_up_with_16_plots_has_at_most_700_characters(effort):
    lengths = []
    for seed in range(5 * effort):
        game = eager_game("takenoko", 2, {}, Random(seed))
        placed = [index for index, (_, event) in enumerate(game.history, 1) if str(event).startswith("place")]
        if len(placed) > 16:
            lengths += [len(rewound(game, played).to_setup()) for played in range(placed[15], placed[16], 3)]
    assert 300 < max(lengths) <= 700
