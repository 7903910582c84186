import re
from random import Random

import pytest

from tests.clients.web.playing import FRIEND, YOU, button, download_record, expect, make_a_move, start_game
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


def test_a_match_that_is_gone_says_so(visit, server):
    page = visit(f"{server.url}/#/match/gone/1")
    expect(page.get_by_role("alert")).to_contain_text("no such game")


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
