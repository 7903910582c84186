"""The readers to fuzz. Given any bytes, each must raise its own NiwashiError or return something sound."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from . import editing, engine, players, weights
from .damage import damage_bytes, damage_json, damage_lines, damage_text


class Target(NamedTuple):
    check: Callable[[bytes], None]
    samples: Callable[[], list[bytes]]
    damage: Callable[[bytes, Random], bytes]


TARGETS = {
    "records": Target(engine.check_record, engine.record_samples, damage_lines),
    "snapshots": Target(engine.check_snapshot, engine.snapshot_samples, damage_json),
    "setups": Target(engine.check_record, engine.setup_samples, damage_text),
    "drafts": Target(editing.check_draft, engine.snapshot_samples, damage_json),
    "pasted-setups": Target(editing.check_pasted, engine.setup_samples, damage_text),
    "decks": Target(engine.check_decks, engine.deck_samples, damage_lines),
    "tables": Target(engine.check_table, engine.table_samples, damage_lines),
    "weights": Target(weights.check_header, weights.header_samples, damage_json),
    "parameters": Target(weights.check_parameters, weights.parameter_samples, damage_bytes),
    "players": Target(players.check_name, players.name_samples, damage_bytes),
    "rosters": Target(players.check_roster, players.roster_samples, damage_bytes),
}
