"""A run's folder: its terms in run.json, a line for each game in games.jsonl, and the bots' errors in errors/.

Games are only ever appended, so the worst that a kill or a full disk leaves is a last line cut short.
"""

import fcntl
import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import permutations
from pathlib import Path
from time import monotonic
from typing import Self

from niwashi.ai.players.player import CAUSES
from niwashi.bench.config import RunConfig, Terms, text_key
from niwashi.bench.play.game import SeatResult
from niwashi.bench.play.jobs import GameResult
from niwashi.bench.play.schedule import Fixture, Lineup, Meeting, rotations
from niwashi.bench.storage.error_logs import log_errors
from niwashi.engine import NiwashiError
from niwashi.engine.game import Json
from niwashi.engine.reading.quantities import format_duration
from niwashi.engine.reading.words import shortened
from niwashi.engine.storage.files import replace_file

_FORMAT_VERSION = 1
_FORMAT = "niwashi-arena"
_SYNC_SECONDS = 1
_MAX_TERMS_BYTES = 2**23  # room for the largest deck file, with every character escaped
MAX_LINE_BYTES = 2**22
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
_STORED_FIELDS = ("share", "points", "decisions", "time", "cpu_time", "forfeit", "detail")
_NUMBERED_VERSION = re.compile(r"\d+([.,]\d+)*(?=$|, )")

_Identity = tuple[str, str, str]


def stored_terms(folder: Path) -> Terms | None:
    """The terms of the run in a folder, if it holds one."""
    path = folder / "run.json"
    if not path.exists():
        return None
    try:
        with path.open("rb") as file:
            stored = json.loads(file.read(_MAX_TERMS_BYTES))
        is_newer = stored["format"] == _FORMAT and stored["version"] > _FORMAT_VERSION
        if not is_newer:
            return Terms(**stored["terms"])
    except DAMAGE as error:
        raise NiwashiError(f"{path} is damaged, or isn't the arena's: {shortened(repr(error), 200)}") from error
    raise NiwashiError(f"{path} has format version {stored['version']}, from a newer niwashi; upgrade to read it")


