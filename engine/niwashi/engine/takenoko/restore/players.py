"""A snapshot's seats: their cards, sections, chips and channels."""

from collections.abc import Sequence

from niwashi.engine.takenoko import pieces
from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.cards import GOALS, BambooGoal
from niwashi.engine.takenoko.model import Player, Plot, Turn
from niwashi.engine.takenoko.names import CARD_NAMES, CHIP_NAMES, COLOUR_NAMES, DECK_NAMES
from niwashi.engine.takenoko.restore.snapshot import PlayerFields
from niwashi.engine.takenoko.table import Table
from niwashi.engine.takenoko.unmet import why_unmet


def restore_players(builder: Builder, seats: Sequence[PlayerFields], deal: Turn | None) -> None:
    """`deal` is the turn, if the first cards are still being dealt."""
    garden = Table(builder.finish())
    players = [_read_player(fields, _decks_dealt(seat, deal)) for seat, fields in enumerate(seats)]
    for seat, (fields, player) in enumerate(zip(seats, players, strict=True)):
        _give_seen_cards(builder, seat, fields, player)
        _give_pieces(builder, seat, fields, player)
        _check_claims(garden, fields, player)
    for seat, (fields, player) in enumerate(zip(seats, players, strict=True)):
        for deck, name in enumerate(DECK_NAMES):
            if not builder.give_hidden_cards(seat, deck, player.hidden[deck]):
                raise fields.error(f"hidden.{name}", f"there are only {pieces.DECK_SIZE} {name} cards")
        _check_deal(seat, fields, player, deal)


def _decks_dealt(seat: int, deal: Turn | None) -> list[int]:
    return [deck for deck in range(pieces.DECKS) if deal is None or (seat, deck) < (deal.seat, deal.deck)]


def _read_player(fields: PlayerFields, decks_dealt: list[int]) -> Player:
    unclaimed = set() if fields.hand else set(decks_dealt) - {GOALS[card].deck for card in fields.claimed}
    hidden = fields.hidden or tuple(int(deck in unclaimed) for deck in range(pieces.DECKS))
    player = Player(fields.hand, hidden, fields.claimed, fields.eaten, (0, *fields.chips), fields.channels)
    if player.hand_size > pieces.HAND_LIMIT:
        raise fields.error("hidden", f"a hand holds at most {pieces.HAND_LIMIT} cards, not {player.hand_size}")
    return player


def _give_seen_cards(builder: Builder, seat: int, fields: PlayerFields, player: Player) -> None:
    for name, cards in (("hand", player.hand), ("claimed", player.claimed)):
        for index, card in enumerate(cards):
            if not builder.give_card(seat, card, is_claimed=name == "claimed"):
                message = f"too many copies of {CARD_NAMES[card]}: the deck has {pieces.COPIES[card]}"
                raise fields.error(f"{name}[{index}]", message)


def _give_pieces(builder: Builder, seat: int, fields: PlayerFields, player: Player) -> None:
    for improvement, name in enumerate(CHIP_NAMES, start=pieces.WATERSHED):
        if not builder.take_chips(improvement, player.chips[improvement]):
            raise fields.error(f"chips.{name}", f"there are only {pieces.CHIP_SUPPLY} {name} chips, held or on plots")
    if not builder.take_channels(player.channels):
        raise fields.error("channels", f"there are only {pieces.CHANNEL_SUPPLY} channels, held or laid")
    builder.give_pieces(seat, player)


def _check_claims(garden: Table, fields: PlayerFields, player: Player) -> None:
    """A pattern stays met for good. Bamboo can be eaten, but the plots that it grew on stay."""
    watered = [plot for plot in garden.plots.values() if plot.is_irrigated]
    for index, card in enumerate(player.claimed):
        goal = GOALS[card]
        if goal.pattern and card not in garden.met_cards(0):
            reason = why_unmet(garden, 0, card)
        elif goal.bamboo and sum(_ever_suited(goal.bamboo, plot) for plot in watered) < goal.bamboo.plots:
            reason = f"it needs {goal.text}, and the garden lacks the irrigated plots for that"
        else:
            continue
        raise fields.error(f"claimed[{index}]", f"{CARD_NAMES[card]} can't have been claimed: {reason}")
    for colour, name in enumerate(COLOUR_NAMES):
        ever_eaten = player.eaten[colour] + sum(GOALS[card].sections[colour] for card in player.claimed)
        if ever_eaten and all(plot.colour != colour for plot in watered):
            field = f"eaten.{name}" if player.eaten[colour] else "claimed"
            raise fields.error(field, f"no {name} bamboo can have been eaten: no {name} plot is irrigated")


def _ever_suited(goal: BambooGoal, plot: Plot) -> bool:
    return goal.suits(plot) or (plot.is_chipped and goal.suits(plot._replace(improvement=pieces.PLAIN)))


def _check_deal(seat: int, fields: PlayerFields, player: Player, deal: Turn | None) -> None:
    dealt = _decks_dealt(seat, deal)
    for deck, name in enumerate(DECK_NAMES):
        count = player.hidden[deck] + sum(GOALS[card].deck == deck for card in player.hand + player.claimed)
        path = "hand" if player.hand else f"hidden.{name}"
        if deck in dealt and not count:
            raise fields.error(path, f"seat {seat + 1} was dealt a {name} card, so it holds one or has claimed one")
        if deal and count > (deck in dealt):
            raise fields.error(path, f"too many {name} cards for the deal; a card drawn later needs the turn's round")
