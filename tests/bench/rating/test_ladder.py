import numpy as np
import pytest

from bench.scripts.ratings.files import LadderFile
from bench.scripts.ratings.fingerprints import PLAYERS
from niwashi.bench.rating.ladder import Ladder, shipped_ladder
from niwashi.bench.reports import summary, to_json
from niwashi.bench.stats.intervals import Sample, expected_score
from niwashi.engine.registry import GAME_NAMES
from tests.bench.runs import quick_run
from tests.bench.stats.simulation import covers, deal_scores, sample_of

REMAKE = "python -m bench.scripts.ratings"


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_shipped_ratings_are_those_of_todays_play(game):
    file = LadderFile(game)
    assert file.changed == [], f"these play differently from when they were rated: run {REMAKE}"
    for seats, duels in file.duels.items():
        assert {player for pair in duels for player in pair} == {*PLAYERS}, f"some are unrated: run {REMAKE}"
        assert shipped_ladder(game, seats).interval("greedy") == (1000, 1000, 1000)


@pytest.mark.parametrize("seats", [2, 4])
def test_a_ladder_recovers_known_ratings_along_a_chain(seats):
    rng, truth = np.random.default_rng(1), {"greedy": 1000, "a": 1150, "b": 1400}
    duels = {
        (one, other): sample_of(deal_scores(rng, expected_score(truth[one] - truth[other], seats), 4000, seats=seats))
        for one, other in [("a", "greedy"), ("a", "b")]
    }
    ladder = Ladder(list(truth), seats, duels)
    near, far = ladder.interval("a"), ladder.interval("b")
    assert covers(near, 1150)
    assert covers(far, 1400)
    assert near.high - near.low < far.high - far.low < 40


def test_a_player_that_won_everything_gets_a_modest_rating():
    ladder = Ladder(["greedy", "a"], 2, {("a", "greedy"): Sample(2, 2, 2)})
    assert 1100 < ladder.ratings["a"] < 1400


def test_a_player_has_the_same_rating_in_any_pool_that_has_an_anchor():
    bot = "textbook:iterations=3"
    weak, strong = (quick_run([bot, *pool], games=60).players[0] for pool in (["random"], ["greedy-20", "greedy"]))
    assert weak.elo.low > strong.elo.high
    assert max(weak.rating.low, strong.rating.low) < min(weak.rating.high, strong.rating.high)


def test_an_arena_shows_ratings_beside_its_elo():
    results = quick_run(["textbook:iterations=3", "greedy"], games=4)
    bot, greedy = to_json(results)["players"]
    assert greedy["rating_low"] == greedy["rating"] == greedy["rating_high"] == 1000
    assert bot["rating_low"] < bot["rating"] < 1000
    assert {"Elo", "rating"} < {*summary.standings(results).rows[0]}


@pytest.mark.parametrize(
    ("players", "options"), [(["textbook:iterations=2"] * 2, {}), (["greedy", "random"], {"max-rounds": 2})]
)
def test_there_are_no_ratings_without_an_anchor_or_under_other_rules(players, options):
    results = quick_run(players, "takenoko" if options else "gardens", games=2, options=options)
    assert [player.rating for player in results.players] == [None, None]
