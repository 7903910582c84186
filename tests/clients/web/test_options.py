from random import Random

import pytest

from tests.clients.web.playing import (
    YOU,
    button,
    download_record,
    expect,
    figures,
    give_file,
    make_a_move,
    open_options,
    resign,
    review,
    start_game,
)

pytestmark = pytest.mark.ci

# With these decks no display is lucky, as some would be with any others.
STATUES = "".join(f"deck {row}\n32 statue+statue\n" for row in "ABC")


def give_decks(page, text):
    give_file(page.get_by_label("Choose a deck file"), "my.deck", text.encode("utf-16"))


def choose_game(page, title):
    page.get_by_role("radio", name=title).check()


@pytest.mark.parametrize(("clock", "shown"), [("10 minutes, and 3 s a move", "9:"), ("1 day a move", "23:5")])
def test_a_clock_that_is_chosen_runs_in_the_match(page, clock, shown):
    start_game(page, "Takenoko", clock=clock)
    expect(page.get_by_role("timer")).to_contain_text(shown)


def test_a_game_is_dealt_from_a_deck_file_and_reviewed_with_it(page):
    choose_game(page, "The Gardens")
    give_decks(page, STATUES)
    start_game(page, "The Gardens", [YOU])
    make_a_move(page, Random(1))
    resign(page)
    page.locator(".result").wait_for()
    record = download_record(page)
    assert "display A statue+statue" in record

    page.get_by_role("link", name="Review this game").click()
    assert figures(page, "Luck") == ["0.0"]

    page.get_by_role("link", name="Review a game").click()
    page.get_by_text("It was dealt from my own decks").click()
    give_decks(page, STATUES)
    review(page, record)
    assert figures(page, "Luck") == ["0.0"]


def test_a_faulty_deck_file_shows_its_lines_and_can_be_corrected(page, tmp_path):
    (file := tmp_path / "my.deck").write_text(STATUES.replace("statue+", "statu+"))
    choose_game(page, "The Gardens")
    open_options(page)
    page.get_by_label("Choose a deck file").set_input_files(file)
    button(page, "Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text("The deck file “my.deck” has 3 faulty lines")
    expect(page.locator(".faults code")).to_have_text(["32 statu+statue"] * 3)

    file.write_text(STATUES)
    button(page, "Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text("“my.deck” has changed")
    page.get_by_label("Choose a deck file").set_input_files(file)
    button(page, "Start the game").click()
    expect(page.locator(".offer").first).to_have_accessible_name("Row A: 2 statues")


def test_a_deck_file_is_not_sent_for_a_game_that_takes_none(page):
    choose_game(page, "The Gardens")
    give_decks(page, "nonsense")
    start_game(page, "Takenoko")
    expect(page.locator(".card")).to_have_count(3)
