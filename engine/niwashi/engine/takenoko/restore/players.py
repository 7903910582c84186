"""A snapshot's seats: their cards, sections, chips and channels."""

from niwashi.engine.takenoko import pieces
from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.cards import GOALS, BambooGoal
from niwashi.engine.takenoko.model import Player, Plot, Turn
from niwashi.engine.takenoko.names import CARD_NAMES, CHIP_NAMES, COLOUR_NAMES, DECK_NAMES
from niwashi.engine.takenoko.restore.snapshot import PlayerFields, Snapshot
from niwashi.engine.takenoko.table import Table
from niwashi.engine.takenoko.unmet import why_unmet

_NONE = (0, 0, 0)


def restore_players(builder: Builder, snapshot: Snapshot, deal: Turn | None, is_garden_whole: bool) -> None:
    """`deal` is the turn, if the first cards are still being dealt."""
    garden = Table(builder.finish())
    seats = [(seat, fields) for seat, fields in enumerate(snapshot.players) if fields]
    players = {seat: _read_player(fields, _decks_dealt(seat, deal)) for seat, fields in seats}
    for seat, fields in seats:
        _give_seen_cards(builder, seat, fields)
        _give_pieces(builder, seat, fields, players[seat])
        if is_garden_whole:
            _check_claims(garden, fields, players[seat])
    for seat, fields in seats:
        for deck, name in enumerate(DECK_NAMES):
            if not builder.give_hidden_cards(seat, deck, players[seat].hidden[deck]):
                fields.blame(f"hidden.{name}", f"there are only {pieces.DECK_SIZE} {name} cards")
        if all(fields.at(name).is_read for name in ("hand", "hidden", "claimed")):
            _check_deal(seat, fields, players[seat], deal)


def _decks_dealt(seat: int, deal: Turn | None) -> list[int]:
    return [deck for deck in range(pieces.DECKS) if deal is None or (seat, deck) < (deal.seat, deal.deck)]


def _read_player(fields: PlayerFields, decks_dealt: list[int]) -> Player:
    hand, claimed = (tuple(card for _, card in fields.each(name)) for name in ("hand", "claimed"))
    unclaimed = set() if fields.hand else set(decks_dealt) - {GOALS[card].deck for card in claimed}
    hidden = fields.hidden or tuple(int(deck in unclaimed) for deck in range(pieces.DECKS))
    if (size := len(fields.hand) + sum(hidden)) > pieces.HAND_LIMIT:
        fields.blame("hidden", f"a hand holds at most {pieces.HAND_LIMIT} cards, not {size}")
    return Player(hand, hidden, claimed, fields.eaten or _NONE, (0, *(fields.chips or _NONE)), fields.channels)


def _give_seen_cards(builder: Builder, seat: int, fields: PlayerFields) -> None:
    for cards in ("hand", "claimed"):
        for name, card in fields.each(cards):
            if not builder.give_card(seat, card, is_claimed=cards == "claimed"):
                message = f"too many copies of {CARD_NAMES[card]}: the deck has {pieces.COPIES[card]}"
                fields.blame(name, message, "Remove the card")


def _give_pieces(builder: Builder, seat: int, fields: PlayerFields, player: Player) -> None:
    left, mend = Table(builder.finish()).supply, "Keep only what is left"
    for improvement, name in enumerate(CHIP_NAMES, start=pieces.WATERSHED):
        if not builder.take_chips(improvement, player.chips[improvement]):
            message = f"there are only {pieces.CHIP_SUPPLY} {name} chips, held or on plots"
            fields.blame(f"chips.{name}", message, mend, value=left.chips[improvement])
    if not builder.take_channels(player.channels):
        message = f"there are only {pieces.CHANNEL_SUPPLY} channels, held or laid"
        fields.blame("channels", message, mend, value=left.channels)
    builder.give_pieces(seat, player)


def _check_claims(garden: Table, fields: PlayerFields, player: Player) -> None:
    """A pattern stays met for good. Bamboo can be eaten, but the plots that it grew on stay."""
    watered = [plot for plot in garden.plots.values() if plot.is_irrigated]
    dry_colours = [colour for colour in range(len(COLOUR_NAMES)) if all(plot.colour != colour for plot in watered)]
    for name, card in fields.each("claimed"):
        goal = GOALS[card]
        if goal.pattern and card not in garden.met_cards(0):
            reason = why_unmet(garden, 0, card)
        elif goal.bamboo and sum(_ever_suited(goal.bamboo, plot) for plot in watered) < goal.bamboo.plots:
            reason = f"it needs {goal.text}, and the garden lacks the irrigated plots for that"
        elif lacking := [COLOUR_NAMES[colour] for colour in dry_colours if goal.sections[colour]]:
            reason = f"no {lacking[0]} plot is irrigated"
        else:
            continue
        fields.blame(name, f"{CARD_NAMES[card]} can't have been claimed: {reason}", "Remove the card")
    for name in (COLOUR_NAMES[colour] for colour in dry_colours if player.eaten[colour]):
        message = f"no {name} bamboo can have been eaten: no {name} plot is irrigated"
        fields.blame(f"eaten.{name}", message, "Remove the sections")


def _ever_suited(goal: BambooGoal, plot: Plot) -> bool:
    return goal.suits(plot) or (plot.is_chipped and goal.suits(plot._replace(improvement=pieces.PLAIN)))


def _check_deal(seat: int, fields: PlayerFields, player: Player, deal: Turn | None) -> None:
    dealt = _decks_dealt(seat, deal)
    for deck, name in enumerate(DECK_NAMES):
        count = player.hidden[deck] + sum(GOALS[card].deck == deck for card in player.hand + player.claimed)
        field = "hand" if player.hand else f"hidden.{name}"
        if deck in dealt and not count:
            message = f"seat {seat + 1} was dealt a {name} card, so it holds one or has claimed one"
            mend = f"Add an unseen {name} card" if player.hand_size < pieces.HAND_LIMIT else ""
            fields.blame(field, message, mend, f"hidden.{name}", 1)
        if deal and count > (deck in dealt):
            fields.blame(field, f"too many {name} cards for the deal; a card drawn later needs the turn's round")
