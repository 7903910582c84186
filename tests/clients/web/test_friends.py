import re
from random import Random

import pytest

from tests.clients.web.playing import (
    CONTROLS,
    FRIEND,
    YOU,
    button,
    confirm,
    download_record,
    expect,
    make_a_move,
    resign,
    start_game,
)

pytestmark = pytest.mark.ci
MARKUP = ["<script>alert(1)</script>", "=1+1 <img src=x onerror=alert(1)>"]


def invite(page, title, name=""):
    start_game(page, title, (YOU, FRIEND), name=name)
    return page.get_by_label("Link for seat 2").input_value()


def join(visit, link, name=""):
    page = visit(link)
    page.get_by_label("Your name").fill(name)
    button(page, "Take your seat").click()
    return page


def test_a_friend_joins_by_link_and_both_names_stay_text(page, visit):
    friend = join(visit, invite(page, "The Gardens", MARKUP[0]), MARKUP[1])
    expect(page.locator(".log")).to_contain_text("Joined the game")
    make_a_move(page, Random(1))
    make_a_move(friend, Random(1))
    resign(page)
    expect(page.locator(".result h2")).to_have_text(f"{MARKUP[1]} wins")
    expect(friend.locator(".result h2")).to_have_text("You win!")
    friend.get_by_role("link", name="Review this game").click()

    for place in (page.locator(".log"), page.locator(".table"), page.locator(".result"), friend.locator(".totals")):
        for name in MARKUP:
            expect(place).to_contain_text(name)
    for each in (page, friend):
        expect(each.locator("main script, main img")).to_have_count(0)


def test_an_invitation_seats_one_person_who_can_follow_it_again(page, visit):
    link = invite(page, "Takenoko")
    friend = join(visit, link)
    friend.get_by_label("Your cards").wait_for()
    friend.goto(link)
    friend.get_by_label("Your cards").wait_for()

    expect(join(visit, link).get_by_role("alert")).to_contain_text("has been taken")
    expect(visit(link[:-3]).get_by_role("alert")).to_contain_text("Was it copied whole?")


def test_the_address_of_a_match_shows_a_stranger_no_cards(page, visit):
    start_game(page, "Takenoko")
    expect(page.locator(".card")).to_have_count(3)
    stranger = visit(page.url)
    assert download_record(stranger).count("* card ?") == 6
    expect(stranger.locator(CONTROLS)).to_have_count(0)
    expect(stranger.locator(".watching")).to_contain_text("doesn't hold seat 1")


def test_the_ai_can_stand_in_for_a_friend_who_does_not_come(page):
    invite(page, "The Gardens")
    button(page, "Let the AI play it").click()
    confirm(page, "Cancel")
    expect(page.get_by_label("Link for seat 2")).to_be_visible()
    button(page, "Let the AI play it").click()
    confirm(page, "Give it to the AI")
    expect(page.locator(".invitations")).to_have_count(0)
    expect(page.locator(".log")).to_contain_text("The AI takes over")
    make_a_move(page, Random(1))
    expect(page.locator(".neighbours .beds [role=img]")).to_have_count(1)


def test_an_invitation_gives_its_terms_and_warns_its_own_host(page, visit):
    start_game(page, "Takenoko", (YOU, FRIEND), name="Ada", clock="1 day a move")
    link = page.get_by_label("Link for seat 2").input_value()
    friend = visit(link)
    friend.get_by_label("Your name").fill("Bo")
    friend.reload()
    friend.get_by_role("link", name="New game").click()
    friend.go_back()
    expect(friend.locator("form")).to_contain_text(re.compile("play Takenoko.*Ada.*1 day a move"))
    expect(friend.get_by_label("Your name")).to_have_value("Bo")

    page.goto(link)
    expect(page.get_by_role("heading")).to_have_text("This link is for your friend")
    page.get_by_role("link", name="Back to your game").click()
    button(friend, "Take your seat").click()
    expect(page.locator(".log")).to_contain_text("Joined the game")

    page.get_by_role("link", name="New game").click()
    expect(page.locator(".matches li")).to_contain_text(re.compile(r"against Bo.*Your move.*Round 1 · 0 \S 0"))


def test_one_link_carries_the_seat_to_another_browser_and_one_only_watches(page, visit):
    start_game(page, "Takenoko")
    button(page, "Share").click()
    seat_link = page.get_by_role("textbox", name="Link to your seat").input_value()
    spectator = visit(page.get_by_role("textbox", name="Link for spectators").input_value())
    other = visit(seat_link)
    button(other, "Channel 20 left").click()
    assert other.url == page.url
    expect(spectator.locator(".log")).to_contain_text("Take a channel")
    expect(spectator.locator(".watching")).to_contain_text("You are watching")
    expect(spectator.locator(".card")).to_have_count(0)
