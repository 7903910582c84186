import pytest

from niwashi.engine import Dealer, DeckError, Position, describe_game
from niwashi.engine.gardens.decks import STAND_IN_FILE
from tests.engine.gardens.tables import deck_file

cards = describe_game("gardens").cards
CLEAN = deck_file("tree1+bench\n31 stream", "32 statue", "16 path-ns\n16 tree2")


def test_the_stand_in_decks_say_what_they_are_and_hold_every_feature_in_every_deck():
    assert "NOT the published cards" in STAND_IN_FILE.read_text().splitlines()[0]
    for deck in "abc":
        names = " ".join(card["name"] for card in cards() if card["deck"] == deck)
        for feature in ("tree1", "tree2", "tree3", "tree4", "fountain", "bench", "stream", "path", "statue"):
            assert names.count(feature) >= 3


def test_the_dealer_deals_a_users_decks():
    position = Position.start("gardens", 3, decks=CLEAN).deal(Dealer(1))
    assert "* display B statue statue statue" in position.to_record()


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.upper(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        CLEAN.replace(" ", "\u00a0\t").replace("\n", "\n\n"),
        f"# café\n{CLEAN}".encode("cp1252"),
        f"A copy of my box\nTyped by: Ada\ndeck-version: 1\nname: mine\n{CLEAN}",
        CLEAN.replace("tree1+bench", "bench + tree1").replace("path-ns", "path\u2212sn"),
        CLEAN.replace("deck: ", "Deck "),
        CLEAN.replace("16 ", "16x ").replace("31 ", "31 x "),
        "C: 16 tree2, 16 path-ns\nA: 31 stream, tree1+bench\nB: 32 statue",
        'A,1,"tree1+bench"\nA,31,stream\nB;32;statue\nC,16,path-ns\nC,16,tree2',
    ],
)
def test_a_deck_file_as_people_type_and_save_it_reads_like_a_clean_one(saved):
    assert cards(saved) == cards(CLEAN)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (CLEAN.replace("statue", "staute"), 5, 'did you mean "statue"'),
        (CLEAN.replace("32 ", "31 "), 4, "deck B needs 32 cards, but has 31"),
        (CLEAN.replace("31 ", "32 "), 3, "brings deck A to 33 cards"),
        (CLEAN.replace("32 statue", "statue 32"), 5, "goes before its card"),
        (CLEAN.replace("32 ", "999 "), 5, "1 to 32 copies"),
        (CLEAN.replace("deck: B", "deck: D"), 4, "expected A, B or C"),
        (CLEAN.partition("deck: C")[0], 5, "deck C is missing"),
        (f"bench\n{CLEAN}", 1, "under their deck's heading"),
        (f"deck-version: 2\nnew things\n{CLEAN}", 1, "upgrade niwashi"),
        (f"deck-verison: 2\n{CLEAN}", 1, 'did you mean "deck-version"'),
        (CLEAN + "bench " * 1000, 9, "over 2000 characters"),
        ("", 1, "deck A is missing"),
        ("#" * 2**20 + CLEAN, 1, "over 1 MiB"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_deck_file_is_refused_with_its_line(text, line, cause):
    with pytest.raises(DeckError, match=cause) as refusal:
        cards(text)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    ("file_of", "most"),
    [
        (lambda size: CLEAN.ljust(size, "#"), 2**20),
        (lambda size: "My own decks\n" * size + CLEAN, 100),
    ],
    ids=["bytes", "title"],
)
def test_each_limit_lies_where_the_manual_says(file_of, most):
    assert cards(file_of(most)) == cards(CLEAN)
    with pytest.raises(DeckError):
        cards(file_of(most + 1))


def test_a_newer_deck_file_is_refused_alone():
    with pytest.raises(DeckError, match="upgrade niwashi") as refusal:
        cards(f"{CLEAN}\npagoda\ndeck-version: 2\n")
    assert len(refusal.value.faults) == 1
