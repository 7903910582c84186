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
)
SCHEMA_VERSION = len(MIGRATIONS)
