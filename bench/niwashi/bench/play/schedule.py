"""Who plays whom, on which deal and in which seats. Entrants are known by their index in the plan."""

import random
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, count, permutations
from typing import NamedTuple

from niwashi.bench.config import Plan
from niwashi.engine import NiwashiError

Table = tuple[int, ...]


class Fixture(NamedTuple):
    """One game to play."""

    seating: tuple[int, ...]
    meeting: int
    """How many deals this table has played before."""
    deal: int
    """With the run's seed, it decides the decks and the dice."""


class Meeting(NamedTuple):
    """The games that a table plays on one deal, with each entrant once in each seat."""

    table: Table
    fixtures: tuple[Fixture, ...]


def schedule(plan: Plan, played: Mapping[int, Table]) -> Iterator[Meeting]:
    """The run's meetings, in an order of which any start is nearly balanced, and which more games only extend.

    `played` has the table of each deal that has stored games. A sample of tables is built around those.
    """
    meetings: Counter[Table] = Counter()
    for deal, table in enumerate(_tables(plan, played)):
        seatings = _seatings(plan, table, meetings[table])
        yield Meeting(table, tuple(Fixture(seating, meetings[table], deal) for seating in seatings))
        meetings[table] += 1


def planned_games(plan: Plan) -> int:
    """Exact, unless a sample of tables has to grow to give a newcomer its share."""
    repeats = len(_pairings(plan)) if plan.terms.seats == 2 else 1
    return _deals(plan) * repeats * plan.table_size


def _deals(plan: Plan) -> int:
    if plan.terms.seats > 2:
        return max(1, plan.games // plan.terms.seats)
    return -(-plan.games // plan.terms.seats)


def _pairings(plan: Plan) -> list[Table]:
    return [pair for pair in combinations(range(len(plan.entrants)), 2) if pair[0] == 0 or not plan.gauntlet]


def _tables(plan: Plan, played: Mapping[int, Table]) -> Iterator[Table]:
    if plan.is_tournament and plan.terms.seats > 2:
        return _balanced_sample(plan, played)
    tables = _pairings(plan) if plan.is_tournament else [tuple(range(len(plan.entrants)))]
    return (table for _ in range(_deals(plan)) for table in tables)


def _balanced_sample(plan: Plan, played: Mapping[int, Table]) -> Iterator[Table]:
    fixed = [0] if plan.gauntlet else []
    others = range(len(fixed), len(plan.entrants))
    fair_share = _deals(plan) * (plan.terms.seats - len(fixed)) // len(others)
    if not fair_share:
        _refuse_budget(plan, len(others), len(fixed))
    appearances = [0] * len(plan.entrants)
    met = [[0] * len(plan.entrants) for _ in plan.entrants]
    for deal in count():
        if deal >= _deals(plan) and min(appearances[len(fixed) :]) >= fair_share:
            return
        table = played.get(deal)
        if table is None or (plan.gauntlet and 0 not in table):
            table = _least_used_table(plan, deal, fixed, others, appearances, met)
        for entrant in table:
            appearances[entrant] += 1
        for one, other in permutations(table, 2):
            met[one][other] += 1
        yield table


def _refuse_budget(plan: Plan, others: int, fixed: int) -> None:
    needed = -(-others // (plan.terms.seats - fixed)) * plan.terms.seats
    raise NiwashiError(f"{plan.games} games can't seat all {len(plan.entrants)} players; that takes at least {needed}")


def _least_used_table(
    plan: Plan, deal: int, fixed: Sequence[int], others: range, appearances: list[int], met: list[list[int]]
) -> Table:
    """Seat by seat, the entrant that has played least, and of those the one that has met the others here least."""
    table = list(fixed)
    lot = random.Random(deal)

    def use(entrant: int) -> tuple[int, int, float]:
        return appearances[entrant], sum(met[entrant][seated] ** 2 for seated in table), lot.random()

    while len(table) < plan.terms.seats:
        table.append(min((entrant for entrant in others if entrant not in table), key=use))
    return tuple(sorted(table))


def _seatings(plan: Plan, table: Table, meeting: int) -> list[tuple[int, ...]]:
    """The rotations of one order around the table. Successive meetings take every order in turn."""
    if plan.terms.seats == 1:
        return [(entrant,) for entrant in table]
    # By label, so that stored games are found again when the players are listed in another order.
    first, *rest = sorted(table, key=plan.labels.__getitem__)
    orders = list(permutations(rest))
    offset = zlib.crc32(ascii([plan.labels[entrant] for entrant in rest]).encode()) if len(orders) > 1 else 0
    return rotations((first, *orders[(offset + meeting) % len(orders)]))


def rotations(order: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [order[turn:] + order[:turn] for turn in range(len(order))]
