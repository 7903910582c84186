import json
import re
from pathlib import Path

import pytest

from tests.cases import find_case
from tests.clients.cli.running import niwashi
from tests.clients.web.playing import PHONE, button, expect, figures, fits_its_screen, give_file, start_game

pytestmark = pytest.mark.ci

# Its random moves are full of mistakes.
GARDENS = "name-1: <b>Ada</b>\n" + "".join(find_case("games/gardens-2p-11").text.splitlines(keepends=True)[:25])


def test_a_hint_explains_three_moves_and_stars_the_one_that_is_open(page):
    start_game(page, "The Gardens")
    button(page, "Hint").click()
    hint = page.get_by_role("region", name="Hint")
    expect(hint.get_by_role("button")).to_have_count(3)
    expect(hint.get_by_role("button", expanded=True)).to_contain_text(re.compile(r"Best · \d+%"))
    expect(hint.locator(".explanation")).not_to_contain_text(re.compile(r"tree\d|path-"))

    hint.get_by_role("button").last.click()
    expect(hint.locator(".explanation")).to_contain_text("best move")
    starred = page.locator(".target.advised")
    expect(hint.get_by_role("button", expanded=True)).to_contain_text(starred.get_attribute("aria-label"))
    starred.click()
    expect(hint).to_be_hidden()


def test_on_a_phone_the_hint_leads_to_the_plan_that_the_server_sent(visit, server):
    page = visit(server.url, PHONE)
    start_game(page, "Takenoko")
    with page.expect_response("**/GetHint") as reply:
        button(page, "Hint").tap()
    button(page, "Why?").tap()
    plan = page.locator(".explanation p")
    expect(plan).to_have_text(
        re.sub(r"-(?=\d)", "\N{MINUS SIGN}", reply.value.json()["advice"]["candidates"][0]["turn"]["text"])
    )
    expect(plan).to_be_in_viewport()
    assert fits_its_screen(page)


def test_a_review_goes_from_the_command_line_to_the_page_and_back_with_its_reasons(page, tmp_path):
    printed = niwashi("review", "-", "--save", tmp_path / "a.review", "--json", "--iterations", 40, stdin=GARDENS).json
    saved = (tmp_path / "a.review").read_text()
    page.get_by_role("link", name="Review a game").click()
    give_file(page.get_by_label("Choose a file"), "cut.review", saved[:999].encode())
    expect(page.get_by_role("alert")).to_contain_text("damaged")

    give_file(page.get_by_label("Choose a file"), "a.json", saved.encode("utf-16"))
    page.locator(".mistakes button").first.click()
    assert figures(page, "Very bad") == [str(seat["very_bad_moves"]) for seat in printed["seats"]]
    why = page.get_by_role("region", name="Why")
    expect(why.locator(".explanation").last).to_contain_text("best move")
    expect(why.locator("b")).to_have_count(0)

    with page.expect_download() as download:
        button(page, "Save the review").click()
    kept = Path(download.value.path())
    assert json.loads(kept.read_text())["reviewVersion"] == 1
    assert niwashi("review", kept, "--json").json == printed
