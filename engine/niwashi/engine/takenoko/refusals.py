"""Why an event is illegal, in a player's words. The compiled rules have already judged it; this finds the rule."""

from collections import Counter
from collections.abc import Callable, Iterator

from niwashi.engine.play.rule_codes import CommonRule, Refusal
from niwashi.engine.reading.words import listed
from niwashi.engine.takenoko import names, pieces
from niwashi.engine.takenoko.cards import GOALS
from niwashi.engine.takenoko.events import DRAW_SIZE, EventParts
from niwashi.engine.takenoko.model import POND, Cell
from niwashi.engine.takenoko.rule_codes import Rule
from niwashi.engine.takenoko.table import Table
from niwashi.engine.takenoko.unmet import why_unmet

# A check yields the rules that an event breaks. Only the first is asked for, so each may assume the ones before it.
Reasons = Iterator[Refusal]

_FREE_MOVES = (pieces.IRRIGATE, pieces.IMPROVE, pieces.CLAIM)
# What each phase but "acting" is waiting for: the kinds of event, and the words for them.
_AWAITED = {
    "placing": ((pieces.PLACE,), "seat {seat} must first place one of the plots that it drew"),
    "raining": ((pieces.RAIN_ON, pieces.SKIP), 'seat {seat} must first answer the rain, with "rain q,r" or "skip"'),
    "storming": ((pieces.STORM_TO, pieces.SKIP), 'seat {seat} must first answer the storm, with "storm q,r" or "skip"'),
    "taking_chip": ((pieces.TAKE,), 'seat {seat} must first take a chip for the clouds, as in "take watershed"'),
    "choosing_weather": ((pieces.CHOOSE,), 'seat {seat} must first choose the weather, as in "choose sun"'),
    "awaiting_card": ((pieces.CARD_DRAWN,), 'a {deck} card for seat {seat} comes next, as in "* card ?"'),
    "awaiting_tiles": ((pieces.TILES_DRAWN,), 'the plots that seat {seat} draws come next, as in "* tiles ? ? ?"'),
    "awaiting_weather": ((pieces.WEATHER_ROLLED,), 'seat {seat} must first roll the die, as in "* weather sun"'),
}
_ONLY_WHEN = {
    pieces.PLACE: 'no plot has been drawn; "place" follows the action "plots" and its "* tiles"',
    pieces.RAIN_ON: '"rain" answers the rain, once, at the start of a turn',
    pieces.STORM_TO: '"storm" answers a storm, once, at the start of a turn',
    pieces.SKIP: '"skip" declines the rain or a storm, at the start of a turn; a turn ends with "end"',
    pieces.TAKE: "a chip is taken only under clouds, once, at the start of a turn",
    pieces.CHOOSE: 'the weather is chosen only when the die shows "choice", or "clouds" with no chip left',
    pieces.CARD_DRAWN: 'no card is due; after the deal, a card follows the action "draw"',
    pieces.TILES_DRAWN: 'no plots are due; they follow the action "plots"',
    pieces.WEATHER_ROLLED: "the weather is rolled once, at the start of a turn",
}


def refusal(table: Table, event: EventParts) -> Refusal:
    for check in (_timing, _action_limits, _CHECKS.get(event.kind)):
        if check and (reason := next(check(table, event), None)):
            return reason
    raise AssertionError(f"{event} breaks no rule")


def _timing(table: Table, event: EventParts) -> Reasons:
    turn = table.turn
    if event.kind == pieces.WEATHER_ROLLED and turn.round == 1:
        yield Rule.WEATHER_IN_ROUND_ONE, "there is no weather in round 1; the die is first rolled in round 2"
    if turn.phase == "acting":
        if event.kind in _ONLY_WHEN:
            yield CommonRule.CHANCE_NOT_DUE if event.is_chance else Rule.WRONG_PHASE, _ONLY_WHEN[event.kind]
        return
    awaited, words = _AWAITED[turn.phase]
    if event.kind in _FREE_MOVES and turn.phase == "placing":
        yield Rule.PLOT_NOT_PLACED, "no free move may come between drawing plots and placing one"
    if event.kind not in awaited and (event.kind not in _FREE_MOVES or table.state.is_chance):
        rule = Rule.PLOT_NOT_PLACED if turn.phase == "placing" else Rule.WEATHER_NOT_ANSWERED
        yield (
            CommonRule.CHANCE_DUE if table.state.is_chance else rule,
            words.format(seat=turn.seat + 1, deck=names.DECK_NAMES[turn.deck]),
        )


