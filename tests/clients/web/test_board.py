"""The analysis board, as a person at a real table uses it."""

import re
from random import Random

import pytest

from niwashi.engine import Position
from niwashi.engine.play.chance import random_outcome
from tests.cases import find_case
from tests.clients.web.hosting import Hosted
from tests.clients.web.playing import PHONE, SETTLED, button, expect, fits_its_screen, resign, review

pytestmark = pytest.mark.ci

MOST_TAPS = 90
PLOTS = {
    "Green": [(1, -2), (0, -1), (1, -1), (1, 0), (1, 1), (-1, 2)],
    "Yellow": [(-1, -1), (2, -1), (2, 0), (-1, 1), (0, 1)],
    "Pink": [(0, -2), (-2, 0), (-1, 0), (-2, 1), (0, 2)],
}
HEIGHTS = {1: [(1, -2), (2, -1), (-2, 1), (0, 1)], 2: [(0, -1), (-1, 0), (-1, 1)], 3: [(1, -1)], 4: [(1, 0)]}
# A second tap makes a chip.
IMPROVEMENTS = {"Watershed": [(1, -2)], "Enclosure": [(-1, 1), (-1, 2)], "Fertilizer": [(1, 0), (0, 2), (0, 1), (0, 1)]}
CHANNELS = [((1, 0), (2, -1)), ((1, -1), (1, 0)), ((-1, 0), (-1, 1)), ((-2, 1), (-1, 0))]
TAKENOKO = """game: takenoko
players: 2
turn: seat 1, sun
garden: 0,-2 p g1+w / -1,-1 y g2 g3:se y1:sw / -2,0 p p2:se pond g4+f y / -2,1 p1:ne y2+e y1^f g / -1,2 g+e p+f
gardener: 1,0
panda: -1,0
hand-1: g-line p4 panda-g
claimed-1: panda-y
stock-1: 1g 1p 1 channel
hand-2: plot-? gardener-? panda-?
claimed-2: panda-p panda-g
stock-2: 1y
"""
GARDENS = find_case("games/gardens-2p-11").text
OPPONENT_TO_MOVE = TAKENOKO.replace("seat 1", "seat 2").replace("stock-2: 1y", "stock-2: 2y")


