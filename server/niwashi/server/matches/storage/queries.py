"""The statements that read and write matches, in the SQL that both databases understand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from niwashi.server.matches.match import Match
from niwashi.server.matches.storage.clock import ServiceClock
from niwashi.server.matches.storage.database import Sql
from niwashi.server.matches.values import MatchConfig, MatchEvent, MatchHeader

_IDS_PER_STATEMENT = 500


class Access(NamedTuple):
    """What a seat token, an invitation or a match's id opens."""

    match_id: str
    seat: int
    is_invitation: bool = False


class MatchRow(NamedTuple):
    """How a match stands, the time, and the clock's reading."""

    number: int
    sequence: int
    clock_start: float | None
    now: float
    reading: float


class Queries:
    """For one use of a connection. The methods that write need a transaction."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def add_match(self, header: MatchHeader) -> None:
        """Unless its id is taken."""
        self._sql(
            "INSERT INTO matches (id, owner, terms, seed, commitment, retention, create_time)"
            " VALUES (?, ?, ?, ?, ?, ?, unix_time()) ON CONFLICT DO NOTHING",
            *(header.id, header.owner, header.config.to_json(), header.seed, header.commitment, header.retention),
        )

    def lock(self, match_id: str) -> None:
        """Shut out every other writer of the match, until the transaction ends."""
        self._sql("SELECT 1 FROM matches WHERE id = ? FOR UPDATE", match_id)

    def save(self, match: Match, row: MatchRow, lease: float) -> None:
        """Write the match's new events, and when it next needs a server."""
        for number, (kind, seat, detail, *times) in enumerate(match.events[row.sequence :], row.sequence + 1):
            self._sql(
                "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", match.id, number, kind, seat, str(detail), *times
            )
        timed = match.seat_on_clock()
        self._sql(
            "UPDATE matches SET sequence = ?, is_over = ?, update_time = ?, clock_start = ?, deadline = ?,"
            " lease_time = ? WHERE id = ?",
            *(match.sequence, int(match.is_over), match.update_time, row.reading - match.elapsed),
            *(timed and row.reading + match.time_left(timed), match.mover("ai") and row.now + lease, match.id),
        )

    def stop_clock(self, match_id: str) -> None:
        self._sql("UPDATE matches SET clock_start = NULL, deadline = NULL WHERE id = ?", match_id)

    def lease(self, match_id: str, seconds: float) -> None:
        """Have no other server take it up for so long."""
        self._sql("UPDATE matches SET lease_time = unix_time() + ? WHERE id = ?", seconds, match_id)

    def add_access(self, secret_hash: bytes, access: Access) -> None:
        self._sql("INSERT INTO secrets VALUES (?, ?, ?, ?)", secret_hash, *access[:2], int(access.is_invitation))

    def delete(self, match_id: str) -> None:
        self._sql("DELETE FROM matches WHERE id = ?", match_id)

    def tick(self, after_failure: bool) -> tuple[float, float]:
        """Keep the clock going. Returns the time, and the clock's reading."""
        *fields, now, is_needed = self._sql(
            "SELECT clock.*, unix_time(), EXISTS (SELECT 1 FROM matches WHERE deadline IS NOT NULL) FROM clock"
        )[0]
        before = ServiceClock(*fields)
        clock = before.ticked(now, bool(is_needed), after_failure)
        # Of servers that tick at once, one is enough. A failure is always recorded, since it stops the clock.
        unticked = "SELECT 1 FROM clock WHERE time = ? FOR UPDATE SKIP LOCKED"
        if after_failure or (clock is not before and self._sql(unticked, before.time)):
            self._sql("UPDATE clock SET reading = ?, time = ?, is_running = ?", *clock[:2], int(clock.is_running))
        return now, clock.read(now)

    def access(self, secret_hash: bytes) -> Access | None:
        rows = self._sql("SELECT match_id, seat, is_invitation FROM secrets WHERE hash = ?", secret_hash)
        return Access(*rows[0]) if rows else None

    def row(self, match_id: str) -> MatchRow | None:
        query = "SELECT number, sequence, clock_start, unix_time(), clock.* FROM matches, clock WHERE id = ?"
        for number, sequence, clock_start, now, *clock in self._sql(query, match_id):
            return MatchRow(number, sequence, clock_start, now, ServiceClock(*clock).read(now))
        return None

    def is_owner(self, owner: str, match_id: str) -> bool:
        return bool(self._sql("SELECT 1 FROM matches WHERE id = ? AND owner = ?", match_id, owner))

    def header(self, match_id: str) -> MatchHeader:
        query = "SELECT owner, terms, seed, commitment, retention, create_time FROM matches WHERE id = ?"
        owner, config, seed, commitment, *times = self._sql(query, match_id)[0]
        return MatchHeader(match_id, owner, MatchConfig.from_json(config), seed, commitment, *map(float, times))

    def events(self, match_id: str, after: int, until: int) -> list[MatchEvent]:
        query = "SELECT * FROM events WHERE match_id = ? AND sequence > ? AND sequence <= ? ORDER BY sequence"
        rows = self._sql(query, match_id, after, until)
        return [MatchEvent(kind, seat, detail, *map(float, times)) for _, _, kind, seat, detail, *times in rows]

    def sequences(self, match_ids: Sequence[str]) -> dict[str, int]:
        rows: list[Any] = []
        for start in range(0, len(match_ids), _IDS_PER_STATEMENT):
            some = match_ids[start : start + _IDS_PER_STATEMENT]
            rows += self._sql(f"SELECT id, sequence FROM matches WHERE id IN ({','.join('?' * len(some))})", *some)
        return dict(rows)

    def owned_by(self, owner: str, is_over: bool | None, before: int, limit: int) -> list[tuple[int, str]]:
        """The numbers and ids of an owner's matches, the newest first."""
        state = "" if is_over is None else f"AND is_over = {is_over:d}"
        query = f"SELECT number, id FROM matches WHERE owner = ? {state} AND number < ? ORDER BY number DESC LIMIT ?"
        return self._sql(query, owner, before, limit)

    def count_open(self, owner: str) -> int:
        return sum(count for (count,) in self._sql("SELECT open_matches FROM owners WHERE owner = ?", owner))

    def leases(self, ending_by: float, or_after: float, limit: int) -> list[tuple[str, float]]:
        """It locks them, and leaves out those that another server has locked."""
        query = (
            "SELECT id, lease_time FROM matches WHERE lease_time <= ? OR lease_time > ?"
            " ORDER BY lease_time LIMIT ? FOR UPDATE SKIP LOCKED"
        )
        return self._sql(query, ending_by, or_after, limit)

    def late(self, reading: float, limit: int) -> list[str]:
        query = "SELECT id FROM matches WHERE deadline <= ? ORDER BY deadline LIMIT ?"
        return [match_id for (match_id,) in self._sql(query, reading, limit)]

    def expired(self, now: float, retention: float, limit: int) -> list[str]:
        """Never one in which a clock runs or the AI is to move."""
        query = (
            "SELECT owner, id FROM matches WHERE update_time <= ? AND update_time + retention <= ?"
            " AND deadline IS NULL AND lease_time IS NULL ORDER BY update_time LIMIT ? FOR UPDATE SKIP LOCKED"
        )
        # A deletion locks its owner's count. In one order, two servers can't wait for each other.
        return [match_id for _, match_id in sorted(self._sql(query, now - retention, now, limit))]
