import json
import re
from dataclasses import replace
from unicodedata import normalize

import pytest

from niwashi.bench import Entrant, Sprt, Terms
from niwashi.bench.config import make_config
from niwashi.bench.play.game import SeatResult
from niwashi.bench.storage.error_logs import log_errors
from niwashi.bench.storage.folder import RunFolder
from niwashi.clients.arena.players import create_player
from niwashi.engine import NiwashiError
from niwashi.engine.gardens.decks import STAND_IN_FILE
from tests.bench.bots.playing import program
from tests.bench.runs import names_in, quick_run, randoms, stored_games, without_times
from tests.server.running import PATIENCE

PAIR = randoms("ab")


def stored_run(folder, entrants=PAIR, **settings):
    return quick_run(entrants, out=folder, **settings)


def newest_games(folder, results):
    return stored_games(folder)[-results.timing.games :]


def rewrite_lines(folder, change):
    path = folder / "games.jsonl"
    path.write_text("".join(change(path.read_text().splitlines(keepends=True))))


@pytest.mark.parametrize("sprt", [None, Sprt(0, 200)])
def test_a_finished_run_plays_nothing_more(sprt, tmp_path):
    first, second = (stored_run(tmp_path, games=100, sprt=sprt) for _ in range(2))
    assert second.timing.games == 0
    assert replace(second, timing=None) == replace(first, timing=None)


@pytest.mark.parametrize(("players", "seats"), [(2, 1), (2, 2), (4, 2), (3, 3), (7, 3), (6, 4)])
def test_a_run_with_gaps_and_a_torn_last_line_resumes_to_the_same_results(players, seats, tmp_path):
    entrants = randoms("abcdefg"[:players])
    whole = stored_run(tmp_path, entrants, games=24, seats=seats)
    rewrite_lines(tmp_path, lambda lines: [*lines[:1], *lines[9:14], lines[14][:-20]])
    resumed = stored_run(tmp_path, entrants, games=24, seats=seats)
    assert without_times(resumed) == without_times(whole)
    assert resumed.timing.games == whole.games - 6
    assert len(stored_games(tmp_path)) == whole.games


def test_more_games_extend_a_run_and_fewer_use_its_start(tmp_path):
    short = stored_run(tmp_path, games=10)
    assert stored_run(tmp_path, games=30).timing.games == 20
    assert without_times(stored_run(tmp_path, games=10)) == without_times(short)


def test_a_line_that_is_stored_twice_counts_once(tmp_path):
    whole = stored_run(tmp_path)
    rewrite_lines(tmp_path, lambda lines: lines + lines[:3])
    assert stored_run(tmp_path).players == whole.players


@pytest.mark.parametrize(("names", "seats"), [("ab", 1), ("ab", 2), ("abcd", 2), ("abc", 3), ("abcdef", 4)])
def test_adding_a_player_plays_only_its_games(names, seats, tmp_path):
    before = stored_run(tmp_path, randoms(names), games=24, seats=seats)
    after = stored_run(tmp_path, randoms(["new", *reversed(names)]), games=24, seats=seats)
    assert all("new" in names_in(game) for game in newest_games(tmp_path, after))
    assert after.games == before.games + after.timing.games
    assert after.players[0].games == after.timing.games >= 12


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("replacement", [Entrant("a", "random", "2"), Entrant("a", "greedy")])
def test_replacing_a_player_plays_only_its_games(replacement, seats, tmp_path):
    before = stored_run(tmp_path, randoms("abcde"), games=30, seats=seats)
    after = stored_run(tmp_path, [replacement, *randoms("bcde")], games=30, seats=seats)
    assert all("a" in names_in(game) for game in newest_games(tmp_path, after))
    assert (after.games, after.timing.games) == (before.games, before.players[0].games)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize(("then", "now"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_name_in_another_unicode_form_is_the_same_player(then, now, seats, tmp_path):
    before, after = (
        stored_run(tmp_path, randoms(normalize(form, "Émile Fay Zoë Åsa Bo").split()), games=16, seats=seats)
        for form in (then, now)
    )
    assert (after.games, after.timing.games) == (before.games, 0)


@pytest.mark.parametrize("player", ["random", program("sound")], ids=["built in", "program"])
@pytest.mark.parametrize(
    ("then", "now", "replayed"),
    [("1", "1.0", 0), ("1.00", "1", 0), ("2,5", "2.5", 0), ("01", "1", 0), ("1.1", "1.10", 2), ("1", "10", 2)],
)
def test_a_version_that_a_spreadsheet_has_respelt_is_the_same(player, then, now, replayed, tmp_path):
    _, after = (
        stored_run(tmp_path, [Entrant("a", player, version), "random"], games=2, grace=PATIENCE)
        for version in (then, now)
    )
    assert after.timing.games == replayed


def test_half_a_pair_is_finished_on_its_own_deal_after_the_roster_changes(tmp_path):
    stored_run(tmp_path)
    rewrite_lines(tmp_path, lambda lines: lines[:-1])
    stored_run(tmp_path, randoms("cab"))
    deals = [game["deal"] for game in stored_games(tmp_path) if "c" not in names_in(game)]
    assert sorted(deals) == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"game": "takenoko"}, "game gardens, not takenoko"),
        ({"seats": 3}, "seats 2, not 3"),
        ({"time": 0.2}, "time 100ms, not 200ms"),
        ({"grace": 2}, "grace 500ms, not 2s"),
        ({"seed": 2}, "seed 1, not 2"),
    ],
)
def test_other_rules_or_clocks_are_refused(terms, message, tmp_path):
    stored_run(tmp_path)
    games = stored_games(tmp_path)
    with pytest.raises(NiwashiError, match=message):
        stored_run(tmp_path, **terms)
    assert stored_games(tmp_path) == games


