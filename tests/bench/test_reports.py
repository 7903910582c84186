import csv
import io
import json
import re
from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from niwashi.bench import Sprt
from niwashi.bench.reports import to_csv, to_html, to_json
from tests.bench.runs import quick_run, randoms, without_times

AWKWARD_NAMES = ["<script>alert(1)</script>", "=1+1", " @SUM(A1)", '$\\frac{$ & "x", y', "庭師\x1b[2J\n-2"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.texts = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)

    def plots(self):
        return [ElementTree.fromstring(b64decode(address.partition(",")[2])) for address in self.addresses]


@pytest.fixture(scope="module")
def tournament():
    return quick_run(randoms(AWKWARD_NAMES), games=4)


def test_names_stay_text_in_the_page_and_its_plots(tournament):
    page = Page(to_html(tournament))
    assert "script" not in page.tags
    assert set(AWKWARD_NAMES[:4]) <= set(page.texts)
    for plot in page.plots():
        assert set(AWKWARD_NAMES[:4]) <= set(plot.itertext())
        assert not plot.findall(".//{*}script")


def test_the_page_holds_its_three_plots_and_loads_nothing():
    html = to_html(quick_run(sprt=Sprt()))
    page = Page(html)
    assert {"Ratings", "The sequential test", "Strength against time"} <= set(page.texts)
    assert [address[:18] for address in page.addresses] == ["data:image/svg+xml"] * 3
    assert not re.search(r"url\(|@import|https?:", html)


def test_names_stay_text_in_the_csv(tournament):
    rows = list(csv.DictReader(io.StringIO(to_csv(tournament))))
    names = [row["name"] for row in rows]
    assert names == [AWKWARD_NAMES[0], "'=1+1", "' @SUM(A1)", AWKWARD_NAMES[3], "庭師\\x1b[2J\\n-2"]
    for row, player in zip(rows, tournament.players, strict=True):
        assert [float(row[column]) for column in ("elo", "elo_low", "elo_high")] == pytest.approx(player.elo, abs=1e-6)


def test_the_json_holds_what_it_takes_to_reproduce_the_run():
    results = quick_run(game="takenoko", games=5, seed=None, options={"max-rounds": 9})
    saved = json.loads(json.dumps(to_json(results), allow_nan=False))
    again = quick_run([player["player"] for player in saved["players"]], games=saved["games_asked"], **saved["terms"])
    assert without_times(again) == without_times(results)
