BEGIN TRANSACTION;
CREATE TABLE clock (reading REAL NOT NULL, time REAL NOT NULL, is_running INTEGER NOT NULL);
INSERT INTO "clock" VALUES(1.18844771385192871093e+00,1.79858468657284283637e+09,1);
CREATE TABLE events (
            match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
            sequence INTEGER NOT NULL,
            kind TEXT NOT NULL,
            seat INTEGER NOT NULL,
            detail TEXT NOT NULL,
            time REAL NOT NULL,
            thought REAL NOT NULL,
            PRIMARY KEY (match_id, sequence)
        ) WITHOUT ROWID;
INSERT INTO "events" VALUES('2c6508a2d0389c435c21b975869cd89e',1,'chance',0,'display A tree1+tree2 tree4+fountain path-e+statue path-ns+statue',1.79858468569023466103e+09,0.0);
INSERT INTO "events" VALUES('2c6508a2d0389c435c21b975869cd89e',2,'chance',0,'display B tree4+path-s tree4+stream stream+path-s stream+path-ns',1.79858468569023466103e+09,0.0);
INSERT INTO "events" VALUES('2c6508a2d0389c435c21b975869cd89e',3,'chance',0,'display C tree2+tree2+path-s tree4+path-n stream+path-ns stream+path-sw',1.79858468569023466103e+09,0.0);
INSERT INTO "events" VALUES('335877abc06b072d3f5b56462aa9b91f',1,'chance',0,'display A tree1+stream tree3+path-ns tree4+bench stream',1.79858468493999814992e+09,0.0);
INSERT INTO "events" VALUES('335877abc06b072d3f5b56462aa9b91f',2,'chance',0,'display B tree1+path-ns tree2+tree4 bench+path-ns path-w+statue',1.79858468493999814992e+09,0.0);
INSERT INTO "events" VALUES('335877abc06b072d3f5b56462aa9b91f',3,'chance',0,'display C stream stream stream+path-s path-ns+statue',1.79858468493999814992e+09,0.0);
INSERT INTO "events" VALUES('335877abc06b072d3f5b56462aa9b91f',4,'resignation',2,'',1.79858468506444597236e+09,0.0);
INSERT INTO "events" VALUES('34bf3c8255bf2997b686e970a26f8f59',1,'chance',0,'card plot-pink-triangle',1.79858468582513737676e+09,0.0);
INSERT INTO "events" VALUES('34bf3c8255bf2997b686e970a26f8f59',2,'chance',0,'card gardener-pink-watershed',1.79858468582513737676e+09,0.0);
INSERT INTO "events" VALUES('34bf3c8255bf2997b686e970a26f8f59',3,'chance',0,'card panda-pink',1.79858468582513737676e+09,0.0);
INSERT INTO "events" VALUES('34bf3c8255bf2997b686e970a26f8f59',4,'chance',0,'card plot-yellow-curve',1.79858468582513737676e+09,0.0);
INSERT INTO "events" VALUES('34bf3c8255bf2997b686e970a26f8f59',5,'chance',0,'card gardener-yellow-fertilizer',1.79858468582513737676e+09,0.0);
INSERT INTO "events" VALUES('34bf3c8255bf2997b686e970a26f8f59',6,'chance',0,'card panda-mixed',1.79858468582513737676e+09,0.0);
INSERT INTO "events" VALUES('34bf3c8255bf2997b686e970a26f8f59',7,'move',1,'channel',1798584685.95139,0.0);
INSERT INTO "events" VALUES('34bf3c8255bf2997b686e970a26f8f59',8,'take_back',1,'channel',1.79858468604421949379e+09,0.0);
INSERT INTO "events" VALUES('4a2a5b60bc67ea4a43a8cc7aee68b3d9',1,'chance',0,'card plot-pink-curve',1.79858468680689525601e+09,0.0);
INSERT INTO "events" VALUES('4a2a5b60bc67ea4a43a8cc7aee68b3d9',2,'chance',0,'card gardener-green-watershed',1.79858468680689525601e+09,0.0);
INSERT INTO "events" VALUES('4a2a5b60bc67ea4a43a8cc7aee68b3d9',3,'chance',0,'card panda-green',1.79858468680689525601e+09,0.0);
INSERT INTO "events" VALUES('4a2a5b60bc67ea4a43a8cc7aee68b3d9',4,'chance',0,'card plot-green-curve',1.79858468680689525601e+09,0.0);
INSERT INTO "events" VALUES('4a2a5b60bc67ea4a43a8cc7aee68b3d9',5,'chance',0,'card gardener-green-grove',1.79858468680689525601e+09,0.0);
INSERT INTO "events" VALUES('4a2a5b60bc67ea4a43a8cc7aee68b3d9',6,'chance',0,'card panda-pink',1.79858468680689525601e+09,0.0);
INSERT INTO "events" VALUES('5a6888ac4d31facad0b8ac3ea36c1476',1,'chance',0,'card plot-yellow-line',1.79858468516710662838e+09,0.0);
INSERT INTO "events" VALUES('5a6888ac4d31facad0b8ac3ea36c1476',2,'chance',0,'card gardener-green-watershed',1.79858468516710662838e+09,0.0);
INSERT INTO "events" VALUES('5a6888ac4d31facad0b8ac3ea36c1476',3,'chance',0,'card panda-yellow',1.79858468516710662838e+09,0.0);
INSERT INTO "events" VALUES('5a6888ac4d31facad0b8ac3ea36c1476',4,'chance',0,'card plot-yellow-pink',1.79858468516710662838e+09,0.0);
INSERT INTO "events" VALUES('5a6888ac4d31facad0b8ac3ea36c1476',5,'chance',0,'card gardener-green-enclosure',1.79858468516710662838e+09,0.0);
INSERT INTO "events" VALUES('5a6888ac4d31facad0b8ac3ea36c1476',6,'chance',0,'card panda-mixed',1.79858468516710662838e+09,0.0);
INSERT INTO "events" VALUES('5a6888ac4d31facad0b8ac3ea36c1476',7,'join',2,'Grace',1.79858468528435349459e+09,0.0);
INSERT INTO "events" VALUES('5a6888ac4d31facad0b8ac3ea36c1476',8,'move',1,'plots',1.79858468554427886011e+09,1.58838446564004698302e-01);
INSERT INTO "events" VALUES('5a6888ac4d31facad0b8ac3ea36c1476',9,'chance',0,'tiles yellow yellow+fertilizer pink+enclosure',1.79858468554427886011e+09,0.0);
CREATE TABLE matches (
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
            update_time REAL,
            lease_time REAL
        , clock_start REAL, deadline REAL);
