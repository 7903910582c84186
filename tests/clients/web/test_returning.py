"""Reload and Back lose nothing, on any screen."""

import pytest

from tests.cases import find_case
from tests.clients.web.playing import (
    FRIEND,
    button,
    download_record,
    expect,
    give_file,
    log,
    open_options,
    resign,
    start_game,
)

pytestmark = pytest.mark.ci
RECORD = "".join(find_case("games/gardens-2p-11").text.splitlines(keepends=True)[:12])


def leave_and_return(page):
    """Each of the ways, in turn."""
    page.reload()
    yield
    page.evaluate("location.hash = '#/match/elsewhere'")
    page.get_by_text("no such game").wait_for()
    page.go_back()
    yield


def test_the_lobby_keeps_what_was_entered(page):
    page.get_by_role("radio", name="The Gardens").check()
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Who plays seat 2").select_option(FRIEND)
    open_options(page)
    page.get_by_role("combobox", name="Clock").select_option("1 day a move")
    page.get_by_label("Allow hints").uncheck()
    give_file(page.get_by_label("Choose a deck file"), "my.deck", b"deck A")
    page.get_by_text("my.deck").wait_for()
    for _ in leave_and_return(page):
        expect(page.get_by_role("radio", name="The Gardens")).to_be_checked()
        expect(page.get_by_label("Your name")).to_have_value("Ada")
        expect(page.get_by_label("Who plays seat 2")).to_have_value(FRIEND)
        expect(page.get_by_role("combobox", name="Clock")).to_have_value("1 day a move")
        expect(page.get_by_label("Allow hints")).not_to_be_checked()
        expect(page.get_by_text("my.deck")).to_be_visible()


def test_a_match_is_as_it_was_and_its_dialog_does_not_outlive_it(page):
    start_game(page, "Takenoko")
    button(page, "Channel 20 left").click()
    expect(page.locator(".prompt")).to_have_text("1 action left.")
    before = log(page)
    for _ in leave_and_return(page):
        expect(page.locator(".prompt")).to_have_text("1 action left.")
        assert log(page) == before

    button(page, "Resign").click()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.go_forward()
    assert "resign" not in download_record(page)


def test_a_pasted_record_and_its_review_are_kept_with_the_step_on_show(page):
    reviews = []
    page.on("request", lambda request: "ReviewGame" in request.url and reviews.append(request))
    page.get_by_role("link", name="Review a game").click()
    page.get_by_role("textbox", name="Paste a record").fill(RECORD)
    for _ in leave_and_return(page):
        expect(page.get_by_role("textbox")).to_have_value(RECORD)

    button(page, "Review").click()
    page.get_by_role("slider").fill("4")
    verdict = page.get_by_role("status").text_content()
    for _ in leave_and_return(page):
        expect(page.get_by_role("status")).to_have_text(verdict)
    assert len(reviews) == 1

    page.get_by_role("link", name="Review a game").click()
    expect(page.get_by_role("textbox")).to_have_value(RECORD)


def test_a_matchs_review_is_cancelled_to_the_match_and_left_for_good(page):
    start_game(page, "The Gardens")
    resign(page)
    page.route("**/ReviewGame", lambda _: None)
    page.get_by_role("link", name="Review this game").click()
    for _ in leave_and_return(page):
        expect(page.get_by_role("progressbar")).to_be_visible()
    button(page, "Cancel").click()
    expect(page.locator(".result")).to_contain_text("You resigned")

    page.unroute("**/ReviewGame")
    page.get_by_role("link", name="Review this game").click()
    page.get_by_role("link", name="Review another game").click()
    page.reload()
    expect(page.get_by_role("textbox")).to_be_empty()
