"""The statements that read and write matches."""

from collections.abc import Collection
from typing import NamedTuple

from niwashi.server.matches.clock import ServiceClock
from niwashi.server.matches.database import Sql
from niwashi.server.matches.match import Charter, Match
from niwashi.server.matches.terms import Event, Terms

_IDS_PER_STATEMENT = 500


class Grant(NamedTuple):
    """What a seat token or an invitation opens."""

    match_id: str
    seat: int
    is_invitation: bool = False


class Head(NamedTuple):
    """How a match stands, and the time."""

    number: int
    sequence: int
    clock_start: float | None
    now: float
    reading: float


class Store:
    """For one use of a connection. The methods that write need a transaction."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def add_match(self, charter: Charter) -> bool:
        """False if its id is taken."""
        if self.owner(charter.id) is not None:
            return False
        self._sql(
            "INSERT INTO matches (id, owner, terms, seed, commitment, create_time, retention)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(charter.id, charter.owner, charter.terms.to_json(), charter.seed, charter.commitment),
            *(charter.create_time, charter.retention),
        )
        return True

    def save(self, match: Match, stored: int, reading: float, lease_time: float) -> None:
        """Write the match's events, but for the first `stored`, and when it next needs a server."""
        for number, event in enumerate(match.events[stored:], stored + 1):
            self._sql("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", match.id, number, *event)
        seat = match.seat_on_clock()
        deadline = reading - match.thought + match.time_allowed(seat) if seat else None
        self._sql(
            "UPDATE matches SET sequence = ?, is_over = ?, update_time = ?, clock_start = ?, deadline = ?,"
            " lease_time = ? WHERE id = ?",
            *(match.sequence, int(match.is_over), match.update_time, reading - match.thought, deadline),
            *(lease_time if match.ai_to_move() else None, match.id),
        )

    def set_aside(self, match_id: str, seconds: float) -> None:
        """Stop its clock, and have no server take it up for so long."""
        self._sql("UPDATE matches SET clock_start = NULL, deadline = NULL WHERE id = ?", match_id)
        self.lease(match_id, seconds)

    def lease(self, match_id: str, seconds: float) -> None:
        self._sql("UPDATE matches SET lease_time = unix_time() + ? WHERE id = ?", seconds, match_id)

    def add_grant(self, secret_hash: bytes, grant: Grant) -> None:
        self._sql("INSERT INTO secrets VALUES (?, ?, ?, ?)", secret_hash, *grant[:2], int(grant.is_invitation))

    def delete(self, match_id: str) -> None:
        self._sql("DELETE FROM matches WHERE id = ?", match_id)

    def tick(self, after_failure: bool) -> tuple[float, float]:
        """Keep the clock going. Returns the time, and the clock's reading."""
        *fields, now, is_needed = self._sql(
            "SELECT reading, time, is_running, unix_time(), EXISTS (SELECT 1 FROM matches WHERE deadline IS NOT NULL)"
            " FROM clock"
        )[0]
        before = ServiceClock(*fields)
        clock = before.ticked(now, bool(is_needed), after_failure)
        if clock is not before:
            self._sql("UPDATE clock SET reading = ?, time = ?, is_running = ?", *clock[:2], int(clock.is_running))
        return now, clock.read(now)

    def now(self) -> float:
        return float(self._sql("SELECT unix_time()")[0][0])

    def grant(self, secret_hash: bytes) -> Grant | None:
        rows = self._sql("SELECT match_id, seat, is_invitation FROM secrets WHERE hash = ?", secret_hash)
        return Grant(*rows[0]) if rows else None

    def head(self, match_id: str) -> Head | None:
        """None if there is no such match."""
        rows = self._sql(
            "SELECT number, sequence, clock_start, unix_time(), reading, time, is_running FROM matches, clock"
            " WHERE id = ?",
            match_id,
        )
        if not rows:
            return None
        number, sequence, clock_start, now, *clock = rows[0]
        return Head(number, sequence, clock_start, now, ServiceClock(*clock).read(now))

    def owner(self, match_id: str) -> str | None:
        rows = self._sql("SELECT owner FROM matches WHERE id = ?", match_id)
        return rows[0][0] if rows else None

    def charter(self, match_id: str) -> Charter:
        query = "SELECT owner, terms, seed, commitment, create_time, retention FROM matches WHERE id = ?"
        owner, terms, seed, commitment, create_time, retention = self._sql(query, match_id)[0]
        return Charter(match_id, owner, Terms.from_json(terms), seed, commitment, float(create_time), float(retention))

    def events(self, match_id: str, after: int, until: int) -> list[Event]:
        rows = self._sql(
            "SELECT kind, seat, detail, time, thought FROM events WHERE match_id = ? AND sequence BETWEEN ? AND ?"
            " ORDER BY sequence",
            *(match_id, after + 1, until),
        )
        return [Event(kind, seat, detail, float(time), float(thought)) for kind, seat, detail, time, thought in rows]

    def sequences(self, match_ids: Collection[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        ids = list(match_ids)
        for start in range(0, len(ids), _IDS_PER_STATEMENT):
            some = ids[start : start + _IDS_PER_STATEMENT]
            found |= dict(
                self._sql(f"SELECT id, sequence FROM matches WHERE id IN ({','.join('?' * len(some))})", *some)
            )
        return found

    def owned_by(self, owner: str, is_over: bool | None, before: int, limit: int) -> list[tuple[int, str]]:
        """The numbers and ids of an owner's matches, the newest first."""
        state = "" if is_over is None else f"AND is_over = {is_over:d}"
        query = f"SELECT number, id FROM matches WHERE owner = ? {state} AND number < ? ORDER BY number DESC LIMIT ?"
        return self._sql(query, owner, before, limit)

    def count_open(self, owner: str) -> int:
        return int(self._sql("SELECT count(*) FROM matches WHERE owner = ? AND is_over = 0", owner)[0][0])

    def leases(self, ending_by: float, or_after: float, limit: int) -> list[tuple[str, float]]:
        query = "SELECT id, lease_time FROM matches WHERE lease_time <= ? OR lease_time > ? ORDER BY lease_time LIMIT ?"
        return self._sql(query, ending_by, or_after, limit)

    def late(self, reading: float, limit: int) -> list[str]:
        query = "SELECT id FROM matches WHERE deadline <= ? ORDER BY deadline LIMIT ?"
        return [match_id for (match_id,) in self._sql(query, reading, limit)]

    def expired(self, now: float, retention: float, limit: int) -> list[str]:
        """Never one in which a clock runs or the AI is to move."""
        rows = self._sql(
            "SELECT id FROM matches WHERE update_time <= ? AND update_time + retention <= ?"
            " AND deadline IS NULL AND lease_time IS NULL LIMIT ?",
            *(now - retention, now, limit),
        )
        return [match_id for (match_id,) in rows]
