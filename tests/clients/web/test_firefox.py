import shutil
from random import Random

import pytest

from niwashi.engine import adjudicate
from tests.cases import find_case
from tests.clients.web.playing import DESKTOP, button, expect, figures, make_a_move, play_to_the_end, review, start_game
from tests.server.running import PATIENCE

pytestmark = pytest.mark.ci


@pytest.fixture(scope="module")
def firefox(playwright):
    """The system's own Firefox, driven over WebDriver BiDi."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "this test needs firefox-esr or firefox on the PATH"
    with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as browser:
        yield browser


@pytest.fixture
def page(firefox, server):
    faults = []
    with firefox.new_page(**DESKTOP) as page:
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(server.url)
        yield page
    assert faults == []


@pytest.mark.timeout(1200)
def test_a_whole_game_is_played_across_a_reload(page, server):
    start_game(page, "The Gardens")
    make_a_move(page, Random(1))
    page.reload()
    play_to_the_end(page, Random(1))

    record = server.post("MatchService/GetMatch", {"matchId": page.url.split("/")[-2]}).json["record"]
    assert figures(page, "Total") == [str(score) for score in adjudicate(record).scores]


@pytest.mark.timeout(1200)
def test_a_review_is_stepped_through_and_outlasts_a_reload(page):
    record = "\n".join(find_case("games/takenoko-2p-01").text.splitlines()[:30])
    review(page, record)
    assert figures(page, "Score") == [str(score) for score in adjudicate(record).scores]
    button(page, "To the latest move").click()
    expect(page.locator(".board .plot").first).to_be_visible()
    button(page, "To the start").click()
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("Luck")
