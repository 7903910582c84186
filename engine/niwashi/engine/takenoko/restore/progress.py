"""How far a snapshot's game has got: the round, the Emperor, and whether the turn fits the table."""

from niwashi.engine.takenoko import pieces
from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.cards import GOALS
from niwashi.engine.takenoko.model import Turn
from niwashi.engine.takenoko.restore.snapshot import Snapshot, TurnFields
from niwashi.engine.takenoko.restore.turn import is_deal
from niwashi.engine.takenoko.table import Table


def restore_progress(builder: Builder, snapshot: Snapshot, turn: Turn) -> None:
    table = Table(builder.finish())
    emperor = _find_emperor(table, turn)
    if snapshot.emperor and snapshot.emperor - 1 != emperor and snapshot.at("players").is_read:
        holder = "nobody" if emperor is None else f"seat {emperor + 1}"
        snapshot.blame("emperor", f"by the claimed cards and the turn, {holder} has the Emperor", "Work it out")
    if emperor is not None:
        builder.give_emperor(emperor)
    history = _History(table)
    if not turn.round and not is_deal(turn):
        turn = turn._replace(round=_earliest_round(table, history, turn, emperor))
    _check_round(snapshot.turn, table, history, turn)
    # These rest on what is absent from the table, so all of it must be there.
    if snapshot.at("plots").is_read and snapshot.at("players").is_read:
        _check_phase(snapshot.turn, table, turn, emperor)
    if not snapshot.at().faults:
        builder.set_turn(turn)


class _History:
    """What must have been done to bring the table about."""

    def __init__(self, table: Table) -> None:
        supply, self.seats = table.supply, table.state.players
        cards_drawn = max(0, pieces.DECKS * (pieces.DECK_SIZE - self.seats) - sum(supply.cards))
        self.actions = len(table.plots) + pieces.CHANNEL_SUPPLY - supply.channels + cards_drawn
        self.chips = (pieces.IMPROVEMENTS - 1) * pieces.CHIP_SUPPLY - sum(supply.chips)
        self.meals = [
            sum(player.eaten) + sum(sum(GOALS[card].sections) for card in player.claimed)
            for player in map(table.player, range(self.seats))
        ]

    def fits_before(self, turn: Turn) -> bool:
        """A turn has two actions and one meal in round 1; later at most three actions, two meals and a chip."""
        if not turn.round:
            return not (self.actions or self.chips or any(self.meals))
        completed = (turn.round - 1) * self.seats + turn.seat + (turn.phase == "finished")
        turns_begun = [turn.round - (seat > turn.seat) for seat in range(self.seats)]
        return (
            self.actions <= 3 * completed - min(completed, self.seats) + len(turn.actions)
            and self.chips <= sum(max(0, turns - 1) for turns in turns_begun)
            and all(meals <= max(0, 2 * turns - 1) for meals, turns in zip(self.meals, turns_begun, strict=True))
        )


def _find_emperor(table: Table, turn: Turn) -> int | None:
    """Seats that reached the count after the Emperor's have played since, so going round finds the Emperor's first."""
    seats = table.state.players
    in_order = ((turn.seat + step) % seats for step in range(1, seats + 1))
    return next((seat for seat in in_order if _has_enough_claims(table, seat)), None)


def _has_enough_claims(table: Table, seat: int) -> bool:
    return len(table.player(seat).claimed) >= table.claims_for_emperor


def _earliest_round(table: Table, history: _History, turn: Turn, emperor: int | None) -> int:
    if turn.phase == "finished" and not _precedes(table, turn.seat, emperor):
        return table.max_rounds
    first = 2 if _needs_die(turn) else 1
    rounds = range(first, table.max_rounds + 1)
    return next((each for each in rounds if history.fits_before(turn._replace(round=each))), table.max_rounds)


def _needs_die(turn: Turn) -> bool:
    return turn.weather != pieces.NO_WEATHER or turn.phase == "awaiting_weather"


def _precedes(table: Table, seat: int, other: int | None) -> bool:
    return (seat + 1) % table.state.players == other


def _check_round(fields: TurnFields, table: Table, history: _History, turn: Turn) -> None:
    mend = "Work out the round" if fields.round else ""
    if turn.round > table.max_rounds:
        fields.blame("round", f"the game ends after round {table.max_rounds}", mend)
    elif not history.fits_before(turn):
        moment = f"this point of round {turn.round}" if turn.round else "the deal, which is round 0"
        fields.blame("round", f"more has been placed, taken or eaten than there is time for by {moment}", mend)
    elif turn.round == 1 and _needs_die(turn):
        fields.blame("round", "there is no weather in round 1", mend)
    if turn.round > 1 and not _needs_die(turn) and turn.phase != "finished":
        mend = "" if turn.actions else "Roll the die first"
        message = "the game is past round 1, so the turn needs its weather"
        fields.blame("weather", message, mend, "phase", "awaiting_weather")


def _check_phase(fields: TurnFields, table: Table, turn: Turn, emperor: int | None) -> None:
    supply, last_seat, seat = table.supply, table.state.players - 1, f"seat {turn.seat + 1}"
    if turn.phase == "taking_chip" and not any(supply.chips):
        message = 'no chip is left to take, so under clouds the phase is "choosing_weather"'
        fields.blame("phase", message, "Choose the weather", value="choosing_weather")
    if turn.phase == "choosing_weather" and turn.weather == pieces.CLOUDS and any(supply.chips):
        message = 'a chip is left to take, so under clouds the phase is "taking_chip"'
        fields.blame("phase", message, "Take a chip", value="taking_chip")
    if turn.phase == "awaiting_card" and not supply.cards[turn.deck]:
        fields.blame("deck", "that deck is empty")
    if turn.phase == "awaiting_card" and table.player(turn.seat).hand_size >= pieces.HAND_LIMIT:
        fields.blame("phase", f"{seat} can't draw: its hand is full")
    if turn.phase == "awaiting_weather" and _has_enough_claims(table, turn.seat):
        fields.blame("seat", f"{seat} has claimed enough cards to end the game, and gets no further turn")
    is_last_turn = _precedes(table, turn.seat, emperor) or (turn.round, turn.seat) == (table.max_rounds, last_seat)
    if turn.phase == "finished" and not is_last_turn:
        fields.blame("phase", f"the game doesn't end with the turn of {seat} in round {turn.round}")
    if not table.plots and {pieces.GARDENER, pieces.PANDA} & set(turn.actions):
        fields.blame("actions", "neither pawn can have moved: there is no plot yet", "Take back the actions")
