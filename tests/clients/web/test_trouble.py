import re
from random import Random

import pytest

from tests.clients.web.hosting import Hosted
from tests.clients.web.playing import FRIEND, YOU, button, confirm, download_record, expect, make_a_move, start_game
from tests.server.running import running_server

pytestmark = pytest.mark.ci
KEY = "a-key-that-is-long-enough"


def test_a_move_made_while_the_server_is_down_is_played_once_it_is_back(visit, tmp_path):
    with running_server("--data-dir", tmp_path) as first:
        page = visit(first.url)
        start_game(page, "Takenoko")
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    button(page, "Channel 20 left").click()

    with running_server("--data-dir", tmp_path, "--http-port", first.url.rpartition(":")[2]):
        expect(page.locator(".prompt")).to_have_text("1 action left.")
        expect(page.get_by_role("alert")).to_have_count(0)
        assert download_record(page).count("1 channel") == 1


def test_a_move_whose_reply_is_lost_is_played_once(page):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    start_game(page, "Takenoko")
    page.route("**/PlayMove", lose_the_reply, times=1)
    with page.expect_response("**/PlayMove") as retry:
        button(page, "Channel 20 left").click()
    assert retry.value.json()["wasPlayedBefore"]
    expect(page.locator(".prompt")).to_have_text("1 action left.")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_seat_outlasts_a_server_that_has_lost_its_match_and_is_forgotten_only_on_request(page):
    start_game(page, "Takenoko")
    page.route("**/*.MatchService/*", lambda route: route.fulfill(status=404, json={"code": "not_found"}))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("no such game")
    page.get_by_role("link", name="New game").first.click()
    expect(page.locator(".matches")).to_contain_text("Not on this server")

    page.unroute("**/*.MatchService/*")
    page.go_back()
    expect(page.locator(".card")).to_have_count(3)
    page.go_forward()
    button(page, "Forget").click()
    confirm(page, "Forget it")
    expect(page.locator(".matches li")).to_have_count(0)


def test_word_of_an_absent_server_goes_when_it_is_back(page):
    button(page, "Start the game").wait_for()
    for act in (button(page, "Start the game").click, page.reload):
        page.route(re.compile("Service/|healthz"), lambda route: route.abort())
        act()
        expect(page.get_by_role("alert")).to_contain_text("can't be reached")
        page.unroute_all()
        expect(page.get_by_role("alert")).to_have_count(0)
        expect(button(page, "Start the game")).to_be_enabled()


def test_only_one_of_many_tabs_holds_a_connection_and_all_follow_their_match(visit, server):
    match, waiting = Hosted(server, "gardens"), set()
    first = visit(match.link(1))
    first.locator(".offer").first.wait_for()
    tabs = [first.context.new_page() for _ in range(3)]
    first.context.on("request", lambda request: '"wait"' in (request.post_data or "") and waiting.add(request))
    for ending in ("requestfinished", "requestfailed"):
        first.context.on(ending, lambda request: waiting.discard(request))
    for tab in tabs:
        tab.goto(first.url)
        tab.locator(".offer").first.wait_for()
    match.play_turn(1)
    for tab in (first, *tabs):
        expect(tab.get_by_role("status")).to_contain_text("Waiting for Bo")
    assert len(waiting) <= 1


def test_a_game_can_be_played_where_the_browser_stores_nothing(page):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('forbidden') }})")
    page.reload()
    start_game(page, "The Gardens")
    make_a_move(page, Random(1))
    assert "\n1 take " in download_record(page)


def test_a_server_with_a_key_asks_the_host_for_it_and_not_the_friend(visit):
    with running_server(NIWASHI_API_KEY=KEY) as server:
        page = visit(server.url)
        for question, key in [("This server needs a key", "wrong"), ("That key wasn't accepted", KEY)]:
            page.get_by_role("dialog", name=question).get_by_label("API key").fill(key)
            button(page, "Use this key").click()
        start_game(page, "Takenoko", (YOU, FRIEND))

        friend = visit(page.get_by_label("Link for seat 2").input_value())
        button(friend, "Take your seat").click()
        expect(friend.locator(".card").first).to_have_accessible_name(re.compile(r"\d points"))
