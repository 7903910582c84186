import pytest

from niwashi.engine import DeckError, adjudicate, describe_game
from tests.cases import find_case


def test_a_tie_on_points_names_what_settled_it():
    verdict = adjudicate(find_case("legal/tie-goes-to-panda-points").text)
    assert verdict.tie_break == describe_game("takenoko").tie_break
    assert verdict.breakdown[1]["panda"] > verdict.breakdown[0]["panda"]


@pytest.mark.parametrize("name", ["games/takenoko-2p-01", "legal/takenoko-shared-win", "legal/gardens-shared-win"])
def test_a_clear_or_shared_win_names_no_tie_break(name):
    assert adjudicate(find_case(name).text).tie_break is None


def test_a_win_by_resignation_at_level_scores_names_no_tie_break():
    verdict = adjudicate("game: takenoko\nplayers: 2\n1 resign")
    assert (verdict.status, verdict.scores, verdict.winners, verdict.tie_break) == ("finished", [0, 0], [2], None)


def test_junk_after_a_finished_game_keeps_the_scores_but_names_no_winner():
    case = find_case("games/takenoko-2p-01")
    verdict = adjudicate(case.text + "well played\n")
    assert (verdict.status, verdict.scores, verdict.winners) == ("malformed", case.scores, [])


def test_a_faulty_deck_file_is_an_error_and_no_verdict_on_the_record():
    with pytest.raises(DeckError, match="the deck file, line"):
        adjudicate("game: gardens\nplayers: 2\n", decks="A: bench+bench")


def test_a_game_without_deck_files_ignores_one():
    assert adjudicate("game: takenoko\nplayers: 2\n", decks="A: bench+bench").status == "unfinished"


def test_two_views_of_a_game_share_its_public_fingerprint_and_the_full_record_has_both_of_theirs():
    whole = adjudicate(find_case("games/takenoko-2p-01").text)
    public, first, second = whole.fingerprints
    views = [adjudicate(whole.position.view(seat).to_record()).fingerprints for seat in (None, 1, 2)]
    assert views == [[public, "", ""], [public, first, ""], [public, "", second]]
    assert len({public, first, second, *adjudicate(find_case("games/takenoko-2p-02").text).fingerprints}) == 6
