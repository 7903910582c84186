import math
import re
from contextlib import suppress
from dataclasses import fields, replace

import pytest

from niwashi.ai import best_move
from niwashi.ai.players.names import KINDS, create_player
from niwashi.ai.registry import find_game_ai
from niwashi.ai.search.parameters import SearchParameters
from niwashi.engine import Dealer, NiwashiError, Position

VIEW = Position.start("takenoko").deal(Dealer(1)).view(1)
SHORT_SIGHTED = replace(find_game_ai("takenoko").parameters, turns=1, reads_table=False)


@pytest.mark.parametrize("name", KINDS)
def test_every_built_in_player_makes_a_legal_move_and_counts_its_cpu_time(name):
    player = create_player(name)
    assert player.choose(VIEW, 0.001, seed=1) in VIEW.legal_moves()
    assert player.finish_game().cpu_time > 0
    assert player.finish_game().cpu_time == 0


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("best:iterations=20", {"iterations": 20}),
        (" Best: Iterations = 20, evaluator=Handmade,", {"iterations": 20, "evaluator": "handmade"}),
        ("best:iterations=20,turns=1,reads-table=no", {"iterations": 20, "_parameters": SHORT_SIGHTED}),
        ("level-2", {"level": 2}),
    ],
)
def test_a_players_settings_reach_the_search_and_replace_the_time_it_is_given(name, arguments):
    position, player = VIEW, create_player(name)
    for seed in range(20):
        move = player.choose(position, 3600, seed)
        assert move == best_move(position, seed=seed, **arguments).move
        position = position.play(move).sample_world(seed).deal(Dealer(seed))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bset", 'unknown player "bset"; did you mean "best"?'),
        ("level-11", 'unknown player "level-11"'),
        ("best:tim=2ms", 'unknown setting "tim"; did you mean "time"?'),
        ("best:time=20", "with its unit"),
        ("best:time=2h", "at most an hour"),
        ("best:time", '"time" needs a value'),
        ("best:time=1ms,time=2ms", "set twice"),
        ("best:iterations=0", "from 1 to"),
        ("best:threads=257", "from 1 to 256"),
        ("best:tree=maybe", "expected yes or no"),
        ("best:prior-temperature=0", "not a number from 0.01 to 1000"),
        ("best:weights=missing.safetensors", "missing.safetensors can't be read"),
        ("best:weights=missing.safetensors,evaluator=handmade", "not both"),
        ("textbook:exploration=nan", "not a number"),
        ("greedy:time=1ms", "takes no settings"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, message):
    with pytest.raises(NiwashiError, match=re.escape(message)):
        create_player(name)


@pytest.mark.parametrize(
    "field", [field for field in fields(SearchParameters) if field.type is not bool], ids=lambda f: f.name
)
def test_an_absurd_style_is_refused_or_searches_soundly(field):
    accepted = []
    for value in ("0", f"0.{'0' * 50}1", "0.01", "1", "100", "1000", "999999", "9" * 400):
        with suppress(NiwashiError):
            create_player(f"best:{field.name}={value}")
            accepted.append(field.type(value))
    for value in (accepted[0], accepted[-1]):
        advice = best_move(VIEW, iterations=40, seed=1, _parameters=replace(SearchParameters(), **{field.name: value}))
        assert advice.iterations == 40
        assert all(map(math.isfinite, advice.win_probabilities + advice.expected_points))
