import re
from random import Random

import pytest

from niwashi.engine import Position, adjudicate
from tests.clients.web.hosting import Hosted
from tests.clients.web.playing import (
    AI,
    CONTROLS,
    YOU,
    button,
    confirm,
    download_record,
    expect,
    figures,
    is_still_playing,
    log,
    make_a_move,
    play_to_the_end,
    resign,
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

    if title == "The Gardens":
        last_card = Position.from_record(download_record(page).rstrip().rpartition("\n")[0])
        in_play = ("walked_trees", "fountains", "benches")
        before, after = (each.breakdown[last_card.to_move - 1] for each in (last_card, verdict))
        told = map(int, re.findall(r"\+(\d+) point", log(page)[-1]))
        assert sum(told) == sum(after[source] - before[source] for source in in_play)

    page.get_by_role("link", name="Review this game").click()
    assert figures(page, "Score") == scores
    expect(page.locator(".curve")).to_have_count(2)


def test_no_leaf_covers_the_name_of_its_cell(page):
    start_game(page, "Takenoko")
    button(page, "Plots 27 left").click()
    page.locator(".main-actions [data-key^=place]").first.click()
    page.locator(".target").first.click()
    expect(page.locator(".growth > g + .coordinates")).to_have_count(1)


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
        expect(page.locator(".offer:not([aria-disabled])")).to_have_count(0)
        button(page, "Step forward").click()
    expect(page.locator(".offer:not([aria-disabled])")).not_to_have_count(0)

    page.reload()
    button(page, "Step back").click()
    expect(page.get_by_role("status")).to_have_text(re.compile("^Your move.*Looking back"))
    expect(placed).to_have_count(2)
    button(page, "Go to it").click()
    expect(placed).to_have_count(3)


def test_resigning_asks_first(page):
    start_game(page, "Takenoko")
    button(page, "Resign").click()
    button(page, "Cancel").click()
    assert "resign" not in download_record(page)
    resign(page)
    expect(page.locator(".result")).to_contain_text("Niwashi wins")


def test_the_lobby_passes_on_table_options_and_leads_back_to_the_match(page):
    start_game(page, "Takenoko", mirror="yes")
    address = page.url
    page.get_by_role("link", name="New game").click()
    page.get_by_role("link", name="Your move").click()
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


def test_no_replay_runs_on_the_players_clock(page):
    start_game(page, "The Gardens", (YOU, AI, AI, AI), pace="Step by step", clock="1 minute a move")
    make_a_move(page, Random(1))
    expect(page.locator(".beds [role=img]")).to_have_count(4)
    expect(page.locator(CONTROLS)).not_to_have_count(0)


def test_a_game_that_ends_early_says_why_and_shows_no_final_scoring(visit, server):
    match = Hosted(server, "gardens")
    for seat in [1, 2] * 3:
        match.play_turn(seat)
    scores = adjudicate(match.record).scores
    leader = 1 + scores.index(max(scores))
    match.call("Resign", seatToken=match.tokens[leader - 1])
    page = visit(match.link(1))
    despite = ", and so lost despite a higher score" * (scores[0] != scores[1])
    expect(page.locator(".result")).to_contain_text(f"{['Ada', 'Bo'][leader - 1]} resigned{despite}.")
    expect(page.locator(".outlook")).to_have_text(["No final scoring: the game ended early."] * 2)

    page.goto(Hosted(server, "gardens", timeControl={"moveLimit": "0.1s"}).link(2))
    expect(page.locator(".result")).to_contain_text("Ada ran out of time.")


def test_a_newcomer_finds_the_rules_and_is_told_why_a_control_is_grey(page):
    button(page, "How to play").last.click()
    expect(page.get_by_role("dialog")).to_contain_text("10 for each rival with fewer")
    confirm(page, "Close")
    start_game(page, "Takenoko")
    button(page, "Channel 20 left").click()
    expect(page.locator(".prompt")).to_have_text("1 action left.")
    reasons = {"Channel 19 left": "taken that action", "Panda": "nowhere to go", "Lay a channel": "No side is free"}
    for name, reason in reasons.items():
        button(page, name).click(force=True)
        expect(page.get_by_role("tooltip")).to_contain_text(reason)
    button(page, "Rules").click()
    expect(page.get_by_role("dialog", name="How to play Takenoko")).to_contain_text("The weather")
