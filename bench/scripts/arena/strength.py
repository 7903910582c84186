"""What the arena should find, if it is fair and the search is any good."""

from collections.abc import Iterator

from bench.scripts.arena.cost import Scaled
from bench.scripts.figures import Figure
from niwashi.clients import run_arena
from niwashi.engine.registry import GAME_NAMES


def fairness(scaled: Scaled) -> Iterator[Figure]:
    """`greedy` against itself. One run in twenty should miss by chance."""
    for game in GAME_NAMES:
        score = run_arena(["greedy", "greedy"], game, games=scaled(2000), seed=1, workers=2).players[0].score
        yield Figure(f"{game}: score", 100 * score.value, "%")
        yield Figure(f"{game}: lower bound", 100 * score.low, "%", under=50)
        yield Figure(f"{game}: upper bound", 100 * score.high, "%", at_least=50)


def best_against_textbook(scaled: Scaled) -> Iterator[Figure]:
    """`best` against `textbook`, each with 2 ms a decision."""
    for game in GAME_NAMES:
        score = run_arena(["best", "textbook"], game, time=0.002, games=scaled(100), seed=1, workers=2).players[0].score
        yield Figure(f"{game}: score", 100 * score.value, "%")
        yield Figure(f"{game}: lower bound", 100 * score.low, "%", at_least=50)
