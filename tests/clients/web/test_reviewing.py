import re

import pytest

from niwashi.engine import adjudicate
from tests.cases import find_case
from tests.clients.web.playing import PHONE, button, expect, figures, fits_its_screen, give_file, review

pytestmark = pytest.mark.ci

# The random moves of these games are full of mistakes.
TAKENOKO = "".join(find_case("games/takenoko-2p-01").text.splitlines(keepends=True)[:30])
GARDENS = find_case("games/gardens-2p-11").text
SOLO = "".join(find_case("games/gardens-1p-10").text.splitlines(keepends=True)[:15])
DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.game"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
WATCH_PROGRESS = """() => {
    window.progress = [];
    const note = () => progress.push(document.querySelector("progress")?.position ?? 0);
    new MutationObserver(note).observe(document.body, {subtree: true, attributeFilter: ["value"]});
}"""


def test_a_pasted_game_shows_progress_and_then_each_mistake_with_its_better_move(page):
    page.evaluate(WATCH_PROGRESS)
    review(page, GARDENS)
    assert figures(page, "Score") == [str(score) for score in adjudicate(GARDENS).scores]
    assert any(0 < share < 1 for share in page.evaluate("progress"))

    marked = sum(int(count) for mark in ("Doubtful", "Bad", "Very bad") for count in figures(page, mark))
    assert marked > 0
    expect(page.locator(".plot .slip")).to_have_count(marked)
    expect(page.locator(".mistakes button")).to_have_count(marked)

    page.locator(".mistakes button").first.click()
    expect(page.get_by_role("status")).to_contain_text("Better: Row")
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"Chance of winning before it: \d+%"))
    expect(page.locator(".display").get_by_role("img", name="advised").first).to_be_visible()
    expect(page.locator(".display").get_by_role("img", name="played").first).to_be_visible()


def test_a_dropped_file_in_another_encoding_can_be_stepped_through_on_a_phone(visit, server):
    page = visit(f"{server.url}/#/review", PHONE)
    page.get_by_role("textbox").wait_for()
    page.evaluate(DROP, list(f"name-1: Zoë\n{TAKENOKO}".encode("utf-16")))
    button(page, "To the start").tap()
    expect(page.get_by_role("status")).to_contain_text("Luck: Zoë")

    page.get_by_role("slider").fill("8")
    expect(page.get_by_role("status")).to_contain_text("Zoë: Place the pink fertilizer plot at \N{MINUS SIGN}1,0")
    expect(page.locator(".board .plot")).to_have_count(0)
    button(page, "Step forward").tap()
    expect(page.locator(".board .plot")).to_have_count(1)
    assert fits_its_screen(page)


def test_a_game_of_one_player_is_plotted_in_points(page):
    page.get_by_role("link", name="Review a game").click()
    give_file(page.get_by_label("Choose a file"), "a.game", SOLO.encode())
    expect(page.locator(".plot h2")).to_have_text("Expected points")


def test_a_faulty_record_shows_all_its_faulty_lines_and_is_kept_for_mending(page):
    record = TAKENOKO.replace("1 channel", "1 <b>chanel</b>", 1) + "2 ned\n"
    review(page, record)
    expect(page.get_by_role("alert")).to_contain_text("Line 13")
    expect(page.locator(".faults code")).to_have_text(["1 <b>chanel</b> # 6", "2 ned"])
    expect(page.get_by_role("textbox")).to_have_value(record)


def test_a_file_too_large_to_be_a_record_is_refused(page):
    page.get_by_role("link", name="Review a game").click()
    give_file(page.get_by_label("Choose a file"), "a.mp4", bytes(2**20 + 1))
    expect(page.get_by_role("alert")).to_contain_text("at most 1 MiB")


def test_a_wrong_file_that_is_dropped_leaves_the_review_on_the_screen(page):
    review(page, "game: gardens\nplayers: 2\n* display A tree1 tree2 tree3 tree4\n")
    expect(page.locator(".mistakes")).to_contain_text("No move was judged")
    page.evaluate(DROP, list(b"game: chess"))
    expect(page.get_by_role("dialog")).to_contain_text("The record “dropped.game” has 1 faulty line")
    expect(page.locator(".totals")).to_be_attached()
