"""A record's set-up: a snapshot, spelt as header lines. The snapshot's checks judge it, and its lines get the blame."""

from collections.abc import Mapping, Sequence
from functools import cache

from niwashi.engine.errors import Fault, FieldFault, SnapshotError
from niwashi.engine.game import Game, Json
from niwashi.engine.play.rule_codes import CommonRule
from niwashi.engine.play.timeline import Timeline
from niwashi.engine.reading.faults import shown
from niwashi.engine.reading.setup_lines import SetupLines
from niwashi.engine.reading.words import quoted
from niwashi.engine.snapshots import read_snapshot, write_snapshot

_DEPARTED = "departed"


@cache
def setup_keys(game: Game, players: int | None = None) -> tuple[str, ...]:
    """By default, for the most seats."""
    return (*game.setup_keys(players or game.player_counts[-1]), _DEPARTED)


class Setup:
    def __init__(self, game: Game, players: int, options: Mapping[str, str], lines: Mapping[str, tuple[int, str]]):
        """`lines` are by key: the index of each, and its plain value."""
        self._game = game
        self._indices = {key: index for key, (index, _) in lines.items()}
        self._lines = SetupLines(players, options, {key: value for key, (_, value) in lines.items()})
        seats = [word.rstrip(".:") for word in self._lines.words(_DEPARTED) if word != "seat"]
        self.snapshot: Json = {game.name: game.parse_setup(self._lines), _DEPARTED: seats}

    def read(self, decks: str | bytes | None, record: Sequence[str]) -> tuple[Timeline | None, list[Fault]]:
        """Its position, or else all its faults. `record` is the whole file."""
        try:
            return read_snapshot(self.snapshot, decks)._replace(from_setup=True), []
        except SnapshotError as error:
            return None, list(dict.fromkeys(self._fault(fault, record) for fault in error.faults))

    def _fault(self, fault: FieldFault, record: Sequence[str]) -> Fault:
        part, _, field = fault.field.partition(".")
        key, word = self._lines.source_of(field) if part == self._game.name else (_DEPARTED, "")
        message = fault.message
        if key in self._indices and word and quoted(word) not in message:
            message = f"{quoted(word)}: {message}"
        elif key and key not in self._indices and key not in message:
            message = f'{message} (there is no "{key}" line)'
        index = self._indices.get(key, min(self._indices.values()))
        if fault.is_unreadable:
            return Fault("malformed", index + 1, shown(record[index]), message)
        return Fault("illegal", index + 1, shown(record[index]), message, rule=CommonRule.IMPOSSIBLE_SETUP.name)


def setup_entries(timeline: Timeline) -> list[tuple[str, str]]:
    """The header lines that spell all that a timeline's last state shows."""
    snapshot = write_snapshot(timeline)
    lines = timeline.game.write_setup(snapshot[timeline.game.name])
    lines[_DEPARTED] = " ".join(map(str, snapshot.get(_DEPARTED, ())))
    return [(key, value) for key, value in lines.items() if value]
