"""The measured ratings of the levels and baselines, and other players' ratings on their scale.

A game's file under ladders/ holds the results that were measured. `python -m bench.scripts.ratings` makes it.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.linalg import block_diag

from niwashi.bench.config import Terms
from niwashi.bench.stats.intervals import ELO_PER_LOGIT, Interval, Sample, Z, expected_score
from niwashi.bench.stats.ratings import WIDE_PRIOR, Prior, RatingModel, Vector, one_blas_thread
from niwashi.engine import NiwashiError
from niwashi.engine.game import Json

ANCHOR = "greedy"
ANCHOR_RATING = 1000
LADDERS = Path(__file__).with_name("ladders")
_PINNED = 1e10

Duels = Mapping[tuple[str, str], Sample]
"""A player's scores, deal by deal, against an opponent that has all the other seats."""


class Ladder:
    """The ratings that some duels show, with their joint uncertainty."""

    def __init__(self, players: Sequence[str], seats: int, duels: Duels) -> None:
        self.players = list(players)
        self.table_size = max(seats, 2)
        precision = np.diag([_PINNED if player == ANCHOR else WIDE_PRIOR for player in players])
        tables = {(players.index(one), players.index(other)): each for (one, other), each in self._unswept(duels)}
        self._model = self._fit_duels(tables, Prior(np.zeros(len(players)), precision, len(players) - 1))
        self.ratings = dict(zip(players, (ANCHOR_RATING + ELO_PER_LOGIT * self._model.best).tolist(), strict=True))

    def interval(self, player: str) -> Interval:
        return _rating(self._model, self.players.index(player))

    def intervals(self) -> dict[str, Interval]:
        """From the strongest player down."""
        return {player: self.interval(player) for player in sorted(self.players, key=lambda each: -self.ratings[each])}

    def narrowing(self, player: str, opponent: str, games: int) -> Vector:
        """By player: the variance that so many more games of these two would remove."""
        return _narrowing(self._model, self.players.index(player), self.players.index(opponent), games, self.table_size)

    def locate(self, scores: Mapping[str, Sample]) -> "Location":
        """Where a newcomer stands, from its scores against players of the ladder."""
        tables = {(len(self.players), self.players.index(opponent)): each for opponent, each in scores.items()}
        return Location(self, self._fit_duels(tables, self._prior_with(1)))

    def rate_entrants(self, names: Sequence[str], tables: Mapping[tuple[int, ...], Sequence[Sample]]) -> list[Interval]:
        """The ratings in an arena's run. Those of its players that are on the ladder tie it to the scale."""
        newcomers = [entrant for entrant, name in enumerate(names) if name not in self.players]
        indices = [
            self.players.index(name) if name in self.players else len(self.players) + newcomers.index(entrant)
            for entrant, name in enumerate(names)
        ]
        seated = [([indices[entrant] for entrant in table], scores) for table, scores in tables.items()]
        with one_blas_thread():
            model = RatingModel(seated, self._prior_with(len(newcomers)))
            ratings = {index: _rating(model, index) for index in {*indices}}
        return [ratings[index] for index in indices]

    def _prior_with(self, newcomers: int) -> Prior:
        precision = block_diag(self._model.precision, WIDE_PRIOR * np.eye(newcomers))
        return Prior(np.append(self._model.best, np.zeros(newcomers)), precision, newcomers)

    def _fit_duels(self, duels: Mapping[tuple[int, int], Sample], prior: Prior) -> RatingModel:
        tables = [(pair, (scores, scores.complement())) for pair, scores in duels.items()]
        return RatingModel(tables, prior, copies=(1, self.table_size - 1))

    def _unswept(self, duels: Duels) -> Iterator[tuple[tuple[str, str], Sample]]:
        """A player that won or lost everything has no finite rating, so its duels gain a drawn deal."""
        won = {pair[side] for pair, each in duels.items() for side in (0, 1) if each.mean != side}
        lost = {pair[side] for pair, each in duels.items() for side in (0, 1) if each.mean != 1 - side}
        draw = Sample(1, 1 / self.table_size, 1 / self.table_size**2)
        return ((pair, each if {*pair} <= won & lost else each + draw) for pair, each in duels.items())


class Location:
    """A newcomer's rating. Its interval includes the doubt about its opponents."""

    def __init__(self, ladder: Ladder, model: RatingModel) -> None:
        self._ladder = ladder
        self._model = model
        self.rating = _rating(model, -1)
        own, total = 1 / model.precision[-1, -1], model.covariance[-1, -1]
        self.own_margin = Z * ELO_PER_LOGIT * math.sqrt(own)
        """The part of the interval's half-width that more games shrink,"""
        self.ladder_margin = Z * ELO_PER_LOGIT * math.sqrt(max(total - own, 0))
        """and the part that they don't."""

    def next_opponent(self, choices: int, games: int) -> str:
        """Of the nearest few, the one against which these games would narrow the rating most."""
        ladder = self._ladder

        def gain(opponent: str) -> float:
            return float(_narrowing(self._model, -1, ladder.players.index(opponent), games, ladder.table_size)[-1])

        nearest = sorted(ladder.players, key=lambda player: abs(ladder.ratings[player] - self.rating.value))
        return max(nearest[:choices], key=gain)


def read_duels(rows: Sequence[Json], seats: int) -> dict[tuple[str, str], Sample]:
    return {(row["player"], row["opponent"]): Sample(*row["scores"]) for row in rows if row["seats"] == seats}


def ladder_for(terms: Terms) -> Ladder | None:
    """None under other rules than the game's default ones, for which nothing was measured."""
    is_standard = terms.decks is None and terms.options == Terms(terms.game, terms.seats).options
    is_measured = is_standard and (LADDERS / f"{terms.game}.json").exists()
    return shipped_ladder(terms.game, terms.seats) if is_measured else None


def required_ladder(terms: Terms) -> Ladder:
    if (ladder := ladder_for(terms)) is None:
        raise NiwashiError(f"no ratings have been measured for {terms.game}")
    return ladder


@cache
def shipped_ladder(game: str, seats: int) -> Ladder:
    stored = json.loads((LADDERS / f"{game}.json").read_bytes())
    return Ladder(list(stored["fingerprints"]), seats, read_duels(stored["duels"], seats))


def _rating(model: RatingModel, index: int) -> Interval:
    # Rounding makes the anchor's rating exact.
    return Interval(*(round(ANCHOR_RATING + elo, 1) for elo in model.interval(_unit(index, model))))


def _narrowing(model: RatingModel, player: int, opponent: int, games: int, table_size: int) -> Vector:
    gap = _unit(player, model) - _unit(opponent, model)
    chance = expected_score(ELO_PER_LOGIT * float(gap @ model.best), table_size)
    information, shared = games * chance * (1 - chance), model.covariance @ gap
    return np.asarray(shared**2 * information / (1 + information * gap @ shared), dtype=float)


def _unit(index: int, model: RatingModel) -> Vector:
    return np.asarray(np.eye(len(model.best))[index], dtype=float)
