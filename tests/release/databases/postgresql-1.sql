SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA niwashi;
CREATE FUNCTION niwashi.track_match() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION niwashi.unix_time() RETURNS double precision
    LANGUAGE sql
    AS $$SELECT extract(epoch FROM clock_timestamp())::float8$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE niwashi.clock (
    reading double precision NOT NULL,
    "time" double precision NOT NULL,
    is_running smallint NOT NULL
);
CREATE TABLE niwashi.events (
    match_id text NOT NULL COLLATE pg_catalog."C",
    sequence integer NOT NULL,
    kind text NOT NULL,
    seat smallint NOT NULL,
    detail text NOT NULL,
    "time" double precision NOT NULL,
    thought double precision NOT NULL
);
CREATE TABLE niwashi.matches (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    terms text NOT NULL,
    seed bytea NOT NULL,
    commitment text NOT NULL,
    create_time double precision NOT NULL,
    retention double precision NOT NULL,
    sequence integer DEFAULT 0 NOT NULL,
    is_over smallint DEFAULT 0 NOT NULL,
    update_time double precision,
    lease_time double precision,
    clock_start double precision,
    deadline double precision
);
ALTER TABLE niwashi.matches ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME niwashi.matches_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE niwashi.owners (
    owner text NOT NULL COLLATE pg_catalog."C",
    open_matches integer NOT NULL
);
CREATE TABLE niwashi.schema_version (
    version integer
);
CREATE TABLE niwashi.secrets (
    hash bytea NOT NULL,
    match_id text NOT NULL COLLATE pg_catalog."C",
    seat smallint NOT NULL,
    is_invitation smallint NOT NULL
);
COPY niwashi.clock (reading, "time", is_running) FROM stdin;
0	0	0
\.
COPY niwashi.events (match_id, sequence, kind, seat, detail, "time", thought) FROM stdin;
335877abc06b072d3f5b56462aa9b91f	1	chance	0	display A tree1+stream tree3+path-ns tree4+bench stream	1798584684.9399981	0
335877abc06b072d3f5b56462aa9b91f	2	chance	0	display B tree1+path-ns tree2+tree4 bench+path-ns path-w+statue	1798584684.9399981	0
335877abc06b072d3f5b56462aa9b91f	3	chance	0	display C stream stream stream+path-s path-ns+statue	1798584684.9399981	0
335877abc06b072d3f5b56462aa9b91f	4	resignation	2		1798584685.064446	0
5a6888ac4d31facad0b8ac3ea36c1476	1	chance	0	card plot-yellow-line	1798584685.1671066	0
5a6888ac4d31facad0b8ac3ea36c1476	2	chance	0	card gardener-green-watershed	1798584685.1671066	0
5a6888ac4d31facad0b8ac3ea36c1476	3	chance	0	card panda-yellow	1798584685.1671066	0
5a6888ac4d31facad0b8ac3ea36c1476	4	chance	0	card plot-yellow-pink	1798584685.1671066	0
5a6888ac4d31facad0b8ac3ea36c1476	5	chance	0	card gardener-green-enclosure	1798584685.1671066	0
5a6888ac4d31facad0b8ac3ea36c1476	6	chance	0	card panda-mixed	1798584685.1671066	0
5a6888ac4d31facad0b8ac3ea36c1476	7	join	2	Grace	1798584685.2843535	0
5a6888ac4d31facad0b8ac3ea36c1476	8	move	1	plots	1798584685.5442789	0.1588384465640047
5a6888ac4d31facad0b8ac3ea36c1476	9	chance	0	tiles yellow yellow+fertilizer pink+enclosure	1798584685.5442789	0
2c6508a2d0389c435c21b975869cd89e	1	chance	0	display A tree1+tree2 tree4+fountain path-e+statue path-ns+statue	1798584685.6902347	0
2c6508a2d0389c435c21b975869cd89e	2	chance	0	display B tree4+path-s tree4+stream stream+path-s stream+path-ns	1798584685.6902347	0
2c6508a2d0389c435c21b975869cd89e	3	chance	0	display C tree2+tree2+path-s tree4+path-n stream+path-ns stream+path-sw	1798584685.6902347	0
34bf3c8255bf2997b686e970a26f8f59	1	chance	0	card plot-pink-triangle	1798584685.8251374	0
34bf3c8255bf2997b686e970a26f8f59	2	chance	0	card gardener-pink-watershed	1798584685.8251374	0
34bf3c8255bf2997b686e970a26f8f59	3	chance	0	card panda-pink	1798584685.8251374	0
34bf3c8255bf2997b686e970a26f8f59	4	chance	0	card plot-yellow-curve	1798584685.8251374	0
34bf3c8255bf2997b686e970a26f8f59	5	chance	0	card gardener-yellow-fertilizer	1798584685.8251374	0
34bf3c8255bf2997b686e970a26f8f59	6	chance	0	card panda-mixed	1798584685.8251374	0
34bf3c8255bf2997b686e970a26f8f59	7	move	1	channel	1798584685.95139	0
34bf3c8255bf2997b686e970a26f8f59	8	take_back	1	channel	1798584686.0442195	0
4a2a5b60bc67ea4a43a8cc7aee68b3d9	1	chance	0	card plot-pink-curve	1798584686.8068953	0
4a2a5b60bc67ea4a43a8cc7aee68b3d9	2	chance	0	card gardener-green-watershed	1798584686.8068953	0
4a2a5b60bc67ea4a43a8cc7aee68b3d9	3	chance	0	card panda-green	1798584686.8068953	0
4a2a5b60bc67ea4a43a8cc7aee68b3d9	4	chance	0	card plot-green-curve	1798584686.8068953	0
4a2a5b60bc67ea4a43a8cc7aee68b3d9	5	chance	0	card gardener-green-grove	1798584686.8068953	0
4a2a5b60bc67ea4a43a8cc7aee68b3d9	6	chance	0	card panda-pink	1798584686.8068953	0
\.
COPY niwashi.matches (number, id, owner, terms, seed, commitment, create_time, retention, sequence, is_over, update_time, lease_time, clock_start, deadline) FROM stdin;
1	335877abc06b072d3f5b56462aa9b91f		{"game": "gardens", "seats": [{"kind": "client", "name": "", "level": 0}, {"kind": "client", "name": "", "level": 0}], "options": {}, "decks": null, "time_control": null, "allow_hints": false, "title": "\\u00dcber"}	\\x8579a26346e6823769d2927756da2d22dcb2948ef759b9f4781235aec4be1cf9	niwashi-dealer-1:3572e4bb43ef2ce3f93cb40038614355da6898d908d775b0478552f71ff60f97	1798584684.939655	0	4	1	1798584685.064446	\N	-1.1884477138519287	\N
2	5a6888ac4d31facad0b8ac3ea36c1476		{"game": "takenoko", "seats": [{"kind": "client", "name": "Ada", "level": 0}, {"kind": "invited", "name": "", "level": 0}], "options": {"mirror": "no", "green-plots": "6-2-2-1", "max-rounds": "100"}, "decks": null, "time_control": {"initial": 600.0, "increment": 5.0, "move_limit": null}, "allow_hints": false, "title": ""}	\\x07eb09f83b06a5e3f720c3887e1c18cbc92a5be5f3dc6bb23c753a95402d045e	niwashi-dealer-1:4295cf72172a305a8c5db9b8a28d4ba2e6d110bb462708ffe673fd1902c9abdd	1798584685.1466732	0	9	0	1798584685.5442789	\N	-1.0285639762878418	603.8125975771482
3	2c6508a2d0389c435c21b975869cd89e		{"game": "gardens", "seats": [{"kind": "client", "name": "", "level": 0}, {"kind": "invited", "name": "", "level": 0}], "options": {}, "decks": null, "time_control": {"initial": null, "increment": 0, "move_limit": 600.0}, "allow_hints": false, "title": ""}	\\xddc55ed3025903a492b98eebe5908aab2b93b699ba1294bf3d90df7b8ff6e1fe	niwashi-dealer-1:0192bd47f10a89bc752feb4413c101295a8c23d50b3b6e7d1054908f580c36b9	1798584685.690107	0	3	0	1798584685.6902347	\N	-0.88260817527771	\N
4	34bf3c8255bf2997b686e970a26f8f59		{"game": "takenoko", "seats": [{"kind": "client", "name": "", "level": 0}, {"kind": "ai", "name": "", "level": 1}], "options": {"mirror": "no", "green-plots": "6-2-2-1", "max-rounds": "100"}, "decks": null, "time_control": null, "allow_hints": false, "title": ""}	\\xaec6871c049b7975b563def4665ba0bb340c98de16fdab358a5dc4de1330dd1f	niwashi-dealer-1:5e630a24197d1a1e14e835f2866376faae36d7972ce499c456083e939968b18d	1798584685.8249707	0	8	0	1798584686.0442195	\N	-0.6203881553801693	\N
5	4a2a5b60bc67ea4a43a8cc7aee68b3d9		{"game": "takenoko", "seats": [{"kind": "ai", "name": "", "level": 10}, {"kind": "client", "name": "", "level": 0}], "options": {"mirror": "no", "green-plots": "6-2-2-1", "max-rounds": "100"}, "decks": null, "time_control": null, "allow_hints": false, "title": ""}	\\xecbaf6d1a12dff043f3c2ffbceae353c75c8b08f458e1b80f71ee81b7e1b51c1	niwashi-dealer-1:e3150a89687f14e5dd4e129a577661d56d2115d115bd1e44ebce063101139a75	1798584686.800818	0	6	0	1798584686.8068953	0	0.23405241966247559	\N
\.
COPY niwashi.owners (owner, open_matches) FROM stdin;
	4