INSERT INTO "matches" VALUES(1,'335877abc06b072d3f5b56462aa9b91f','','{"game": "gardens", "seats": [{"kind": "client", "name": "", "level": 0}, {"kind": "client", "name": "", "level": 0}], "options": {}, "decks": null, "time_control": null, "allow_hints": false, "title": "\u00dcber"}',X'8579A26346E6823769D2927756DA2D22DCB2948EF759B9F4781235AEC4BE1CF9','niwashi-dealer-1:3572e4bb43ef2ce3f93cb40038614355da6898d908d775b0478552f71ff60f97',1.7985846849396550655e+09,0.0,4,1,1.79858468506444597236e+09,NULL,0.0,NULL);
INSERT INTO "matches" VALUES(2,'5a6888ac4d31facad0b8ac3ea36c1476','','{"game": "takenoko", "seats": [{"kind": "client", "name": "Ada", "level": 0}, {"kind": "invited", "name": "", "level": 0}], "options": {"mirror": "no", "green-plots": "6-2-2-1", "max-rounds": "100"}, "decks": null, "time_control": {"initial": 600.0, "increment": 5.0, "move_limit": null}, "allow_hints": false, "title": ""}',X'07EB09F83B06A5E3F720C3887E1C18CBC92A5BE5F3DC6BB23C753A95402D045E','niwashi-dealer-1:4295cf72172a305a8c5db9b8a28d4ba2e6d110bb462708ffe673fd1902c9abdd',1.79858468514667320251e+09,0.0,9,0,1.79858468554427886011e+09,NULL,1.59883737564086914062e-01,6.05001045291000082203e+02);
INSERT INTO "matches" VALUES(3,'2c6508a2d0389c435c21b975869cd89e','','{"game": "gardens", "seats": [{"kind": "client", "name": "", "level": 0}, {"kind": "invited", "name": "", "level": 0}], "options": {}, "decks": null, "time_control": {"initial": null, "increment": 0, "move_limit": 600.0}, "allow_hints": false, "title": ""}',X'DDC55ED3025903A492B98EEBE5908AAB2B93B699BA1294BF3D90DF7B8FF6E1FE','niwashi-dealer-1:0192bd47f10a89bc752feb4413c101295a8c23d50b3b6e7d1054908f580c36b9',1.79858468569010710716e+09,0.0,3,0,1.79858468569023466103e+09,NULL,3.0583953857421875e-01,NULL);
INSERT INTO "matches" VALUES(4,'34bf3c8255bf2997b686e970a26f8f59','','{"game": "takenoko", "seats": [{"kind": "client", "name": "", "level": 0}, {"kind": "ai", "name": "", "level": 1}], "options": {"mirror": "no", "green-plots": "6-2-2-1", "max-rounds": "100"}, "decks": null, "time_control": null, "allow_hints": false, "title": ""}',X'AEC6871C049B7975B563DEF4665BA0BB340C98DE16FDAB358A5DC4DE1330DD1F','niwashi-dealer-1:5e630a24197d1a1e14e835f2866376faae36d7972ce499c456083e939968b18d',1.79858468582497072222e+09,0.0,8,0,1.79858468604421949379e+09,NULL,5.68059558471759373787e-01,NULL);
INSERT INTO "matches" VALUES(5,'4a2a5b60bc67ea4a43a8cc7aee68b3d9','','{"game": "takenoko", "seats": [{"kind": "ai", "name": "", "level": 10}, {"kind": "client", "name": "", "level": 0}], "options": {"mirror": "no", "green-plots": "6-2-2-1", "max-rounds": "100"}, "decks": null, "time_control": null, "allow_hints": false, "title": ""}',X'ECBAF6D1A12DFF043F3C2FFBCEAE353C75C8B08F458E1B80F71EE81B7E1B51C1','niwashi-dealer-1:e3150a89687f14e5dd4e129a577661d56d2115d115bd1e44ebce063101139a75',1.79858468680081796647e+09,0.0,6,0,1.79858468680689525601e+09,1.79858468880689525599e+09,1.42250013351440429687e+00,NULL);
CREATE TABLE owners (owner TEXT PRIMARY KEY, open_matches INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "owners" VALUES('',4);
CREATE TABLE secrets (
            hash BLOB PRIMARY KEY,
            match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            is_invitation INTEGER NOT NULL
        ) WITHOUT ROWID;
INSERT INTO "secrets" VALUES(X'091333888D46FE8CE3DF41CAF069DA95155140C053A05A6C066A4801899EE92A','2c6508a2d0389c435c21b975869cd89e',2,1);
INSERT INTO "secrets" VALUES(X'3D99616979E16C80178D346680F817E9A93960CB8835A30B0A8B9F8852BC317F','335877abc06b072d3f5b56462aa9b91f',2,0);
INSERT INTO "secrets" VALUES(X'56138C4BC187BCE27580C549BAC83E871D1D187B9E74428B3D2D05756471D9CD','5a6888ac4d31facad0b8ac3ea36c1476',1,0);
INSERT INTO "secrets" VALUES(X'70BCCCED51F43621E756634ED17C9CDD9552BD053CA357439CECFCBEABA0CBD5','335877abc06b072d3f5b56462aa9b91f',1,0);
INSERT INTO "secrets" VALUES(X'7A75E18C5A1BD1E9FE1FFC4C033E5F4A6F4C8E5A48B8D8B4DCAAF07D97148FE6','34bf3c8255bf2997b686e970a26f8f59',1,0);
INSERT INTO "secrets" VALUES(X'7B3D20E567E1B481801E36B741D753F2CF6FB6BF00ED99A27E1D5E282A92B91F','2c6508a2d0389c435c21b975869cd89e',1,0);
INSERT INTO "secrets" VALUES(X'8C185D84756605E361BD5C366CA39007409E0E61F589BF8032BCF491A1AD2254','5a6888ac4d31facad0b8ac3ea36c1476',2,1);
INSERT INTO "secrets" VALUES(X'D61729B3ADF56AE0BF2068E19985850D482CF00B49C80E7518A3DBCB18C52A01','5a6888ac4d31facad0b8ac3ea36c1476',2,0);
INSERT INTO "secrets" VALUES(X'E2027F62C06A4FF48A6053DEF3CAE24FDB210735EEA49A05928D388F4817C7DA','4a2a5b60bc67ea4a43a8cc7aee68b3d9',2,0);
CREATE INDEX matches_by_owner ON matches (owner, is_over);
CREATE INDEX secrets_by_match ON secrets (match_id);
CREATE INDEX matches_by_update_time ON matches (update_time);
CREATE INDEX matches_by_lease_time ON matches (lease_time) WHERE lease_time IS NOT NULL;
CREATE INDEX matches_by_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_by_owner_and_number ON matches (owner, number);
CREATE TRIGGER count_added AFTER INSERT ON matches BEGIN
            INSERT INTO owners VALUES (NEW.owner, NEW.is_over = 0)
            ON CONFLICT (owner) DO UPDATE SET open_matches = open_matches + (NEW.is_over = 0);
        END;
CREATE TRIGGER count_ended AFTER UPDATE OF is_over ON matches WHEN NEW.is_over AND NOT OLD.is_over BEGIN
            UPDATE owners SET open_matches = open_matches - 1 WHERE owner = OLD.owner;
        END;
CREATE TRIGGER count_deleted AFTER DELETE ON matches WHEN NOT OLD.is_over BEGIN
            UPDATE owners SET open_matches = open_matches - 1 WHERE owner = OLD.owner;
        END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',5);
COMMIT;
