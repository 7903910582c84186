import pytest

from niwashi.engine import Position, RecordError, score_table
from tests.cases import WHOLE_GAMES
from tests.engine.gardens.tables import typed_garden

FIRST, SECOND = typed_garden("tree1 tree2 statue", track=20), typed_garden("stream", "stream", track=31)
CLEAN = FIRST + SECOND


@pytest.mark.parametrize("case", [case for case in WHOLE_GAMES if case.game == "gardens"], ids=str)
def test_typed_gardens_score_as_the_game_that_made_them(case):
    table = ""
    for garden in Position.from_record(case.text).snapshot(None)["gardens"]["gardens"]:
        rows = [" ".join(place["card"]["name"] for place in row["places"]) for row in garden["rows"]]
        table += typed_garden(*rows, track=garden["track"])
    scored = score_table("gardens", table)
    assert (scored.scores, scored.winners) == (list(case.scores), list(case.winners))


def test_a_stray_line_is_blamed_alone():
    with pytest.raises(RecordError, match="garden 2: Ada") as refusal:
        score_table("gardens", f"{FIRST}Bo\n{SECOND}")
    assert [fault.line for fault in refusal.value.faults] == [5]


def test_equal_totals_share_the_win():
    scored = score_table("gardens", CLEAN)
    assert (scored.scores, scored.winners) == ([33, 33], [1, 2])


def test_without_every_track_there_is_a_breakdown_but_no_winner():
    scored = score_table("gardens", FIRST + typed_garden("stream", "stream"))
    assert (scored.scores, scored.winners) == ([], [])
    assert scored.breakdown[1] == {"tree_kinds": 0, "streams": 2, "pathways": 0, "statues": 0}


def backwards(garden):
    return "\n".join(reversed(garden.splitlines())) + "\n"


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper().replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("A: ", "").replace("B: ", "").replace("C: ", ""),
        CLEAN.replace(" ", ", ").replace(":,", ":"),
        CLEAN.replace("statue bench", "statue bench |"),
        f"A Friday game\ngame: gardens\n\nGarden 1: Ada\n{FIRST}\nplayer 2\n{SECOND}",
        backwards(FIRST) + backwards(SECOND),
    ],
)
def test_gardens_as_people_type_them_read_like_clean_ones(typed):
    assert score_table("gardens", typed) == score_table("gardens", CLEAN)


@pytest.mark.parametrize(
    ("typed", "line", "cause"),
    [
        (CLEAN.replace("tree2 ", ""), 1, "8 cards, not 7"),
        (CLEAN.replace("tree1", "tre1"), 1, 'did you mean "tree1"'),
        (CLEAN.replace("statue", "statue |"), 1, "4 cards on either side"),
        (CLEAN.replace("B:", "A:", 1), 2, "has its row A already"),
        (CLEAN.replace("31", "-3"), 8, "0 to 720"),
        (CLEAN.replace("track: 20", "trak: 20"), 4, 'did you mean "track"'),
        (CLEAN.rpartition("C:")[0], 5, "garden 2, which starts here, has no row C"),
        (f"garden 2\n{CLEAN}", 1, "in seat order"),
        (FIRST * 5, 17, "a fifth garden"),
        ("\n", 1, "no garden here"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_table_is_refused_with_its_line(typed, line, cause):
    with pytest.raises(RecordError, match=cause) as refusal:
        score_table("gardens", typed)
    assert refusal.value.line == line


def test_junk_is_refused_without_a_guess_at_each_of_its_words(monkeypatch):
    """Guessing at a mebibyte of words takes many seconds."""
    guesses = []
    monkeypatch.setattr("niwashi.engine.reading.words.nearest", lambda word, known: guesses.append(word))
    with pytest.raises(RecordError):
        score_table("gardens", ("treex " * 300 + "tree1\n") * 500)
    assert len(guesses) <= 500
