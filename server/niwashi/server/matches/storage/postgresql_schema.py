"""The tables of `sqlite_schema`, for PostgreSQL. They have a schema of their own, so the database may hold others."""

SCHEMA = "niwashi"
CHANNEL = "niwashi_matches"
"""It is told `ID SEQUENCE` when a match has new events, and `ID` when one is deleted."""

# Entry N takes a database from version N to N + 1. A released entry never changes: append another.
MIGRATIONS = (
    """
    CREATE TABLE schema_version AS SELECT 0 AS version;

    CREATE FUNCTION unix_time() RETURNS float8 LANGUAGE sql AS
        'SELECT extract(epoch FROM clock_timestamp())::float8';

    CREATE TABLE clock (reading float8 NOT NULL, time float8 NOT NULL, is_running smallint NOT NULL);
    INSERT INTO clock VALUES (0, 0, 0);

    CREATE TABLE matches (
        number bigint GENERATED ALWAYS AS IDENTITY,
        id text COLLATE "C" PRIMARY KEY,
        owner text COLLATE "C" NOT NULL,
        terms text NOT NULL,
        seed bytea NOT NULL,
        commitment text NOT NULL,
        create_time float8 NOT NULL,
        retention float8 NOT NULL,
        sequence integer NOT NULL DEFAULT 0,
        is_over smallint NOT NULL DEFAULT 0,
        update_time float8,
        lease_time float8,
        clock_start float8,
        deadline float8
    );
    CREATE INDEX matches_by_owner ON matches (owner, is_over, number);
    CREATE INDEX matches_by_owner_and_number ON matches (owner, number);
    CREATE INDEX matches_by_update_time ON matches (update_time);
    CREATE INDEX matches_by_lease_time ON matches (lease_time) WHERE lease_time IS NOT NULL;
    CREATE INDEX matches_by_deadline ON matches (deadline) WHERE deadline IS NOT NULL;

    CREATE TABLE events (
        match_id text COLLATE "C" NOT NULL REFERENCES matches ON DELETE CASCADE,
        sequence integer NOT NULL,
        kind text NOT NULL,
        seat smallint NOT NULL,
        detail text NOT NULL,
        time float8 NOT NULL,
        thought float8 NOT NULL,
        PRIMARY KEY (match_id, sequence)
    );

    CREATE TABLE secrets (
        hash bytea PRIMARY KEY,
        match_id text COLLATE "C" NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat smallint NOT NULL,
        is_invitation smallint NOT NULL
    );
    CREATE INDEX secrets_by_match ON secrets (match_id);

    CREATE TABLE owners (owner text COLLATE "C" PRIMARY KEY, open_matches integer NOT NULL);

    CREATE FUNCTION track_match() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
        opened integer := coalesce(1 - NEW.is_over, 0) - coalesce(1 - OLD.is_over, 0);
    BEGIN
        IF opened <> 0 THEN
            INSERT INTO niwashi.owners VALUES (coalesce(NEW.owner, OLD.owner), opened)
            ON CONFLICT (owner) DO UPDATE SET open_matches = owners.open_matches + opened;
        END IF;
        IF TG_OP <> 'INSERT' THEN
            PERFORM pg_notify('niwashi_matches', concat_ws(' ', OLD.id, NEW.sequence));
        END IF;
        RETURN NULL;
    END $$;
    CREATE TRIGGER track_match AFTER INSERT OR DELETE OR UPDATE OF sequence, is_over ON matches
        FOR EACH ROW EXECUTE FUNCTION track_match();
    """,
)
SCHEMA_VERSION = len(MIGRATIONS)