class RunFolder:
    """Open for one run at a time. It knows the stored games whose players are all in the run."""

    def __init__(self, folder: Path, config: RunConfig) -> None:
        self._folder = folder
        self._config = config
        self._path = folder / "games.jsonl"
        self._identities = [
            (config.labels[index], entrant.player, config.full_version(index))
            for index, entrant in enumerate(config.entrants)
        ]
        self._places: dict[tuple[tuple[int, ...], int], tuple[int, int]] = {}
        """The deal and the file offset of each game, by its seating and meeting."""
        self._moved: set[int] = set()
        self._forfeited: set[int] = set()
        self._next_sync = monotonic() + _SYNC_SECONDS
        self.tables: dict[int, Lineup] = {}
        """Who shared each deal, in any of their versions."""

    @contextmanager
    def open(self) -> Iterator[Self]:
        # A folder that isn't this version's is refused before anything is added to it.
        stored_terms(self._folder)
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab", buffering=0) as self._writer, self._path.open("rb") as self._reader:
            self._lock()
            self._agree_terms()
            self._index_games()
            self._size_at_start = self._path.stat().st_size
            try:
                yield self
            finally:
                os.fsync(self._writer.fileno())

    def on_stored_deal(self, meeting: Meeting) -> Meeting:
        """A meeting that was begun under another roster goes on with the deal and the order that it had then."""
        number, seatings = meeting.fixtures[0].meeting, [fixture.seating for fixture in meeting.fixtures]
        for seating in permutations(meeting.table, self._config.terms.seats):
            if place := self._places.get((seating, number)):
                seatings = seatings if seating in seatings else rotations(seating)
                return Meeting(meeting.table, tuple(Fixture(each, number, place[0]) for each in seatings))
        return meeting

    def roll_back(self) -> None:
        """Take back the games that were added since it was opened."""
        self._writer.truncate(self._size_at_start)

    def find(self, fixture: Fixture) -> GameResult | None:
        if (place := self._places.get((fixture.seating, fixture.meeting))) is None:
            return None
        self._reader.seek(place[1])
        game = json.loads(self._reader.readline())
        return GameResult([_seat_result(seat) for seat in game["seats"]], 0.0, game.get("record"))

    def add(self, fixture: Fixture, game: GameResult) -> None:
        seats = [self._seat_json(entrant, seat) for entrant, seat in zip(fixture.seating, game.seats, strict=True)]
        line = {"deal": fixture.deal, "meeting": fixture.meeting, "seats": seats, "record": game.record}
        try:
            self._append(json.dumps(line).encode() + b"\n")
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self._path)) from error
        for number, (entrant, seat) in enumerate(zip(fixture.seating, game.seats, strict=True), 1):
            if seat.errors or seat.detail:
                where = f"deal {fixture.deal}, seat {number}"
                log_errors(self._folder / "errors", self._config.labels[entrant], where, seat)

    def _lock(self) -> None:
        try:
            fcntl.flock(self._writer, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise NiwashiError(f"another run is using {self._folder}") from None

    def _agree_terms(self) -> None:
        stored, wanted = stored_terms(self._folder), self._config.terms
        has_games = self._path.stat().st_size > 0
        if stored is None and has_games:
            raise NiwashiError(f"{self._folder} holds games but no run.json, so their rules and clocks are unknown")
        if stored == wanted:
            return
        if stored is not None and has_games:
            raise NiwashiError(f"{self._folder} holds games with {_difference(stored, wanted)}; use another folder")
        header = {"format": _FORMAT, "version": _FORMAT_VERSION, "terms": asdict(wanted)}
        replace_file(self._folder / "run.json", json.dumps(header, indent=2) + "\n")

    def _index_games(self) -> None:
        by_identity = {_identity_key(*identity): entrant for entrant, identity in enumerate(self._identities)}
        by_label = {text_key(label): entrant for entrant, label in enumerate(self._config.labels)}
        offset = 0
        for number, line in enumerate(iter(lambda: self._reader.readline(MAX_LINE_BYTES), b""), 1):
            if not line.endswith(b"\n") and len(line) < MAX_LINE_BYTES:
                self._writer.truncate(offset)
                break
            try:
                if line.strip():
                    self._index_game(json.loads(line), offset, by_identity, by_label)
            except DAMAGE as error:
                message = f"{self._path}:{number}: this game is damaged; delete the line, and it is played again"
                raise NiwashiError(message) from error
            offset += len(line)
        # A player that has never moved may have been mended since, so it gets its games again.
        absent = self._forfeited - self._moved
        self._places = {key: place for key, place in self._places.items() if absent.isdisjoint(key[0])}

    def _index_game(self, game: Json, offset: int, by_identity: dict[_Identity, int], by_label: dict[str, int]) -> None:
        seats: Sequence[Json] = game["seats"]
        results = [_seat_result(seat) for seat in seats]
        if len(results) != self._config.terms.seats:
            raise ValueError("the wrong number of seats")
        deal, meeting = int(game["deal"]), int(game["meeting"])
        identities = [_identity_key(seat["name"], seat["player"], seat["version"]) for seat in seats]
        if all(identity in by_identity for identity in identities):
            seating = tuple(by_identity[identity] for identity in identities)
            self._places[seating, meeting] = deal, offset
            self._moved.update(entrant for entrant, result in zip(seating, results, strict=True) if result.has_moved)
            self._forfeited.update(entrant for entrant, result in zip(seating, results, strict=True) if result.forfeit)
        if self._config.terms.seats > 2 and all(label in by_label for label, _, _ in identities):
            self.tables[deal] = tuple(sorted(by_label[label] for label, _, _ in identities))

    def _seat_json(self, entrant: int, seat: SeatResult) -> Json:
        label, player, version = self._identities[entrant]
        result = {name: getattr(seat, name) for name in _STORED_FIELDS}
        return {"name": label, "player": player, "version": version, **result}

    def _append(self, line: bytes) -> None:
        while line:
            line = line[self._writer.write(line) :]
        if monotonic() > self._next_sync:
            os.fsync(self._writer.fileno())
            self._next_sync = monotonic() + _SYNC_SECONDS


def _identity_key(label: str, player: str, version: str) -> _Identity:
    """A spreadsheet may save version 1 as 1.0, 1,00 or 01. But 1.10 may well follow 1.1, so those stay apart."""
    version = text_key(version)
    if number := _NUMBERED_VERSION.match(version):
        version = re.sub(r"^0+(?=\d)|(\.0+)+$", "", number[0].replace(",", ".")) + version[number.end() :]
    return text_key(label), text_key(player), version


def _seat_result(seat: Json) -> SeatResult:
    cpu_time = None if seat["cpu_time"] is None else float(seat["cpu_time"])
    numbers = (float(seat["share"]), int(seat["points"]), int(seat["decisions"]), float(seat["time"]))
    result = SeatResult(*numbers, cpu_time, seat["forfeit"], str(seat["detail"]))
    in_range = result.share <= 1 and all(0 <= number < 1e9 for number in (*numbers, cpu_time or 0))
    if not in_range or result.forfeit not in (None, *CAUSES):
        raise ValueError("a value is out of range")
    return result


def _difference(stored: Terms, wanted: Terms) -> str:
    then, now = asdict(stored), asdict(wanted)
    then, now = then | then.pop("options"), now | now.pop("options")
    name = next(name for name in then if name != "options" and then[name] != now.get(name))
    shown = format_duration if name in ("time", "grace") else str
    return "other decks" if name == "decks" else f"{name} {shown(then[name])}, not {shown(now[name])}"