def test_another_option_is_refused_but_a_default_that_is_spelt_out_is_not(tmp_path):
    stored_run(tmp_path, game="takenoko", games=2)
    assert stored_run(tmp_path, game="takenoko", games=2, options={"mirror": "no"}).timing.games == 0
    with pytest.raises(NiwashiError, match="mirror no, not yes"):
        stored_run(tmp_path, game="takenoko", options={"mirror": "yes"})


def test_the_same_decks_saved_on_another_system_resume_a_run(tmp_path):
    decks = STAND_IN_FILE.read_text()
    stored_run(tmp_path, decks=decks)
    assert stored_run(tmp_path, decks=decks.replace("\n", "\r\n").encode("utf-16")).timing.games == 0


def test_a_run_with_the_largest_deck_file_resumes(tmp_path):
    decks = (STAND_IN_FILE.read_text() + "#").ljust(2**20, "\x01")
    stored_run(tmp_path, decks=decks, games=2)
    assert stored_run(tmp_path, decks=decks, games=2).timing.games == 0


def test_a_bots_log_stops_at_one_mebibyte(tmp_path):
    for _ in range(20):
        log_errors(tmp_path, "bot", "deal 0, seat 1", SeatResult(errors="\x01" * 2**14))
    assert (tmp_path / "bot.log").stat().st_size == 2**20


def test_a_run_with_no_seed_resumes_with_the_one_that_it_drew(tmp_path):
    first, second = (quick_run(seed=None, out=tmp_path) for _ in range(2))
    assert (second.terms, second.timing.games) == (first.terms, 0)
    assert json.loads((tmp_path / "results.json").read_text())["terms"]["seed"] == first.terms.seed


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "run.json").write_text('{"format": "niwashi-arena", "version": 2}')
    with pytest.raises(NiwashiError, match="version 2, from a newer niwashi"):
        stored_run(tmp_path)


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"format": "niwashi-arena", "version": 1, "terms": {"game": 3}}'])
def test_a_damaged_run_file_is_refused_and_left_alone(text, tmp_path):
    (tmp_path / "run.json").write_text(text)
    with pytest.raises(NiwashiError, match="damaged"):
        stored_run(tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("run.json", text)]


@pytest.mark.parametrize(("pattern", "damage"), [(".*", "\0\0"), (".*", "[]"), (r'"share": [\d.]+', '"share": NaN')])
def test_a_damaged_game_is_refused_by_its_line(pattern, damage, tmp_path):
    stored_run(tmp_path)
    rewrite_lines(tmp_path, lambda lines: [*lines[:2], re.sub(pattern, damage, lines[2], count=1), *lines[3:]])
    with pytest.raises(NiwashiError, match=r"games\.jsonl:3: this game is damaged"):
        stored_run(tmp_path)


def test_two_runs_cannot_share_a_folder(tmp_path):
    config = make_config(PAIR, Terms("gardens", seed=1), create_player, 2)
    with RunFolder(tmp_path, config).open(), pytest.raises(NiwashiError, match="another run"):
        stored_run(tmp_path)