class Person:
    """Counts their taps, and waits after each for the server's answer."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, *names, within="body"):
        for name in names:
            # One selector costs far less than a search of the whole page by role.
            labelled = f'[aria-label^="{name}"]:is(button, [role=button])'
            self.press(self.page.locator(f'{within} {labelled}, {within} :is(button, a):text-is("{name}")').first)

    def press(self, control):
        control.tap()
        self.taps += 1
        self.page.locator(".table[aria-busy=true]").wait_for(state="detached")

    def act(self, *keys):
        for key in keys:
            selector = ".target" if key == "anywhere" else f'[data-key="{key}"]:not([aria-disabled])'
            self.press(self.page.locator(f".table {selector}").first)

    def pick(self, opener, card):
        self.tap(opener)
        self.press(self.page.locator(f'dialog [data-piece="{card}"]'))

    def enter(self, *names):
        for name in names:
            self.press(button(self.page.locator(".chance-picker"), name))


def cell(place):
    return "{},{}".format(*place).replace("-", "\N{MINUS SIGN}")


def copied(page, what):
    button(page.locator(".bar"), "Copy").click()
    text = page.locator(f'dialog [aria-label="{what}"]').input_value()
    button(page, "Close").click()
    return text


def paste(page, text):
    page.get_by_role("link", name="Analyse").click()
    page.locator("textarea").fill(text)
    button(page, "Open").click()


def expect_advice(page):
    expect(page.locator(".advice button").first).to_contain_text(re.compile(r"Best · \d+%"))
    expect(
        page.locator(".table").get_by_role("img", name="advised").or_(page.locator(".pointer")).first
    ).to_be_visible()


def same_table(record, other):
    return Position.from_record(record).to_snapshot() == Position.from_record(other).to_snapshot()


@pytest.mark.timeout(900)
def test_sixteen_plots_are_entered_on_a_phone_and_followed_for_two_rounds(visit, server):
    page = visit(server.url, PHONE)
    person = Person(page)
    person.tap("Analyse", "Set up a position")
    tools = {f"{colour} plot": cells for colour, cells in PLOTS.items()} | IMPROVEMENTS
    tools |= {f"Bamboo {height} high": cells for height, cells in HEIGHTS.items()}
    for tool, cells in (tools | {"Gardener": [(1, 0)], "Panda": [(-1, 0)]}).items():
        person.tap(tool, within=".toolbox")
        person.act(*map(cell, cells))
    expect(page.locator(".board .fault")).to_have_count(2)
    person.tap("Channel", within=".toolbox")
    for first, second in CHANNELS:
        names = [f'[data-key="Channel between {cell(a)} and {cell(b)}"]' for a, b in [(first, second), (second, first)]]
        person.press(page.locator(", ".join(names)))
    for card in ("plot-green-line", "gardener-pink-plain", "panda-green"):
        person.pick("Add a card to the hand of seat 1", card)
    for seat, card in [(1, "yellow"), (2, "pink"), (2, "green")]:
        person.pick(f"Add a card claimed by seat {seat}", f"panda-{card}")
    person.tap("One more eaten green section for seat 1", "One more eaten pink section for seat 1")
    person.tap("One more channel for seat 1", "One more eaten yellow section for seat 2", "Sun")
    assert fits_its_screen(page)
    person.tap("Analyse", within=".bar")
    expect_advice(page)
    expect(page.locator(".beliefs li")).to_have_count(8)
    assert person.taps <= MOST_TAPS
    assert same_table(copied(page, "Set-up"), TAKENOKO)

    person.act("channel", "panda", "anywhere", "end")
    person.enter("Rain")
    person.act("skip", "channel", "draw panda")
    person.enter("Not seen")
    person.act("end")
    person.enter("Wind")
    person.act("plots")
    person.enter("Green", "Yellow", "Green")
    person.act("place yellow", "anywhere", "channel", "end")
    person.enter("Clouds")
    person.act("take watershed", "channel", "gardener", "anywhere", "end")
    person.enter("Storm")
    page.reload()
    expect_advice(page)
    record = copied(page, "Record")
    assert re.findall(r"\* (.*)", record) == [
        *("weather rain", "card ?", "weather wind", "tiles green green yellow", "weather clouds", "weather storm")
    ]
    start, end = (Position.from_record(each).to_snapshot()["takenoko"] for each in (TAKENOKO, record))
    assert (end["turn"]["round"] - start["turn"]["round"], len(end["plots"])) == (2, 17)
    assert fits_its_screen(page)


@pytest.mark.timeout(900)
def test_gardens_are_entered_on_a_phone_and_followed_for_two_rounds(visit, server):
    position, chooser = Position.from_record("game: gardens\nplayers: 3"), Random(1)
    for seed in range(27):
        position = position.play(
            random_outcome(position, seed) if position.is_chance else chooser.choice(position.legal_moves())
        )
    table = position.to_snapshot()["gardens"]
    page = visit(f"{server.url}/#/board", PHONE)
    person = Person(page)
    page.get_by_role("combobox", name="Game").select_option("gardens")
    page.get_by_role("combobox", name="Players").select_option("3")
    person.tap("Set up a position")
    for seat, garden in enumerate(table["gardens"], 1):
        for row in garden["rows"]:
            # The visitor goes to the card that was put down last.
            for place in sorted(row["places"], key=lambda place: place["column"] == row["visitor"]):
                side = f"{abs(place['column'])} {'left' if place['column'] < 0 else 'right'}"
                person.pick(f"Seat {seat}, row {row['row'].upper()}, {side}", place["card"]["name"])
        page.get_by_label(f"Track of seat {seat}").fill(str(garden["track"]))
        page.keyboard.press("Enter")
        page.locator(SETTLED).wait_for()
    for row in table["display"]:
        for card in row["cards"]:
            person.pick(f"Add a card to offer {row['row'].upper()}", card["name"])
    assert fits_its_screen(page)
    person.tap("Analyse", within=".bar")
    expect_advice(page)
    assert person.taps <= MOST_TAPS
    entered = Position.from_record(copied(page, "Set-up"))
    assert (entered.scores, entered.legal_moves()) == (position.scores, position.legal_moves())

    page.get_by_label("Analysis", exact=True).uncheck()
    picker, last_round = page.locator(".chance-picker"), f"Round {table['round'] + 2} of"
    while picker.count() or last_round not in page.locator(".situation").inner_text():
        if picker.count():
            person.press(picker.locator('.face[aria-pressed="false"]').first)
        else:
            person.press(page.locator(".offer:not([aria-disabled])").first)
            person.act("anywhere")
    record = copied(page, "Record")
    assert (record.count("* display"), Position.from_record(record).is_chance) == (6, False)


def test_a_card_that_the_decks_lack_is_put_together_from_its_features(page):
    paste(page, "game: gardens\nplayers: 1")
    button(page, "Edit").click()
    button(page, "Seat 1, row B, 2 left").click()
    for name in ("Add a maple", "Add a path to the north", "Add a pine", "Use this card"):
        button(page, name).click()
    button(page.get_by_role("status"), "Move it in").click()
    expect(button(page, "Seat 1, row B, 1 left: pine + maple + path north")).to_be_visible()
    assert fits_its_screen(page)


def test_bamboo_on_a_dry_plot_is_marked_there_and_mended_in_one_tap(page):
    paste(page, TAKENOKO.replace("-1,-1 y", "-1,-1 y3"))
    expect(page.locator(".board .fault")).to_have_attribute("aria-label", re.compile("isn't irrigated"))
    page.reload()
    button(page.get_by_role("status"), "Remove the bamboo").click()
    expect(page.locator(".fault")).to_have_count(0)
    button(page, "Undo").click()
    button(page.locator(".fault-list"), "Remove the bamboo").click()
    button(page, "Analyse").click()
    assert same_table(copied(page, "Set-up"), TAKENOKO)


def test_an_unseen_card_is_claimed_and_another_line_keeps_the_first_even_for_a_friend(page, visit):
    paste(page, OPPONENT_TO_MOVE)
    button(page, "Claim a card").click()
    page.locator('dialog [data-piece="panda-yellow"]').click()
    page.locator(".steps [aria-current]").wait_for()
    button(page, "Step back").click()
    expect(page.locator(".steps [aria-current]")).to_have_count(0)
    page.locator('[data-key="plots"]').click()
    button(page, "At random").click()
    expect(page.locator(".steps [aria-current]")).to_contain_text("Plots drawn")

    friend = visit(copied(page, "Link"))
    expect(friend.locator(".steps [aria-current]")).to_contain_text("Plots drawn")
    friend.locator(".steps .fork").click()
    expect(friend.locator(".steps .fork")).to_contain_text("Draw plots")
    assert copied(friend, "Record").endswith("\n\n2 claim panda-yellow\n")
    button(friend, "Edit").click()
    button(friend, "Cancel").click()
    button(friend, "Copy").click()
    assert friend.locator("dialog img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 300


def test_what_holds_no_board_is_refused_with_its_cause(page, server):
    paste(page, "game: takenoko\nplayers: 2\n1 <b>chanel</b>\n")
    expect(page.locator(".faults code")).to_have_text(["1 <b>chanel</b>"])
    page.goto(f"{server.url}/#/board/1/eJyrVkpPzE1V")
    expect(page.get_by_role("alert")).to_contain_text("Was it copied whole?")


def test_a_step_of_a_review_opens_with_the_rest_of_the_game_ahead(page):
    review(page, "".join(GARDENS.splitlines(keepends=True)[:14]))
    page.get_by_role("slider").fill("4")
    button(page, "Analyse this position").click()
    page.locator(".steps").wait_for()
    assert len(Position.from_record(copied(page, "Record")).history) == 4
    assert page.locator(".steps button").count() > 4


def test_a_match_without_hints_leads_to_the_board_only_once_it_is_over(visit, server):
    match = Hosted(server, "gardens", allowHints=False)
    page = visit(f"{server.url}/#/review/{match.id}")
    page.locator(".mistakes").wait_for()
    expect(button(page, "Analyse this position")).to_have_count(0)
    page.goto(match.link(1))
    button(page, "Resign").wait_for()
    expect(button(page, "Analyse this position")).to_have_count(0)
    resign(page)
    page.locator(".result").wait_for()
    button(page, "Analyse this position").click()
    expect(page.locator(".steps [aria-current]")).to_contain_text("Left the game")
