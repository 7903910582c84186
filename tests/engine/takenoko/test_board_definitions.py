"""The core keeps sites, open sides, lines and met cards up to date step by step. Here they are worked out afresh."""

import itertools

import pytest

from niwashi.engine import describe_game
from niwashi.engine.position import timeline_of
from niwashi.engine.takenoko.model import POND, Cell, Side
from niwashi.engine.takenoko.names import CARD_NAMES, COLOUR_NAMES, IMPROVEMENT_NAMES, TILE_NAMES
from niwashi.engine.takenoko.table import Table
from tests.engine.takenoko.tables import dealt, moves, play, whole_game

CARDS = describe_game("takenoko").cards()
MAX_SITES, MAX_MOVES = 40, 512


def sites_of(plots):
    around = {cell for plot in (POND, *plots) for cell in plot.neighbours} - {POND, *plots}
    return {cell for cell in around if POND in cell.neighbours or len(set(cell.neighbours) & set(plots)) >= 2}


def ends_of(side):
    """A corner is the three cells that meet there."""
    return {frozenset((*side, third)) for third in set(side.first.neighbours) & set(side.second.neighbours)}


def open_sides_of(table):
    wet = {end for channel in table.channels for end in ends_of(channel)}
    sides = {
        Side(one, other) for one, other in itertools.combinations(sorted(table.plots), 2) if other in one.neighbours
    }
    return {side for side in sides - set(table.channels) if any(POND in end or end in wet for end in ends_of(side))}


def stops_from(start, garden):
    for first in start.neighbours:
        cell = first
        while cell in garden:
            yield cell
            cell = Cell(cell.q + first.q - start.q, cell.r + first.r - start.r)


def has_pattern(table, pattern):
    colours = {cell: COLOUR_NAMES[plot.colour] for cell, plot in table.plots.items() if plot.is_irrigated}
    shape = [(part["cell"]["q"], part["cell"]["r"], part["colour"]) for part in pattern]
    shapes = [shape, [(r, q, colour) for q, r, colour in shape]][: 1 + table.mirror]
    for _ in range(6):
        shapes = [[(q + r, -q, colour) for q, r, colour in shape] for shape in shapes]
        for shape, at in itertools.product(shapes, colours):
            if all(colours.get((at.q + q, at.r + r)) == colour for q, r, colour in shape):
                return True
    return False


def is_met(table, card):
    if "pattern" in card:
        return has_pattern(table, card["pattern"])
    if "sections" in card:
        return all(have >= need for have, need in zip(table.player(0).eaten, card["sections"].values(), strict=True))
    goal = card["bamboo"]
    return goal["plots"] <= sum(
        (COLOUR_NAMES[plot.colour], plot.height) == (goal["colour"], goal["height"])
        and goal.get("improvement") in (None, IMPROVEMENT_NAMES[plot.improvement])
        for plot in table.plots.values()
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_board_agrees_with_its_definitions(seed):
    for position in whole_game(seed, mirror=("no", "yes")[seed % 2])[::15]:
        table = Table(timeline_of(position).state)
        assert table.sites == sorted(sites_of(table.plots))
        assert table.open_sides == sorted(open_sides_of(table))
        assert {CARD_NAMES[card] for card in table.met_cards(0)} == {c["name"] for c in CARDS if is_met(table, c)}
        if walks := moves(position, "panda"):
            assert walks == {f"panda {cell}" for cell in stops_from(table.panda, {POND, *table.plots})}


def test_a_ragged_garden_fits_the_lists_of_sites_and_moves():
    position, garden = dealt(), []
    pile = [
        name
        for name, count in zip(TILE_NAMES, Table(timeline_of(position).state).tile_counts, strict=True)
        for _ in range(count)
    ]
    while pile:
        if position.is_chance:
            position = position.play("weather wind")
        position = play(position, "plots", "tiles" + " ?" * min(3, len(pile)))
        sites = sites_of(garden)
        assert moves(position) == {f"place {tile} {site}" for tile in pile for site in sites}
        assert len(sites) <= MAX_SITES
        assert len(position.legal_moves()) < MAX_MOVES
        garden.append(max(sorted(sites), key=lambda site: len(sites_of([*garden, site]))))
        position = position.play(f"place {pile.pop()} {garden[-1]}")
        position = play(position, min(moves(position, "panda")), "end")
    assert len(sites_of(garden)) > 24
    assert timeline_of(position).state.find_fault() is None
