"""Choosing the games that narrow the ladder's intervals most for their cost."""

from collections.abc import Sequence
from itertools import combinations, permutations
from time import thread_time
from typing import NamedTuple

import numpy as np

from bench.scripts.ratings.files import LadderFile
from bench.scripts.ratings.fingerprints import PLAYERS, TEXTBOOK, fingerprint, sample_games
from niwashi.bench import Entrant, Terms
from niwashi.bench.rating.challenger import open_challenger
from niwashi.bench.rating.ladder import ANCHOR, Ladder
from niwashi.bench.stats.intervals import Sample
from niwashi.bench.workers.executors import open_workers
from niwashi.clients.arena.players import create_player

_DUEL_SECONDS = 1.5
_FIRST_DUEL_SECONDS = 0.3
_REFEREE_SECONDS = 1e-4
# Ratings predict a lopsided result less well than a close one.
_WIDEST_GAP = 350
# What a variance counts for. With equal weights, the slowest players would take most of the time.
_PLAYER_WEIGHTS = {TEXTBOOK: 0.01, "level-9": 0.5, "level-10": 0.05}
_OTHER_TABLES_WEIGHT = 0.05
_FIRST_OPPONENTS = {**dict(zip(PLAYERS[1:], PLAYERS, strict=False)), "level-1": "greedy-60"}


class Duel(NamedTuple):
    game: str
    seats: int
    player: str
    opponent: str
    deals: int

    def __call__(self) -> tuple[Sample, float]:
        """The player's scores on fresh deals, and the processor's seconds."""
        start, entrant, terms = thread_time(), Entrant(self.player, self.player), Terms(self.game, self.seats)
        with open_workers(1) as here, open_challenger(entrant, [self.opponent], terms, create_player, here) as match:
            list(match.play(self.opponent, self.deals))
        return match.scores[self.opponent], thread_time() - start


class Planner:
    """For one game and number of seats. `duel` is the next to play, and `worth` the variance that a second removes."""

    def __init__(self, file: LadderFile, seats: int, players: Sequence[str]) -> None:
        self.file = file
        self._seats = seats
        self._players = players
        self._duels = file.duels[seats]
        weights = [_PLAYER_WEIGHTS.get(player, 1) * (player in players) for player in PLAYERS]
        self._weights = np.array(weights) * (1 if seats == 2 else _OTHER_TABLES_WEIGHT)
        self.worth, self.duel = self._plan()

    @property
    def is_complete(self) -> bool:
        """Every player has a rating."""
        return self.worth < np.inf

    def add(self, scores: Sample) -> None:
        pair = self.duel.player, self.duel.opponent
        self._duels[pair] = self._duels.get(pair, Sample()) + scores
        self.file.save()
        self.worth, self.duel = self._plan()

    def _plan(self) -> tuple[float, Duel]:
        linked = {ANCHOR}
        for _ in PLAYERS:
            linked.update(*(pair for pair in self._duels if not linked.isdisjoint(pair)))
        if new := next((player for player in self._players if player not in linked), None):
            return np.inf, self._duel(new, _FIRST_OPPONENTS[new], _FIRST_DUEL_SECONDS)
        ladder = Ladder(PLAYERS, self._seats, self._duels)
        pairs = list((permutations if self._seats > 2 else combinations)(reversed(self._players), 2))
        gaps = {(one, other): abs(ladder.ratings[one] - ladder.ratings[other]) for one, other in pairs}
        nearest = {player: min(gap for pair, gap in gaps.items() if player in pair) for player in self._players}
        near = [pair for pair, gap in gaps.items() if gap <= max(_WIDEST_GAP, *map(nearest.__getitem__, pair))]
        # One lopsided first duel must not cut a group of players off from the rest for good.
        near += [pair for pair in pairs if _FIRST_OPPONENTS.get(pair[0]) == pair[1]]
        return max(self._valued(ladder, self._duel(*pair, _DUEL_SECONDS)) for pair in near)

    def _valued(self, ladder: Ladder, duel: Duel) -> tuple[float, Duel]:
        narrowing = ladder.narrowing(duel.player, duel.opponent, duel.deals * self._seats)
        return self._weights @ narrowing / (duel.deals * self._deal_seconds(duel.player, duel.opponent)), duel

    def _duel(self, player: str, opponent: str, seconds: float) -> Duel:
        deals = max(round(seconds / self._deal_seconds(player, opponent)), 1)
        return Duel(self.file.game, self._seats, player, opponent, deals)

    def _deal_seconds(self, player: str, opponent: str) -> float:
        """On a deal, each of those at the table makes the decisions of one whole game."""
        table = [player, *[opponent] * max(self._seats - 1, 1)]
        decisions = len(sample_games(self.file.game)[self._seats])
        return decisions * sum(fingerprint(self.file.game, each).seconds + _REFEREE_SECONDS for each in table)