def _action_limits(table: Table, event: EventParts) -> Reasons:
    turn = table.turn
    if event.kind > pieces.DRAW:
        return
    if not table.actions_left:
        if turn.weather == pieces.SUN:
            yield Rule.TOO_MANY_ACTIONS, "a turn has at most three actions, even in the sun"
        yield Rule.TOO_MANY_ACTIONS, "a turn has two actions; only the sun allows a third"
    if event.kind in turn.actions and turn.weather != pieces.WIND:
        repeated = f'the action "{names.ACTION_NAMES[event.kind]}" has been taken already this turn'
        if turn.weather == pieces.SUN:
            yield Rule.REPEATED_ACTION, f"{repeated}; in the sun, all three actions must be different"
        yield Rule.REPEATED_ACTION, f"{repeated}; only the wind allows the same action twice"


def _end(table: Table, event: EventParts) -> Reasons:
    taken = "one" if table.turn.actions else "none"
    yield (
        Rule.TOO_FEW_ACTIONS,
        f"a turn can end only after two actions, and seat {table.turn.seat + 1} has taken {taken}",
    )


def _draw(table: Table, event: EventParts) -> Reasons:
    seat = table.turn.seat
    if table.player(seat).hand_size >= pieces.HAND_LIMIT:
        yield Rule.HAND_FULL, f"seat {seat + 1} can't draw: its hand is full, at the limit of {pieces.HAND_LIMIT} cards"
    yield Rule.DECK_EMPTY, f"the {names.DECK_NAMES[event.detail]} deck is empty"


