"""Takenoko behind the Python half of the game contract.

What reading a legal record doesn't need is imported on first use, so that a command starts quickly.
"""

from collections.abc import Mapping

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.game import Game, Json, SeatScore
from niwashi.engine.play.rule_codes import Refusal
from niwashi.engine.reading.paths import FieldPath
from niwashi.engine.takenoko import cards, chance, notation, setup_reader, setup_writer
from niwashi.engine.takenoko.describe import describe
from niwashi.engine.takenoko.details import read_event, typed_event
from niwashi.engine.takenoko.events import EventParts
from niwashi.engine.takenoko.options import GREEN_PLOTS, LAST_ROUND, MIRROR, PLAYER_COUNTS, green_plots_of
from niwashi.engine.takenoko.pieces import CARDS, TILE_COUNTS
from niwashi.engine.takenoko.rule_codes import Rule
from niwashi.engine.takenoko.rules import opening
from niwashi.engine.takenoko.table import Table


class Takenoko(Game):
    name = "takenoko"
    title = "Takenoko"
    player_counts = PLAYER_COUNTS
    options = (MIRROR, GREEN_PLOTS, LAST_ROUND)
    rules = Rule
    tie_break = "the most points from panda cards"

    parse_move = staticmethod(notation.parse_move)
    parse_chance = staticmethod(notation.parse_chance)
    notation = staticmethod(notation.notation)
    details = staticmethod(typed_event)
    parse_details = staticmethod(read_event)
    setup_keys = staticmethod(setup_reader.setup_keys)
    parse_setup = staticmethod(setup_reader.parse_setup)
    write_setup = staticmethod(setup_writer.write_setup)
    chance_outcomes = staticmethod(chance.chance_outcomes)
    chance_pieces = staticmethod(chance.chance_pieces)
    deal = staticmethod(chance.deal)

    def start(self, players: int, options: Mapping[str, str], decks: str | None) -> FrozenState:
        tile_counts = TILE_COUNTS[options[GREEN_PLOTS.name]]
        return opening(players, tile_counts, options[MIRROR.name] == "yes", int(options[LAST_ROUND.name]))

    def options_of(self, state: FrozenState) -> dict[str, str]:
        table = Table(state)
        return {
            MIRROR.name: "yes" if table.mirror else "no",
            GREEN_PLOTS.name: green_plots_of(table),
            LAST_ROUND.name: str(table.max_rounds),
        }

    def cards(self, decks: str | None) -> list[Json]:
        return [cards.typed_card(card) for card in range(CARDS)]

    def refusal(self, state: FrozenState, event: int) -> Refusal:
        from niwashi.engine.takenoko.refusals import refusal

        return refusal(Table(state), EventParts.unpack(event))

    def effects(self, before: FrozenState, event: int, after: FrozenState) -> list[Json]:
        from niwashi.engine.takenoko.effects import effects_of

        return effects_of(Table(before), EventParts.unpack(event), Table(after))

    def breakdown(self, state: FrozenState, seat: int) -> dict[str, int]:
        table = Table(state)
        return cards.breakdown_of(table.player(seat).claimed, table.emperor == seat)

    def score_table(self, text: str) -> list[SeatScore]:
        from niwashi.engine.takenoko.claims import score_claims

        return score_claims(text)

    def describe(self, state: FrozenState) -> Json:
        return describe(Table(state))

    def restore(self, snapshot: object, path: FieldPath, decks: str | None) -> FrozenState | None:
        from niwashi.engine.takenoko.restore import restore

        return restore(snapshot, path)

    def with_derived(self, snapshot: Json, decks: str | None) -> Json:
        from niwashi.engine.takenoko.restore.derived import with_derived

        return with_derived(snapshot)


GAME = Takenoko()
