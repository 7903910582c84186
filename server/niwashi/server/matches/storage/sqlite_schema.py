"""The tables of the file that holds the matches."""

# Entry N takes a file from version N to N + 1. A released entry never changes: append another.
MIGRATIONS = (
    (
        """CREATE TABLE matches (
            number INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            owner TEXT NOT NULL,
            terms TEXT NOT NULL,
            seed BLOB NOT NULL,
            commitment TEXT NOT NULL,
            create_time REAL NOT NULL,
            retention REAL NOT NULL,
            sequence INTEGER NOT NULL DEFAULT 0,
            is_over INTEGER NOT NULL DEFAULT 0,
            expire_time REAL,
            due_time REAL
        )""",
        "CREATE INDEX matches_by_owner ON matches (owner, is_over)",
        "CREATE INDEX matches_by_expire_time ON matches (expire_time)",
        "CREATE INDEX matches_by_due_time ON matches (due_time) WHERE due_time IS NOT NULL",
        """CREATE TABLE events (
            match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
            sequence INTEGER NOT NULL,
            kind TEXT NOT NULL,
            seat INTEGER NOT NULL,
            detail TEXT NOT NULL,
            time REAL NOT NULL,
            thought REAL NOT NULL,
            PRIMARY KEY (match_id, sequence)
        ) WITHOUT ROWID""",
        """CREATE TABLE secrets (
            hash BLOB PRIMARY KEY,
            match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            is_invitation INTEGER NOT NULL
        ) WITHOUT ROWID""",
        "CREATE INDEX secrets_by_match ON secrets (match_id)",
    ),
    (
        # `update_time` is that of the latest event. `retention` is the least that a match is kept after it, and
        # version 1 gave 30 days to every match for which nobody had chosen one.
        "DROP INDEX matches_by_expire_time",
        "ALTER TABLE matches RENAME COLUMN expire_time TO update_time",
        "UPDATE matches SET update_time = update_time - retention",
        "UPDATE matches SET retention = 0 WHERE retention = 30 * 86400",
        "CREATE INDEX matches_by_update_time ON matches (update_time)",
        # Until `lease_time`, one server is making the AI's move. After it, any server takes the match up.
        "DROP INDEX matches_by_due_time",
        "ALTER TABLE matches RENAME COLUMN due_time TO lease_time",
        "UPDATE matches SET lease_time = 0 WHERE lease_time IS NOT NULL",
        "CREATE INDEX matches_by_lease_time ON matches (lease_time) WHERE lease_time IS NOT NULL",
        # Readings of the clock: when the current move began, which is NULL if it has yet to, and when it is forfeit.
        "ALTER TABLE matches ADD COLUMN clock_start REAL",
        "ALTER TABLE matches ADD COLUMN deadline REAL",
        "CREATE INDEX matches_by_deadline ON matches (deadline) WHERE deadline IS NOT NULL",
        "CREATE INDEX matches_by_owner_and_number ON matches (owner, number)",
        "CREATE TABLE clock (reading REAL NOT NULL, time REAL NOT NULL, is_running INTEGER NOT NULL)",
        "INSERT INTO clock VALUES (0, 0, 0)",
    ),
    (
        # An event may now be a take-back. Open matches are counted as they come and go, and not at each creation.
        "CREATE TABLE owners (owner TEXT PRIMARY KEY, open_matches INTEGER NOT NULL) WITHOUT ROWID",
        "INSERT INTO owners SELECT owner, sum(is_over = 0) FROM matches GROUP BY owner",
        """CREATE TRIGGER count_added AFTER INSERT ON matches BEGIN
            INSERT INTO owners VALUES (NEW.owner, NEW.is_over = 0)
            ON CONFLICT (owner) DO UPDATE SET open_matches = open_matches + (NEW.is_over = 0);
        END""",
        """CREATE TRIGGER count_ended AFTER UPDATE OF is_over ON matches WHEN NEW.is_over AND NOT OLD.is_over BEGIN
            UPDATE owners SET open_matches = open_matches - 1 WHERE owner = OLD.owner;
        END""",
        """CREATE TRIGGER count_deleted AFTER DELETE ON matches WHEN NOT OLD.is_over BEGIN
            UPDATE owners SET open_matches = open_matches - 1 WHERE owner = OLD.owner;
        END""",
    ),
)
SCHEMA_VERSION = len(MIGRATIONS)
