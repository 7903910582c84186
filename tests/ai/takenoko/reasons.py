"""Whether a reason is true of a turn of Takenoko, worked out from the engine's table without the AI's help."""

from collections import Counter
from functools import lru_cache

from niwashi.engine.position import timeline_of
from niwashi.engine.takenoko.cards import GOALS
from niwashi.engine.takenoko.model import POND, Cell
from niwashi.engine.takenoko.names import CARD_NAMES, COLOUR_NAMES, DECK_NAMES, IMPROVEMENT_NAMES
from niwashi.engine.takenoko.pieces import DIRECTION_STEPS, ENCLOSURE, FERTILIZER, POINTS
from niwashi.engine.takenoko.table import Table

TABLES = [(2, {}), (3, {"mirror": "yes"}), (2, {"max-rounds": 6}), (4, {})]
KINDS = {
    *("scores", "scores_drawn_card", "nearer", "set_back", "stores", "draws_card", "denies", "leaves"),
    *("spends", "takes_emperor", "hurries_end", "delays_end"),
}


def holds(reason, start, end):
    seat = start.to_move - 1
    first, last = (Table(timeline_of(position).state) for position in (start, end))
    old, new = first.player(seat), last.player(seat)
    card = CARD_NAMES.index(reason.card) if reason.card else None
    claimed = Counter(new.claimed) - Counter(old.claimed)
    to_go = last.claims_for_emperor - len(new.claimed)
    match reason.kind:
        case "scores":
            return min(claimed[card], old.hand.count(card)) == reason.count == reason.points / POINTS[card]
        case "scores_drawn_card":
            return any(DECK_NAMES[GOALS[each].deck] == reason.source for each in claimed - Counter(old.hand))
        case "nearer" | "set_back":
            counts = steps(first, seat, card), steps(last, seat, card)
            is_nearer = counts[1] < counts[0]
            is_held = card in old.hand and not claimed[card]
            return is_held and counts == (reason.before, reason.after) and is_nearer == (reason.kind == "nearer")
        case "stores":
            return stock(new)[reason.source] - stock(old)[reason.source] == reason.count and (
                card is None or (card in old.hand and card in new.hand and needs(last, seat, card, reason.source))
            )
        case "spends":
            return stock(old)[reason.source] - stock(new)[reason.source] == reason.count
        case "draws_card":
            drawn = Counter(new.hand) + claimed - Counter(old.hand)
            count = sum(DECK_NAMES[GOALS[each].deck] == reason.source for each in drawn.elements())
            return (count, len(old.hand)) == (reason.count, reason.before)
        case "denies" | "leaves":
            was, stays = (is_one_move_away(table, reason.seat - 1, card) for table in (first, last))
            return reason.seat != seat + 1 and was != stays == (reason.kind == "leaves")
        case "takes_emperor":
            bonus = end.scores[seat] - start.scores[seat] - sum(POINTS[each] for each in claimed.elements())
            return (first.emperor, last.emperor, bonus) == (None, seat, reason.points)
        case "hurries_end":
            return bool(claimed) and last.emperor is None and to_go == reason.count
        case "delays_end":
            return last.emperor is None and to_go == 1 and card in new.hand and card in last.met_cards(seat)
    raise AssertionError(reason.kind)


def stock(player):
    sections, chips = zip(COLOUR_NAMES, player.eaten, strict=True), zip(IMPROVEMENT_NAMES, player.chips, strict=True)
    return {"channel": player.channels, **dict(sections), **dict(chips)}


def needs(table, seat, card, source):
    if source == "channel":
        return steps(table, seat, card, channels=0) < steps(table, seat, card)
    bamboo = GOALS[card].bamboo
    return IMPROVEMENT_NAMES[bamboo.improvement] == source and not any(map(bamboo.suits, table.plots.values()))


def steps(table, seat, card, channels=2):
    goal, plots = GOALS[card], table.plots
    reached = {cell for side in table.open_sides for cell in side}
    water = {
        cell: 0 if plot.is_irrigated else min(channels, 1) if cell in reached else channels
        for cell, plot in plots.items()
    }
    if goal.pattern:
        count = _pattern_steps(
            goal.pattern,
            tuple((cell, plot.colour, water[cell]) for cell, plot in plots.items()),
            table.mirror,
            1 + channels,
        )
    elif bamboo := goal.bamboo:
        suitable = [
            abs(plot.height - bamboo.height) + water[cell]
            for cell, plot in plots.items()
            if bamboo.suits(plot) and not (plot.improvement == ENCLOSURE and plot.height > bamboo.height)
        ]
        count = sum(sorted(suitable + [1 + channels + bamboo.height] * bamboo.plots)[: bamboo.plots])
    else:
        count = sum(max(need - has, 0) for need, has in zip(goal.sections, table.player(seat).eaten, strict=True))
    assert not channels or (count == 0) == (card in table.met_cards(seat))
    return count


@lru_cache(maxsize=1000)
def _pattern_steps(*arguments):
    return min(_steps_of_each_place(*arguments))


def _steps_of_each_place(pattern, garden, mirror, unlaid):
    plots = [cell for cell, _, _ in garden]
    costs = {(cell, colour): 1 for cell in POND.neighbours for colour in range(3)}
    costs |= {(cell, colour): 99 for cell in [POND, *plots] for colour in range(3)}
    costs |= {(cell, colour): water for cell, colour, water in garden}
    origins = {near for cell in [*POND.neighbours, *plots] for near in cell.neighbours}
    yield unlaid * len(pattern)
    for pose in [pattern, [((r, q), colour) for (q, r), colour in pattern]][: 1 + mirror]:
        for _ in range(6):
            pose = [((-r, q + r), colour) for (q, r), colour in pose]
            for x, y in origins:
                yield sum(costs.get(((x + q, y + r), colour), unlaid) for (q, r), colour in pose)


def is_one_move_away(table, seat, card):
    goal, plots = GOALS[card], table.plots
    if goal.pattern or not steps(table, seat, card):
        return steps(table, seat, card) <= 1
    bites = [cell for cell in _stops(table.panda, plots) if plots[cell].height and plots[cell].improvement != ENCLOSURE]
    if not goal.bamboo:
        eaten = table.player(seat).eaten
        return any(
            all(eaten[colour] + (colour == plots[cell].colour) >= need for colour, need in enumerate(goal.sections))
            for cell in bites
        )
    changes = [{cell: -1} for cell in bites]
    for stop in _stops(table.gardener, plots):
        tended = [cell for cell in (stop, *stop.neighbours) if cell in plots and plots[cell].is_irrigated]
        tended = [cell for cell in tended if plots[cell].colour == plots[stop].colour]
        changes.append({cell: 1 + (plots[cell].improvement == FERTILIZER) for cell in tended})
    suitable = {cell: plot.height for cell, plot in plots.items() if goal.bamboo.suits(plot)}
    return any(
        sum(min(height + change.get(cell, 0), 4) == goal.bamboo.height for cell, height in suitable.items())
        >= goal.bamboo.plots
        for change in changes
    )


def _stops(pawn, plots):
    for q, r in DIRECTION_STEPS:
        cell = pawn
        while (cell := Cell(cell.q + q, cell.r + r)) in plots or cell == POND:
            if cell != POND:
                yield cell