def _walk(table: Table, event: EventParts) -> Reasons:
    pawn = names.KIND_NAMES[event.kind]
    start, stop = table.gardener if event.kind == pieces.GARDENER else table.panda, event.cell
    if stop == start:
        yield Rule.PAWN_NOT_MOVED, f"the {pawn} is on {stop} already, and must move at least one cell"
    q, r = stop.q - start.q, stop.r - start.r
    if q and r and q + r:
        yield Rule.PAWN_NOT_STRAIGHT, f"the {pawn} moves in a straight line, and none leads from {start} to {stop}"
    garden, length = {POND, *table.plots}, max(abs(q), abs(r))
    if stop not in garden:
        yield Rule.NO_PLOT_THERE, f"the {pawn} can't go to {stop}: there is no plot there"
    path = (Cell(start.q + q // length * step, start.r + r // length * step) for step in range(1, length))
    for cell in path:
        if cell not in garden:
            yield Rule.PAWN_CROSSES_GAP, f"the {pawn} can't cross the gap at {cell}"


def _place(table: Table, event: EventParts) -> Reasons:
    name, drawn, plots = names.TILE_NAMES[event.detail], table.drawn, table.plots
    if pieces.UNSEEN_TILE not in drawn and event.detail not in drawn:
        yield (
            Rule.PLOT_NOT_DRAWN,
            f"no {name} plot was drawn; the draw was {listed((names.TILE_NAMES[tile] for tile in drawn), 'and')}",
        )
    if pieces.UNSEEN_TILE in drawn and not table.unseen_tiles[event.detail]:
        yield (
            Rule.PLOT_NOT_DRAWN,
            f"no {name} plot can have been drawn: every copy is in the garden or known to be in the pile",
        )
    if event.cell == POND or event.cell in plots:
        yield (
            Rule.CELL_OCCUPIED,
            f"{event.cell} is not empty: {'the pond' if event.cell == POND else 'a plot'} lies there",
        )
    touched = "only one plot" if plots.keys() & event.cell.neighbours else "nothing"
    yield (
        Rule.PLOT_NOT_ADJACENT,
        f"a new plot must touch the pond or at least two plots, and {event.cell} touches {touched}",
    )


def _irrigate(table: Table, event: EventParts) -> Reasons:
    seat, side = table.turn.seat, event.side
    if not table.player(seat).channels:
        yield Rule.NO_CHANNEL_HELD, f'seat {seat + 1} holds no channel; the action "channel" takes one'
    if side.direction is None:
        yield (
            Rule.CHANNEL_NOT_BETWEEN_PLOTS,
            f"a channel lies between two neighbouring plots, and {side.first} doesn't touch {side.second}",
        )
    if POND in side:
        yield Rule.CHANNEL_NOT_BETWEEN_PLOTS, "a channel lies between two plots, and the pond is no plot"
    plots = table.plots
    for cell in side:
        if cell not in plots:
            yield Rule.CHANNEL_NOT_BETWEEN_PLOTS, f"a channel lies between two plots, and there is no plot on {cell}"
    if side in table.channels:
        yield Rule.SIDE_HAS_CHANNEL, f"there is a channel between {side.first} and {side.second} already"
    unjoined = "neither end of this side touches the pond or another channel"
    if any(plots[cell].improvement == pieces.WATERSHED for cell in side):
        yield Rule.CHANNEL_NOT_CONNECTED, f"{unjoined}; a watershed starts no network"
    yield Rule.CHANNEL_NOT_CONNECTED, unjoined


def _needs_plot(table: Table, cell: Cell) -> Reasons:
    if cell not in table.plots:
        yield Rule.NO_PLOT_THERE, "the pond is no plot" if cell == POND else f"there is no plot on {cell}"


def _improve(table: Table, event: EventParts) -> Reasons:
    seat = table.turn.seat
    if not table.player(seat).chips[event.detail]:
        yield Rule.NO_CHIP_HELD, f"seat {seat + 1} holds no {names.IMPROVEMENT_NAMES[event.detail]} chip"
    yield from _needs_plot(table, event.cell)
    plot = table.plots[event.cell]
    if plot.improvement != pieces.PLAIN:
        yield (
            Rule.ALREADY_IMPROVED,
            f"the plot on {event.cell} has an improvement already: {names.IMPROVEMENT_NAMES[plot.improvement]}",
        )
    yield (
        Rule.CHIP_ON_BAMBOO,
        f"a chip goes only on a plot with no bamboo, and {event.cell} has bamboo of height {plot.height}",
    )


def _claim(table: Table, event: EventParts) -> Reasons:
    seat, card = table.turn.seat, event.detail
    player, name, deck = table.player(seat), names.CARD_NAMES[card], GOALS[card].deck
    if card not in player.hand:
        if not player.hidden[deck]:
            if all(GOALS[held].deck != deck for held in player.hand):
                yield (
                    Rule.CARD_NOT_HELD,
                    f"seat {seat + 1} doesn't hold {name}: it holds no {names.DECK_NAMES[deck]} card",
                )
            yield Rule.CARD_NOT_HELD, f"seat {seat + 1} doesn't hold {name}"
        if not table.unseen_cards[card]:
            yield (
                Rule.CARD_NOT_HELD,
                f"seat {seat + 1} can't hold {name}: no copy is left that hasn't been seen elsewhere",
            )
    yield Rule.GOAL_NOT_MET, f"{name} is not met: {why_unmet(table, seat, card)}"


def _rain(table: Table, event: EventParts) -> Reasons:
    yield from _needs_plot(table, event.cell)
    if not table.plots[event.cell].is_irrigated:
        yield Rule.PLOT_DRY, f"rain grows only an irrigated plot, and {event.cell} is dry"
    yield Rule.BAMBOO_FULL_GROWN, f"the bamboo on {event.cell} is at its full height of {pieces.FULL_HEIGHT} already"


def _storm(table: Table, event: EventParts) -> Reasons:
    if event.cell == table.panda:
        yield (
            Rule.PAWN_NOT_MOVED,
            f'the panda is on {event.cell} already; a storm moves it to another cell, or is declined with "skip"',
        )
    yield Rule.NO_PLOT_THERE, f"the panda can't go to {event.cell}: there is no plot there"


def _take(table: Table, event: EventParts) -> Reasons:
    yield Rule.NO_CHIP_LEFT, f"no {names.IMPROVEMENT_NAMES[event.detail]} chip is left in the reserve"


def _choose(table: Table, event: EventParts) -> Reasons:
    if event.detail == pieces.CLOUDS:
        yield Rule.NO_CHIP_LEFT, "clouds can't be chosen when no chip is left"
    yield Rule.WEATHER_NOT_CHOOSABLE, f"the weather to choose is one of {listed(names.WEATHER_NAMES[: pieces.CHOICE])}"


def _card_drawn(table: Table, event: EventParts) -> Reasons:
    turn, name = table.turn, names.CARD_NAMES[event.detail]
    if GOALS[event.detail].deck != turn.deck:
        order = "; the deal goes seat by seat: plot, gardener, panda" if turn.round == 0 else ""
        yield (
            Rule.WRONG_DECK,
            f"seat {turn.seat + 1} gets a {names.DECK_NAMES[turn.deck]} card here, and {name} is not one{order}",
        )
    copies = pieces.COPIES[event.detail]
    gone = "its only copy has" if copies == 1 else f"all {copies} copies have"
    yield Rule.CARD_NOT_IN_DECK, f"{name} is no longer in the deck: {gone} been dealt or drawn already"


def _tiles_drawn(table: Table, event: EventParts) -> Reasons:
    left = table.supply.plots
    if len(event.tiles) != min(left, DRAW_SIZE):
        yield (
            Rule.WRONG_DRAW_SIZE,
            f"this draw takes {min(left, DRAW_SIZE)} of the {left} left in the pile, not {len(event.tiles)}",
        )
    in_garden = Counter(plot.printed_tile for plot in table.plots.values())
    for tile, count in Counter(event.tiles).items():
        if count > (in_pile := table.tile_counts[tile] - in_garden[tile]):
            name = names.TILE_NAMES[tile]
            yield (
                Rule.PLOT_NOT_IN_PILE,
                f"too many {name} plots: the box has {table.tile_counts[tile]}, and the pile {in_pile}",
            )
    if in_garden.total() < pieces.PILE_SIZE // DRAW_SIZE:
        yield (
            Rule.PILE_ORDER,
            "this draw needs a plot that went under the pile; those come back only after all 27 have been drawn once",
        )
    yield (
        Rule.PILE_ORDER,
        "these plots are not on top of the pile; plots come back in the order in which they went under it",
    )


_CHECKS: dict[int, Callable[[Table, EventParts], Reasons]] = {
    pieces.PLOTS: lambda table, event: iter([(Rule.PILE_EMPTY, "the pile is empty: every plot has been placed")]),
    pieces.CHANNEL: lambda table, event: iter([(Rule.NO_CHANNEL_LEFT, "no channel is left in the reserve")]),
    pieces.GARDENER: _walk,
    pieces.PANDA: _walk,
    pieces.DRAW: _draw,
    pieces.PLACE: _place,
    pieces.IRRIGATE: _irrigate,
    pieces.IMPROVE: _improve,
    pieces.CLAIM: _claim,
    pieces.RAIN_ON: _rain,
    pieces.STORM_TO: _storm,
    pieces.TAKE: _take,
    pieces.CHOOSE: _choose,
    pieces.END: _end,
    pieces.CARD_DRAWN: _card_drawn,
    pieces.TILES_DRAWN: _tiles_drawn,
}