\.
COPY niwashi.schema_version (version) FROM stdin;
1
\.
COPY niwashi.secrets (hash, match_id, seat, is_invitation) FROM stdin;
\\x3d99616979e16c80178d346680f817e9a93960cb8835a30b0a8b9f8852bc317f	335877abc06b072d3f5b56462aa9b91f	2	0
\\x70bccced51f43621e756634ed17c9cdd9552bd053ca357439cecfcbeaba0cbd5	335877abc06b072d3f5b56462aa9b91f	1	0
\\x56138c4bc187bce27580c549bac83e871d1d187b9e74428b3d2d05756471d9cd	5a6888ac4d31facad0b8ac3ea36c1476	1	0
\\x8c185d84756605e361bd5c366ca39007409e0e61f589bf8032bcf491a1ad2254	5a6888ac4d31facad0b8ac3ea36c1476	2	1
\\xd61729b3adf56ae0bf2068e19985850d482cf00b49c80e7518a3dbcb18c52a01	5a6888ac4d31facad0b8ac3ea36c1476	2	0
\\x091333888d46fe8ce3df41caf069da95155140c053a05a6c066a4801899ee92a	2c6508a2d0389c435c21b975869cd89e	2	1
\\x7b3d20e567e1b481801e36b741d753f2cf6fb6bf00ed99a27e1d5e282a92b91f	2c6508a2d0389c435c21b975869cd89e	1	0
\\x7a75e18c5a1bd1e9fe1ffc4c033e5f4a6f4c8e5a48b8d8b4dcaaf07d97148fe6	34bf3c8255bf2997b686e970a26f8f59	1	0
\\xe2027f62c06a4ff48a6053def3cae24fdb210735eea49a05928d388f4817c7da	4a2a5b60bc67ea4a43a8cc7aee68b3d9	2	0
\.
SELECT pg_catalog.setval('niwashi.matches_number_seq', 5, true);
ALTER TABLE ONLY niwashi.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (match_id, sequence);
ALTER TABLE ONLY niwashi.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY niwashi.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (owner);
ALTER TABLE ONLY niwashi.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (hash);
CREATE INDEX matches_by_deadline ON niwashi.matches USING btree (deadline) WHERE (deadline IS NOT NULL);
CREATE INDEX matches_by_lease_time ON niwashi.matches USING btree (lease_time) WHERE (lease_time IS NOT NULL);
CREATE INDEX matches_by_owner ON niwashi.matches USING btree (owner, is_over, number);
CREATE INDEX matches_by_owner_and_number ON niwashi.matches USING btree (owner, number);
CREATE INDEX matches_by_update_time ON niwashi.matches USING btree (update_time);
CREATE INDEX secrets_by_match ON niwashi.secrets USING btree (match_id);
CREATE TRIGGER track_match AFTER INSERT OR DELETE OR UPDATE OF sequence, is_over ON niwashi.matches FOR EACH ROW EXECUTE FUNCTION niwashi.track_match();
ALTER TABLE ONLY niwashi.events
    ADD CONSTRAINT events_match_id_fkey FOREIGN KEY (match_id) REFERENCES niwashi.matches(id) ON DELETE CASCADE;
ALTER TABLE ONLY niwashi.secrets
    ADD CONSTRAINT secrets_match_id_fkey FOREIGN KEY (match_id) REFERENCES niwashi.matches(id) ON DELETE CASCADE;
