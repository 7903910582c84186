"""A late game of four seats, and its review, on a small screen."""

import re
from itertools import pairwise
from random import Random

import pytest

from tests.cases import find_case
from tests.clients.web.hosting import Hosted
from tests.clients.web.playing import (
    AI,
    PHONE,
    YOU,
    button,
    download_record,
    expect,
    fits_its_screen,
    is_in_sight,
    make_a_move,
    review,
    start_game,
)

pytestmark = pytest.mark.ci

SMALLEST_FIGURE = """figures => Math.min(...figures.map(
    (figure) => parseFloat(getComputedStyle(figure).fontSize) * figure.getScreenCTM().a))"""
CUT_OFF = "line => line.scrollHeight > line.clientHeight + 1 || line.scrollWidth > line.clientWidth + 1"


def sizes(parts):
    return [min(box["width"], box["height"]) for part in parts.all() if (box := part.bounding_box())]


def pinch(page, spans):
    touch, box = page.context.new_cdp_session(page), page.locator(".viewport").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for index, span in enumerate(spans):
        fingers = [{"x": x + side * span / 2, "y": y} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove" if index else "touchStart", "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_late_game_can_be_read_and_played_without_scrolling(visit, server):
    match = Hosted(server, "takenoko", 4, timeControl={"initial": "3000s"})
    for seat in [1, 2, 3, 4] * 7:
        match.play_turn(seat, "skip", "choose sun", "plots", "place", "channel", "end", "gardener", "panda", "take")
    page = visit(match.link(1), PHONE)
    button(page, "Lay a channel").tap()
    assert page.locator(".board .plot").count() == 27
    assert page.locator(".board .plaque text").evaluate_all(SMALLEST_FIGURE) >= 11
    assert min(sizes(page.locator(".target"))) >= 44
    assert page.evaluate("scrollY") == 0
    assert all(is_in_sight(page, page.locator(part)) for part in (".viewport", ".stock", ".hand"))
    assert not page.get_by_role("status").evaluate(CUT_OFF)
    assert fits_its_screen(page)

    page.keyboard.press("Escape")
    button(page, "Show the whole board").tap()
    for plot in page.locator(".board .plot").all():
        expect(plot).to_be_in_viewport(ratio=0.99)
    assert page.locator(".board .plaque text").evaluate_all(SMALLEST_FIGURE) >= 11
    whole = page.locator(".board").bounding_box()["width"]
    pinch(page, range(60, 240, 30))
    page.wait_for_function(f"document.querySelector('.board').getBoundingClientRect().width > {2 * whole}")

    button(page, "Resign").scroll_into_view_if_needed()
    expect(page.get_by_role("timer")).to_have_count(4)
    for part in (page.get_by_role("timer").last, page.locator(".weather")):
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("case", "lines"), [("takenoko-4p-06", 150), ("gardens-4p-16", 80)])
def test_a_review_keeps_its_marks_apart_and_brings_a_mistake_into_view(visit, server, case, lines):
    page = visit(server.url, PHONE)
    review(page, "\n".join(find_case(f"games/{case}").text.splitlines()[:lines]))
    page.locator(".plot .mark").first.wait_for()
    lefts = sorted(mark.bounding_box()["x"] for mark in page.locator(".plot .mark").all())
    assert all(right - left >= 24 for left, right in pairwise(lefts))
    assert not page.locator(".totals").evaluate(CUT_OFF)
    assert fits_its_screen(page)

    page.locator(".mistakes button").last.tap()
    pointed = page.locator(".pointed, .pointers").all()
    assert pointed
    assert all(is_in_sight(page, part) for part in pointed)
    assert is_in_sight(page, page.locator(".viewport, .to-move .beds"))


def test_a_claimed_card_shows_its_goal_at_a_tap(visit, server):
    page = visit(server.url, PHONE)
    review(page, "".join(re.split("(claim .*)", find_case("games/takenoko-4p-06").text)[:2]))
    button(page, "To the latest move").tap()
    button(page, "1 of 7 cards claimed").tap()
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(re.compile(r"\d points: \w+ "))


@pytest.mark.parametrize("title", ["Takenoko", "The Gardens"])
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
    brand, *others = (link.bounding_box() for link in links)
    assert brand["x"] + brand["width"] < others[0]["x"]
    assert others[-1]["x"] + others[-1]["width"] <= PHONE["viewport"]["width"]
    assert max(link["height"] for link in others) <= brand["height"]
