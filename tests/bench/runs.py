"""Small runs of the arena for tests."""

import json
from dataclasses import replace
from unittest.mock import patch

from niwashi.bench import Entrant
from niwashi.clients import run_arena


def quick_run(players=("random", "greedy"), game="gardens", **settings):
    """With `out`, the report is left empty: drawing it takes longer than the games."""
    with patch("niwashi.clients.arena.run.to_html", return_value=""):
        return run_arena(players, game, **{"games": 10, "seed": 1, "workers": 1, **settings})


def randoms(names):
    return [Entrant(name, "random") for name in names]


def stored_games(folder):
    return [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()]


def names_in(game):
    return tuple(seat["name"] for seat in game["seats"])


def without_times(results):
    """All that a seed decides."""
    return replace(results, players=[replace(each, time=0, cpu_time=0) for each in results.players], timing=None)
