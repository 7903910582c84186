"""Playing the example bots and the faulty ones."""

import shlex
import sys
from pathlib import Path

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


def forfeits_of(results):
    return {cause: games for cause, games in results.players[0].forfeits.items() if games}
