"""The page plays the move that the person meant, and no other."""

import re

import pytest

from niwashi.engine import Position
from tests.clients.web.hosting import Hosted
from tests.clients.web.playing import LOG, PHONE, SETTLED, YOU, button, confirm, download_record, expect, start_game

pytestmark = pytest.mark.ci


def moves_of(page):
    page.locator(SETTLED).wait_for()
    return re.findall("^1 (.*)", download_record(page), re.MULTILINE)


def hint_at(page, word):
    """Ask for a hint, and let it be the last legal move that starts with this word."""

    def advise(route):
        reply = route.fetch().json()
        match = route.fetch(url=route.request.url.replace("GetHint", "GetMatch")).json()["match"]
        *_, move = (move for move in match["description"]["legalMoves"] if move["notation"].startswith(word))
        reply["advice"]["move"] = reply["advice"]["candidates"][0]["move"] = move
        route.fulfill(json=reply)

    page.route("**/GetHint", advise, times=1)
    page.locator(SETTLED).wait_for()
    button(page, "Hint").click()
    return page.locator(f".target.advised[data-key^={word}]").get_attribute("data-key")


def test_pressing_what_is_starred_plays_the_hint_whatever_card_is_read_between(page):
    start_game(page, "Takenoko")
    button(page, "Plots 27 left").click()
    page.locator(".main-actions [data-key^=place]").first.wait_for()
    hints = []
    for word in ("place", "panda"):
        hints.append(hint_at(page, word))
        page.locator(".action:has(.pointers)").click()
        for tips in (1, 0):
            page.locator(".card.telling").first.click()
            expect(page.get_by_role("tooltip")).to_have_count(tips)
        page.locator(".target.advised").click()
        expect(page.locator(".pointers")).to_have_count(0)
    assert moves_of(page) == ["plots", *hints]


def test_a_key_that_is_held_or_pressed_too_often_plays_one_move(page):
    start_game(page, "Takenoko")
    button(page, "Channel 20 left").focus()
    for _ in range(5):
        page.keyboard.down("Enter")
        expect(page.locator(LOG).last).to_contain_text("Take a channel")
    page.keyboard.up("Enter")

    button(page, "Plots 27 left").press("Enter")
    page.locator(".main-actions [data-key^=place]").first.wait_for()
    page.keyboard.press("Enter")
    page.locator(".main-actions button").last.press("Enter")
    page.keyboard.press("Enter")
    assert moves_of(page) == ["channel", "plots"]


def test_the_garden_offers_exactly_the_legal_places(page):
    start_game(page, "Takenoko")
    button(page, "Plots 27 left").click()
    page.locator(".main-actions [data-key^=place]").first.wait_for()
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

    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_have_accessible_name(re.compile("Row B, left"))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Row B, right")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".offer:focus")).to_be_enabled()
    assert re.fullmatch(r"take B \S+ right", *moves_of(page))


def test_a_double_click_plays_one_move(page):
    start_game(page, "Takenoko")
    button(page, "Channel 20 left").dblclick()
    expect(page.locator(".prompt")).to_have_text("1 action left.")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert moves_of(page) == ["channel"]


def test_against_the_ai_moves_are_taken_back_as_far_as_the_last_draw(page):
    start_game(page, "Takenoko")
    button(page, "Plots 27 left").click()
    page.locator(".main-actions [data-key^=place]").first.click()
    page.locator(".target").first.click()
    button(page, "Channel 20 left").click()
    expect(page.locator(".prompt")).to_have_text("No actions left.")
    button(page, "Take back").click()
    expect(page.locator(".prompt")).to_have_text("1 action left.")
    page.reload()
    button(page, "Take back").click()
    expect(page.locator(".board .plot")).to_have_count(0)
    button(page, "Take back").click(force=True)
    expect(page.get_by_role("tooltip")).to_contain_text("since the last roll or draw")

    page.locator(".main-actions [data-key^=place]").last.click()
    meant = page.locator(".target").last.get_attribute("data-key")
    page.locator(".target").last.click()
    assert moves_of(page) == ["plots", meant]


def test_against_a_person_a_tap_on_a_small_target_asks_once_more(visit, server):
    page = visit(Hosted(server, "gardens").link(1), PHONE)
    page.locator(".offer").first.tap()
    page.locator(".target").first.tap()
    confirm(page, "Cancel")
    expect(button(page, "Take back")).to_have_count(0)
    assert moves_of(page) == []
    meant = page.locator(".target").last.get_attribute("data-key")
    page.locator(".target").last.tap()
    confirm(page, "Play it")
    expect(page.get_by_role("status")).to_contain_text("Waiting for Bo")
    assert moves_of(page) == [meant]
