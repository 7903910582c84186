"""Takenoko's reasons, moves and pieces in a player's words."""

from collections.abc import Sequence

from niwashi.ai.explaining.explanation import Reason
from niwashi.ai.explaining.sentences import percent
from niwashi.engine.reading.words import counted, listed
from niwashi.engine.takenoko import pieces
from niwashi.engine.takenoko.events import EventParts
from niwashi.engine.takenoko.names import CARD_NAMES, COLOUR_NAMES, DECK_NAMES, IMPROVEMENT_NAMES, WEATHER_NAMES

_MOST_CARDS_NAMED = 3


def card_words(name: str) -> str:
    deck, colour, *rest = name.split("-")
    if deck == "panda":
        return f"the {colour} panda card"
    if rest[0] in COLOUR_NAMES:
        return f"the {colour}-{rest[0]} rhombus"
    return f"the tall {colour} {rest[0]} bamboo" if rest[0] in IMPROVEMENT_NAMES else f"the {colour} {rest[0]}"


def clause(reason: Reason) -> str:
    card, points = reason.card and card_words(reason.card), counted(reason.points, "point")
    held = f"{card} ({percent(reason.belief)} likely to be held)"
    hand = f"a hand of {reason.before}" if reason.before else "an empty hand"
    unit = "section" if reason.card.startswith("panda") else "step"
    to_go = f"{counted(reason.after, unit)} to go instead of {reason.before}" if reason.after else "it is then met"
    return {
        "scores": f"scores {points} for {card}{f', {reason.count} times over' if reason.count > 1 else ''}",
        "scores_drawn_card": f"scores the new {reason.source} card this turn",
        "nearer": f"brings {card} nearer ({to_go})",
        "set_back": f"sets {card} back ({to_go})",
        "stores": f"keeps {_stock(reason)} for later{f', which {card} needs' if card else ''}",
        "spends": f"uses up {_stock(reason)}",
        "draws_card": f"adds {_some(reason.count, f'{reason.source} card')} to {hand}",
        "denies": f"stops seat {reason.seat} from being one move from {held}",
        "leaves": f"leaves seat {reason.seat} one move from {held}",
        "takes_emperor": f"takes the Emperor ({points}) and starts the last turns",
        "hurries_end": f"hurries the end: the Emperor is then {counted(reason.count, 'card')} away",
        "delays_end": f"delays the end: it holds back {card}, which is met and would bring the Emperor",
    }[reason.kind]


def order(move: int) -> str:
    kind, detail, cell, side, _ = EventParts.unpack(move)
    match kind:
        case pieces.DRAW:
            return f"draw a {DECK_NAMES[detail]} card"
        case pieces.PLACE:
            return f"lay the {_tile(detail)} plot at {cell}"
        case pieces.IMPROVE:
            return f"put the {IMPROVEMENT_NAMES[detail]} on {cell}"
        case pieces.CLAIM:
            return f"claim {card_words(CARD_NAMES[detail])}"
        case pieces.TAKE:
            return f"take the {IMPROVEMENT_NAMES[detail]} chip"
        case pieces.CHOOSE:
            return f"choose {WEATHER_NAMES[detail]}"
    return {
        pieces.PLOTS: "draw plots",
        pieces.CHANNEL: "take a channel",
        pieces.GARDENER: f"move the gardener to {cell}",
        pieces.PANDA: f"move the panda to {cell}",
        pieces.IRRIGATE: f"lay a channel between {side.first} and {side.second}",
        pieces.RAIN_ON: f"rain on {cell}",
        pieces.STORM_TO: f"storm the panda to {cell}",
        pieces.SKIP: "skip the weather",
    }[kind]


def order_with_drawn(move: int, is_named: bool) -> str:
    event = EventParts.unpack(move)
    if event.kind == pieces.CLAIM:
        return "claim it"
    return f"lay {'it' if is_named else f'one (say {_tile(event.detail)})'} at {event.cell}"


def any_card(cards: Sequence[int]) -> str:
    if len(cards) > _MOST_CARDS_NAMED:
        return f"one of {len(cards)} cards"
    if all(CARD_NAMES[card].startswith("panda-") for card in cards):
        return f"the {listed(CARD_NAMES[card].removeprefix('panda-') for card in cards)} panda card"
    return listed(card_words(CARD_NAMES[card]) for card in cards)


def any_plot(tiles: Sequence[int], others: Sequence[int]) -> str:
    """As briefly as tells them from the others."""
    improvements = {tile % pieces.IMPROVEMENTS for tile in tiles}
    if len(tiles) > 1 == len(improvements) and not improvements & {tile % pieces.IMPROVEMENTS for tile in others}:
        return f"a {IMPROVEMENT_NAMES[tiles[0] % pieces.IMPROVEMENTS]} plot".replace("a e", "an e")
    names = []
    for colour, name in enumerate(COLOUR_NAMES):
        wanted, unwanted = (
            [IMPROVEMENT_NAMES[tile % pieces.IMPROVEMENTS] for tile in each if tile // pieces.IMPROVEMENTS == colour]
            for each in (tiles, others)
        )
        if wanted and not unwanted:
            names.append(name)
        elif len(wanted) > len(unwanted):
            names.append(f"{name} (not {listed(unwanted)})")
        else:
            names += [f"plain {name}" if each == "plain" else f"{name} {each}" for each in wanted]
    return f"a {listed(names)} plot"


def _tile(tile: int) -> str:
    colour, improvement = divmod(tile, pieces.IMPROVEMENTS)
    return f"{COLOUR_NAMES[colour]} {IMPROVEMENT_NAMES[improvement]}" if improvement else COLOUR_NAMES[colour]


def _stock(reason: Reason) -> str:
    if reason.source in IMPROVEMENT_NAMES:
        return f"the {reason.source} chip" if reason.count == 1 else f"{reason.count} {reason.source} chips"
    return _some(reason.count, f"{reason.source} section" if reason.source in COLOUR_NAMES else reason.source)


def _some(count: int, noun: str) -> str:
    return f"a {noun}" if count == 1 else counted(count, noun)
