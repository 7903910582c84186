import re
from random import Random

import pytest

from niwashi.engine import Position, adjudicate
from tests.clients.web.playing import (
    AI,
    PHONE,
    YOU,
    button,
    download_record,
    expect,
    figures,
    fits_its_screen,
    is_still_playing,
    log,
    make_a_move,
    play_to_the_end,
    start_game,
)

pytestmark = pytest.mark.ci
TITLES = ["Takenoko", "The Gardens"]


@pytest.mark.timeout(1200)
@pytest.mark.parametrize("title", TITLES)
def test_a_whole_game_is_played_by_clicking_across_a_reload_and_then_reviewed(page, title):
    chooser = Random(1)
    start_game(page, title, (YOU, "5"))
    for _ in range(10):
        make_a_move(page, chooser)
    assert is_still_playing(page)
    before = log(page), page.locator(".table").text_content()

    page.reload()
    assert is_still_playing(page)
    assert (log(page), page.locator(".table").text_content()) == before
    play_to_the_end(page, chooser)

    verdict = adjudicate(download_record(page))
    scores = [str(score) for score in verdict.scores]
    assert verdict.status == "finished"
    assert figures(page, "Total") == scores
    for source in verdict.breakdown[0]:
        shown = figures(page, source.replace("_", " ").capitalize())
        assert shown == [str(points[source]) for points in verdict.breakdown]

    page.get_by_role("link", name="Review this game").click()
    assert figures(page, "Score") == scores
    expect(page.locator(".curve")).to_have_count(2)


@pytest.mark.parametrize("title", TITLES)
def test_four_seats_fit_a_phone_and_are_played_by_touch(visit, server, title):
    page = visit(server.url, PHONE)
    start_game(page, title, (AI, YOU, AI, AI), name="W" * 100)
    chooser = Random(2)
    for _ in range(4):
        make_a_move(page, chooser, "tap")
        assert fits_its_screen(page)
    assert len(re.findall("^2 ", download_record(page), re.MULTILINE)) == 4


def test_the_masthead_keeps_to_one_line_on_a_phone(visit, server):
    links = visit(server.url, PHONE).locator(".masthead a").all()
    brand, new_game, review = (link.bounding_box() for link in links)
    assert brand["x"] + brand["width"] < new_game["x"]
    assert max(new_game["height"], review["height"]) <= brand["height"]


def test_no_leaf_covers_the_name_of_its_cell(page):
    start_game(page, "Takenoko")
    button(page, "Plots 27 left").click()
    page.locator(".target").first.click()
    expect(page.locator(".growth > g + .coordinates")).to_have_count(1)


def test_the_garden_offers_exactly_the_legal_places(page):
    start_game(page, "Takenoko")
    button(page, "Plots 27 left").click()
    page.locator(".target").first.wait_for()
    offered = set()
    for plot in page.locator(".main-actions button").all():
        plot.click()
        offered |= {target.get_attribute("data-key") for target in page.locator(".target").all()}
    assert offered == {str(move) for move in Position.from_record(download_record(page)).legal_moves()}


def test_a_move_is_made_with_the_keyboard_alone(page):
    start_game(page, "The Gardens", [YOU])
    page.locator(".offer").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator(".target")).to_have_count(0)

    page.locator(".offer").nth(1).press("Enter")
    expect(page.locator(":focus")).to_have_accessible_name(re.compile("Row B, left"))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Row B, right")
    expect(page.locator(".offer:focus")).to_be_enabled()
    assert re.search(r"^1 take B \S+ right$", download_record(page), re.MULTILINE)


def test_a_hint_stars_its_move_on_the_table(page):
    start_game(page, "The Gardens")
    button(page, "Hint").click()
    starred = page.locator(".target.advised")
    move = starred.get_attribute("aria-label")
    expect(page.get_by_role("status")).to_contain_text(f"Hint: {move}")
    starred.click()
    expect(page.locator(".log")).to_contain_text(move)


def test_the_ais_moves_can_be_followed_one_by_one_and_looked_back_on(page):
    start_game(page, "The Gardens", (YOU, AI, AI), pace="Step by step")
    placed = page.locator(".beds [role=img]")
    page.locator(".offer").first.click()
    page.locator(".target").first.click()
    expect(page.get_by_role("status")).to_contain_text("2 more to see")
    for cards in (1, 2):
        expect(placed).to_have_count(cards)
        expect(page.locator(".offer:enabled")).to_have_count(0)
        button(page, "Step forward").click()
    expect(page.get_by_role("status")).to_contain_text("Your move")

    page.reload()
    button(page, "Step back").click()
    expect(page.get_by_role("status")).to_contain_text("Looking back")
    expect(placed).to_have_count(2)


def test_a_double_click_plays_one_move(page):
    start_game(page, "Takenoko")
    button(page, "Channel 20 left").dblclick()
    expect(page.locator(".prompt")).to_have_text("1 action left.")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert download_record(page).count("1 channel") == 1


def test_resigning_asks_first(page):
    start_game(page, "Takenoko")
    button(page, "Resign").click()
    button(page, "Cancel").click()
    assert "resign" not in download_record(page)
    button(page, "Resign").click()
    button(page.get_by_role("dialog"), "Resign").click()
    expect(page.locator(".result")).to_contain_text("Niwashi wins")


def test_the_lobby_passes_on_table_options_and_leads_back_to_the_match(page):
    start_game(page, "Takenoko", mirror="yes")
    address = page.url
    page.get_by_role("link", name="New game").click()
    page.get_by_role("link", name="unfinished").click()
    assert "mirror: yes" in download_record(page)
    assert page.url == address


@pytest.mark.parametrize("title", TITLES)
def test_every_control_and_picture_has_a_name(page, title):
    start_game(page, title)
    make_a_move(page, Random(3))
    assert is_still_playing(page)
    outline = page.locator("body").aria_snapshot()
    assert '- button "Hint"' in outline
    assert not re.findall(r"- (?:button|img|link|combobox)(?: \[.*\])?:?$", outline, re.MULTILINE)
