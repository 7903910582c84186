"""Who plays whom, on which deal and in which seats. Entrants are known by their index in the run."""

import random
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, count, permutations
from typing import NamedTuple

from niwashi.bench.config import RunConfig
from niwashi.engine import NiwashiError

Lineup = tuple[int, ...]
"""The entrants at a table, in no order of play."""


class Fixture(NamedTuple):
    """One game to play."""

    seating: tuple[int, ...]
    meeting: int
    """How many deals this table has played before."""
    deal: int
    """With the run's seed, it decides the decks and the dice."""


class Meeting(NamedTuple):
    """The games that a table plays on one deal, with each entrant once in each seat."""

    table: Lineup
    fixtures: tuple[Fixture, ...]


def schedule(config: RunConfig, played: Mapping[int, Lineup]) -> Iterator[Meeting]:
    """The run's meetings, in an order of which any start is nearly balanced, and which more games only extend.

    `played` has the table of each deal that has stored games. A sample of tables is built around those.
    """
    meetings: Counter[Lineup] = Counter()
    for deal, table in enumerate(_tables(config, played)):
        yield meeting_of(config, table, meetings[table], deal)
        meetings[table] += 1


def meeting_of(config: RunConfig, table: Lineup, number: int, deal: int) -> Meeting:
    return Meeting(table, tuple(Fixture(seating, number, deal) for seating in _seatings(config, table, number)))


def planned_games(config: RunConfig) -> int:
    """Exact, unless a sample of tables has to grow to give a newcomer its share."""
    repeats = len(_pairings(config)) if config.terms.seats == 2 else 1
    return _deals(config) * repeats * config.table_size


def _deals(config: RunConfig) -> int:
    if config.terms.seats > 2:
        return max(1, config.games // config.terms.seats)
    return -(-config.games // config.terms.seats)


def _pairings(config: RunConfig) -> list[Lineup]:
    return [pair for pair in combinations(range(len(config.entrants)), 2) if pair[0] == 0 or not config.gauntlet]


def _tables(config: RunConfig, played: Mapping[int, Lineup]) -> Iterator[Lineup]:
    if config.is_tournament and config.terms.seats > 2:
        return _balanced_sample(config, played)
    tables = _pairings(config) if config.is_tournament else [tuple(range(len(config.entrants)))]
    return (table for _ in range(_deals(config)) for table in tables)


def _balanced_sample(config: RunConfig, played: Mapping[int, Lineup]) -> Iterator[Lineup]:
    fixed = [0] if config.gauntlet else []
    others = range(len(fixed), len(config.entrants))
    fair_share = _deals(config) * (config.terms.seats - len(fixed)) // len(others)
    if not fair_share:
        needed = -(-len(others) // (config.terms.seats - len(fixed))) * config.terms.seats
        raise NiwashiError(
            f"{config.games} games can't seat {len(config.entrants)} players; that takes at least {needed}"
        )
    appearances = [0] * len(config.entrants)
    met = [[0] * len(config.entrants) for _ in config.entrants]
    for deal in count():
        if deal >= _deals(config) and min(appearances[len(fixed) :]) >= fair_share:
            return
        table = played.get(deal)
        if table is None or (config.gauntlet and 0 not in table):
            table = _least_used_table(config, deal, fixed, others, appearances, met)
        for entrant in table:
            appearances[entrant] += 1
        for one, other in permutations(table, 2):
            met[one][other] += 1
        yield table


def _least_used_table(
    config: RunConfig, deal: int, fixed: Sequence[int], others: range, appearances: list[int], met: list[list[int]]
) -> Lineup:
    """Seat by seat, the entrant that has played least, and of those the one that has met the others here least."""
    table = list(fixed)
    lot = random.Random(deal)

    def use(entrant: int) -> tuple[int, int, float]:
        return appearances[entrant], sum(met[entrant][seated] ** 2 for seated in table), lot.random()

    while len(table) < config.terms.seats:
        table.append(min((entrant for entrant in others if entrant not in table), key=use))
    return tuple(sorted(table))


def _seatings(config: RunConfig, table: Lineup, meeting: int) -> list[tuple[int, ...]]:
    """The rotations of one order around the table. Successive meetings take every order in turn."""
    if config.terms.seats == 1:
        return [(entrant,) for entrant in table]
    # By label, so that stored games are found again when the players are listed in another order.
    first, *rest = sorted(table, key=config.labels.__getitem__)
    orders = list(permutations(rest))
    offset = zlib.crc32(ascii([config.labels[entrant] for entrant in rest]).encode()) if len(orders) > 1 else 0
    return rotations((first, *orders[(offset + meeting) % len(orders)]))


def rotations(order: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [order[turn:] + order[:turn] for turn in range(len(order))]
