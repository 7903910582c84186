"""Whether a reason is true of a move of The Gardens, worked out by playing moves on the engine."""

from niwashi.engine.gardens.cards import card_name, parse_card
from niwashi.engine.gardens.model import FINAL_SOURCES
from niwashi.engine.gardens.table import displays_of, final_scoring, garden_of, lay_table, turn_of, unpack_take
from niwashi.engine.move import Move, event_of
from niwashi.engine.position import timeline_of

TABLES = [(2, {}), (3, {}), (1, {}), (4, {})]
KINDS = {"scores", "gains_at_end", "loses_at_end", "statues", "builds", "denies", "leaves", "next_pick", "next_round"}


def holds(reason, start, end):
    seat, move = start.to_move - 1, end.history[-1][1]
    first, last = timeline_of(start).state, timeline_of(end).state
    before, after = final_scoring(first, seat), final_scoring(last, seat)
    final = {source: new - old for source, old, new in zip(FINAL_SOURCES, before.points, after.points, strict=True)}
    row, card = "ABC".find(reason.row), reason.card and parse_card(reason.card)
    match reason.kind:
        case "scores":
            scored = [each for each in start.effects(move) if each["kind"] == "scored"]
            points = {each["source"]: each["points"] for each in scored if each["source"] not in FINAL_SOURCES}
            return (sum(points.values()), "+".join(points)) == (reason.points, reason.source)
        case "gains_at_end" | "loses_at_end":
            return final[reason.source] == (reason.points if reason.kind == "gains_at_end" else -reason.points)
        case "statues":
            most = max(final_scoring(last, other).statues for other in range(end.players) if other != seat)
            stated = reason.before, reason.after, reason.count, reason.points
            return stated == (before.statues, after.statues, most, final["statues"])
        case "builds":
            worths = [max(_prospects(state, seat, row, reason.card), default=0) for state in (first, last)]
            return worths == [reason.before, reason.after]
        case "denies" | "leaves" | "next_pick" if end.to_move is None:
            return False
        case "denies" if unpack_take(event_of(move))[:2] != (row, card):
            return False
        case "denies":
            left = _picks(last, reason.seat - 1)
            lost = _picks(first, reason.seat - 1)[row, card]
            best = max(points for (its_row, _), points in left.items() if its_row == row)
            return (lost, best) == (reason.points, reason.after)
        case "leaves":
            picks = _picks(last, reason.seat - 1)
            return end.to_move == reason.seat and picks.get((row, card)) == reason.points == max(picks.values())
        case "next_pick":
            picks = _picks(last, seat)
            rivals = [_picks(last, other) for other in range(end.players) if other != seat]
            takers = sum((row, card) in theirs for theirs in rivals)
            return picks.get((row, card)) == reason.points == max(picks.values()) and takers == reason.count
        case "next_round":
            return _turns_until(end, seat + 1) == (turn_of(first).round + 1, reason.count)
    raise AssertionError(reason.kind)


def _picks(state, seat):
    """The worth of each card that a seat may take, found by giving its garden to the seat to move."""
    gardens, mover = [garden_of(state, each) for each in range(state.players)], state.seat_to_move
    gardens[seat], gardens[mover] = gardens[mover], gardens[seat]
    table, picks = lay_table(state.rules, gardens, displays_of(state)), {}
    for move in table.legal_moves():
        worth = _standing(table.after(move), mover) - _standing(table, mover)
        picks[unpack_take(move)[:2]] = max(worth, picks.get(unpack_take(move)[:2], worth))
    return picks


def _standing(state, seat):
    return sum(garden_of(state, seat).track) + sum(final_scoring(state, seat).points[:-1])


def _prospects(state, seat, row, feature):
    rows = garden_of(state, seat).rows
    cards, visitor = rows[row]
    for side in (-1, 1):
        column = side * (1 + sum(each * side > 0 for each in cards))
        if abs(column) > 4:
            continue
        if feature == "stream":
            wet = [
                any(at == column and "stream" in card_name(card) for at, card in each.cards.items()) for each in rows
            ]
            yield _column_points([*wet[:row], True, *wet[row + 1 :]]) - _column_points(wet)
            continue
        walk = [card for at, card in cards.items() if min(visitor, column) <= at <= max(visitor, column)]
        features = [each for card in walk for each in card_name(card).split("+")]
        yield features.count("stream") if feature == "fountain" else (1, 3, 6, 10)[min(features.count(feature), 3)]


def _column_points(wet):
    return 5 if all(wet) else 2 * (wet[1] and any(wet[::2]))


def _turns_until(position, seat):
    """The round of the seat's next pick, and how many pick before it in that round."""
    picks = 0
    while position.to_move != seat:
        state = timeline_of(position).state
        picks = 0 if position.is_chance else picks + 1
        position = position.play(
            Move(position.game, state.sample_chance(0) if state.is_chance else state.legal_moves()[0])
        )
    return turn_of(timeline_of(position).state).round, picks
