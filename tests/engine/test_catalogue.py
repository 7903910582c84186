import pytest

from niwashi.engine import DeckError, describe_game, list_games, score_table

ROWS = "".join(f"{row}: statue statue statue statue | statue statue statue statue\n" for row in "ABC")


@pytest.mark.parametrize("game", list_games(), ids=lambda game: game.name)
def test_each_game_lists_its_cards(game):
    assert game == describe_game(game.name)
    assert game.cards()
    assert all(card[key] for card in game.cards() for key in ("name", "deck", "copies", "text"))


def test_the_cards_of_a_faulty_deck_file_are_refused():
    with pytest.raises(DeckError):
        describe_game("gardens").cards(b"deck: A\nbench+bench")


@pytest.mark.parametrize(
    ("last_line", "scores", "winners"), [("track: 9", [7, 9], [2]), ("track: 7", [7, 7], [1, 2]), ("", [], [])]
)
def test_a_table_has_winners_only_with_every_track(last_line, scores, winners):
    table = score_table("gardens", f"garden 1\n{ROWS}track: 7\ngarden 2\n{ROWS}{last_line}".encode("utf-16"))
    assert (len(table.breakdown), table.scores, table.winners) == (2, scores, winners)
