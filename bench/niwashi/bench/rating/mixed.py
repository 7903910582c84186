"""Baselines between `random` and `greedy`, which are too far apart to be compared directly."""

from functools import partial

from niwashi.ai.players.baselines import GreedyPlayer, RandomPlayer
from niwashi.ai.players.names import Kind
from niwashi.engine import Move, Position


class MixedPlayer(GreedyPlayer):
    """Makes `percent` of its decisions as `greedy`, and the rest at random."""

    def __init__(self, percent: int) -> None:
        super().__init__()
        self._percent = percent
        self._random = RandomPlayer()

    def decide(self, view: Position, time: float, seed: int) -> Move:
        seed, lot = divmod(seed, 100)
        return super().decide(view, time, seed) if lot < self._percent else self._random.decide(view, time, seed)


MIXED_KINDS = {f"greedy-{percent}": Kind(partial(MixedPlayer, percent)) for percent in (80, 60, 40, 20)}
