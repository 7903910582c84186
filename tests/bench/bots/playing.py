"""Playing the example bots and the faulty ones."""

import shlex
import sys
from contextlib import closing
from pathlib import Path

from niwashi.bench import Terms
from niwashi.bench.play.game import play_game
from niwashi.clients.arena.players import create_player
from tests.bench.runs import quick_run
from tests.server.running import PATIENCE

EXAMPLES = Path(__file__).parents[3] / "examples" / "bots"
FAULTY = Path(__file__).with_name("faulty.py")


def function(name):
    return f"{FAULTY}:{name}"


def program(*arguments, file=FAULTY):
    return "cmd:" + shlex.join([sys.executable, "-S", str(file), *arguments])


def against_random(bot, **settings):
    return quick_run([bot, "random"], **{"games": 2, "grace": PATIENCE, **settings})


def seats_of(bot, game="gardens", games=2, **settings):
    """How it does from each seat in turn. Unlike a run, this has a result for a bot that never moves."""
    terms = Terms(game, seed=1, **{"grace": PATIENCE, **settings})
    with closing(create_player(bot, terms)) as player:
        tables = [player, other := create_player("random", terms)], [other, player]
        return [play_game(terms.opening(), terms, 0, tables[turn % 2], "ab")[1][turn % 2] for turn in range(games)]


def causes_for(bot, **settings):
    return [seat.forfeit for seat in seats_of(bot, **settings)]


def forfeits_of(results):
    return {cause: games for cause, games in results.players[0].forfeits.items() if games}
