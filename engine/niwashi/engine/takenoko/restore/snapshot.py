"""A snapshot's fields, as `takenoko_snapshot.proto` has them. Seats and draws count from 1, and words are numbers."""

from collections.abc import Sequence
from typing import Annotated

from niwashi.engine.errors import SnapshotError
from niwashi.engine.reading.fields import Fields, Flag, Shape, enum, number, read_fields, repeated
from niwashi.engine.reading.paths import FieldPath
from niwashi.engine.takenoko import details, names, pieces
from niwashi.engine.takenoko.events import DRAW_SIZE
from niwashi.engine.takenoko.model import POND, Cell, Side
from niwashi.engine.takenoko.options import GREEN_PLOTS, MAX_ROUNDS, PLAYER_COUNTS

Numbers = tuple[int, ...]


def _counts(words: Sequence[str], most: int) -> Shape:
    def read(value: object, path: FieldPath) -> Numbers:
        counts = read_fields(dict.fromkeys(words, number(0, most)), {} if value is None else value, path)
        return tuple(counts.get(word, 0) for word in words)

    return read


class OptionFields(Fields):
    mirror: Flag = False
    green_plots: Annotated[int, enum(GREEN_PLOTS.values, "value")] = GREEN_PLOTS.values.index(GREEN_PLOTS.default)
    max_rounds: Annotated[int, number(0, MAX_ROUNDS)] = 0


class PlayerFields(Fields):
    output_only = ("seat", "score", "panda_points", "met")
    hand: Annotated[Numbers, repeated(details.read_card_name, pieces.HAND_LIMIT)] = ()
    hidden: Annotated[Numbers | None, _counts(names.DECK_NAMES, pieces.HAND_LIMIT)] = None
    claimed: Annotated[Numbers, repeated(details.read_card_name, pieces.DECKS * pieces.DECK_SIZE)] = ()
    eaten: Annotated[Numbers, _counts(names.COLOUR_NAMES, 2 * MAX_ROUNDS)]
    chips: Annotated[Numbers, _counts(names.CHIP_NAMES, pieces.CHIP_SUPPLY)]
    channels: Annotated[int, number(0, pieces.CHANNEL_SUPPLY)] = 0


class TurnFields(Fields):
    output_only = ("actions_left",)
    seat: Annotated[int, number(1, PLAYER_COUNTS[-1])]
    phase: Annotated[int | None, enum(names.PHASE_NAMES, "takenoko_phase")] = None
    round: Annotated[int, number(0, MAX_ROUNDS)] = 0
    weather: Annotated[int | None, details.read_weather] = None
    actions: Annotated[Numbers, repeated(enum(names.ACTION_NAMES, "takenoko_action"), len(names.ACTION_NAMES))] = ()
    drawn: Annotated[Numbers, details.read_draw] = ()
    deck: Annotated[int | None, details.read_deck] = None


class PlotFields(Fields):
    output_only = ("irrigated",)
    cell: Annotated[Cell, details.read_cell]
    colour: Annotated[int, details.read_colour]
    improvement: Annotated[int, details.read_improvement] = pieces.PLAIN
    chip: Flag = False
    height: Annotated[int, number(0, pieces.FULL_HEIGHT)] = 0


class ReturnedFields(Fields):
    draw: Annotated[int, number(1, pieces.PILE_SIZE)]
    seat: Annotated[int, number(1, PLAYER_COUNTS[-1])]
    tiles: Annotated[Numbers, repeated(details.read_tile, DRAW_SIZE - 1)] = ()
    candidates: Annotated[Numbers, repeated(details.read_tile, DRAW_SIZE - 1)] = ()


def _read_players(value: object, path: FieldPath) -> Sequence[PlayerFields]:
    least, most = PLAYER_COUNTS[0], PLAYER_COUNTS[-1]
    if isinstance(value, int):
        raise SnapshotError(path, "expected a list with an object for each seat, not their number")
    players: Sequence[PlayerFields] = repeated(PlayerFields, most)(value or (), path)
    if len(players) < least:
        raise SnapshotError(path, f"there must be one for each of {least} to {most} seats, not {len(players)}")
    return players


class Snapshot(Fields):
    output_only = ("claims_for_emperor", "supply", "sites", "open_sides", "cards")
    players: Annotated[Sequence[PlayerFields], _read_players]
    options: Annotated[OptionFields, OptionFields]
    turn: Annotated[TurnFields, TurnFields]
    plots: Annotated[Sequence[PlotFields], repeated(PlotFields, pieces.PILE_SIZE)] = ()
    channels: Annotated[Sequence[Side], repeated(details.read_side, pieces.CHANNEL_SUPPLY)] = ()
    gardener: Annotated[Cell, details.read_cell] = POND
    panda: Annotated[Cell, details.read_cell] = POND
    returned: Annotated[Sequence[ReturnedFields], repeated(ReturnedFields, pieces.PILE_SIZE)] = ()
    emperor: Annotated[int, number(0, PLAYER_COUNTS[-1])] = 0
