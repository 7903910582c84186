BEGIN TRANSACTION;
CREATE TABLE clock (reading REAL NOT NULL, time REAL NOT NULL, is_running INTEGER NOT NULL);
INSERT INTO "clock" VALUES(0.0,1.79857916409360671047e+09,1);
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
INSERT INTO "events" VALUES('3542b1a6297f4edb2e27056d1b80984a',1,'chance',0,'display A tree1+tree2 tree1+path-n+statue tree2+stream+path-ns bench+stream',1.7985791641356995105e+09,0.0);
INSERT INTO "events" VALUES('3542b1a6297f4edb2e27056d1b80984a',2,'chance',0,'display B tree2 tree2+stream tree3+fountain+path-ns fountain+stream',1.7985791641356995105e+09,0.0);
INSERT INTO "events" VALUES('3542b1a6297f4edb2e27056d1b80984a',3,'chance',0,'display C tree2+tree2+path-s tree3+fountain+path-ew fountain+bench statue+statue',1.7985791641356995105e+09,0.0);
INSERT INTO "events" VALUES('3542b1a6297f4edb2e27056d1b80984a',4,'move',1,'take C tree2+tree2+path-s left',1.79857916417425847048e+09,0.0);
INSERT INTO "events" VALUES('43ff140e3cf23801afeeb702d4e31ac3',1,'chance',0,'display A tree2+stream+path-ns tree4+stream+statue stream path-e+statue',1.79857916393072056774e+09,0.0);
INSERT INTO "events" VALUES('43ff140e3cf23801afeeb702d4e31ac3',2,'chance',0,'display B tree4+path-s fountain+path-s stream stream+path-e',1.79857916393072056774e+09,0.0);
INSERT INTO "events" VALUES('43ff140e3cf23801afeeb702d4e31ac3',3,'chance',0,'display C tree4+stream+path-ns fountain+bench stream path-ns+statue',1.79857916393072056774e+09,0.0);
INSERT INTO "events" VALUES('43ff140e3cf23801afeeb702d4e31ac3',4,'resignation',2,'',1.79857916396697211269e+09,0.0);
INSERT INTO "events" VALUES('82c10421fd6148a0b59a37ab0b4f58b5',1,'chance',0,'card plot-green-line',1.79857916397969746589e+09,0.0);
INSERT INTO "events" VALUES('82c10421fd6148a0b59a37ab0b4f58b5',2,'chance',0,'card gardener-green-fertilizer',1.79857916397969746589e+09,0.0);
INSERT INTO "events" VALUES('82c10421fd6148a0b59a37ab0b4f58b5',3,'chance',0,'card panda-pink',1.79857916397969746589e+09,0.0);
INSERT INTO "events" VALUES('82c10421fd6148a0b59a37ab0b4f58b5',4,'chance',0,'card plot-pink-triangle',1.79857916397969746589e+09,0.0);
INSERT INTO "events" VALUES('82c10421fd6148a0b59a37ab0b4f58b5',5,'chance',0,'card gardener-green-grove',1.79857916397969746589e+09,0.0);
INSERT INTO "events" VALUES('82c10421fd6148a0b59a37ab0b4f58b5',6,'chance',0,'card panda-yellow',1.79857916397969746589e+09,0.0);
INSERT INTO "events" VALUES('82c10421fd6148a0b59a37ab0b4f58b5',7,'join',2,'Grace',1.79857916400180411339e+09,0.0);
INSERT INTO "events" VALUES('82c10421fd6148a0b59a37ab0b4f58b5',8,'move',1,'plots',1.79857916406400561329e+09,0.0);
INSERT INTO "events" VALUES('82c10421fd6148a0b59a37ab0b4f58b5',9,'chance',0,'tiles yellow pink pink+enclosure',1.79857916406400561329e+09,0.0);
INSERT INTO "events" VALUES('99e68fcf8706e57b32e97b2009545a2c',1,'chance',0,'display A fountain+stream+path-n stream stream+path-ns path-ns+statue',1.79857916410355043413e+09,0.0);
INSERT INTO "events" VALUES('99e68fcf8706e57b32e97b2009545a2c',2,'chance',0,'display B tree1+tree1+path-ns tree3+path-ns+statue tree4+stream bench+path-ns',1.79857916410355043413e+09,0.0);
INSERT INTO "events" VALUES('99e68fcf8706e57b32e97b2009545a2c',3,'chance',0,'display C tree1+path-s tree1+stream tree3 fountain+path-ns',1.79857916410355043413e+09,0.0);
INSERT INTO "events" VALUES('d2dea9b24e00b15bf4df2f163333b0de',1,'chance',0,'card plot-pink-triangle',1.79857916429429650307e+09,0.0);
INSERT INTO "events" VALUES('d2dea9b24e00b15bf4df2f163333b0de',2,'chance',0,'card gardener-green-grove',1.79857916429429650307e+09,0.0);
INSERT INTO "events" VALUES('d2dea9b24e00b15bf4df2f163333b0de',3,'chance',0,'card panda-yellow',1.79857916429429650307e+09,0.0);
INSERT INTO "events" VALUES('d2dea9b24e00b15bf4df2f163333b0de',4,'chance',0,'card plot-pink-curve',1.79857916429429650307e+09,0.0);
INSERT INTO "events" VALUES('d2dea9b24e00b15bf4df2f163333b0de',5,'chance',0,'card gardener-green-enclosure',1.79857916429429650307e+09,0.0);
INSERT INTO "events" VALUES('d2dea9b24e00b15bf4df2f163333b0de',6,'chance',0,'card panda-green',1.79857916429429650307e+09,0.0);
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
INSERT INTO "matches" VALUES(1,'43ff140e3cf23801afeeb702d4e31ac3','','{"game": "gardens", "seats": [{"kind": "client", "name": "", "level": 0}, {"kind": "client", "name": "", "level": 0}], "options": {}, "decks": null, "time_control": null, "allow_hints": false, "title": "\u00dcber"}',X'B0A0912FE26503694460A4DFED8F94B78B2E493F90085681B637989387645054','niwashi-dealer-1:f7900d1e6bdb5e4022d94528e27fe326ca496f890bac696850f8b12e87b19d5e',1.79857916393072056774e+09,0.0,4,1,1.79857916396697211269e+09,NULL,0.0,NULL);
INSERT INTO "matches" VALUES(2,'82c10421fd6148a0b59a37ab0b4f58b5','','{"game": "takenoko", "seats": [{"kind": "client", "name": "Ada", "level": 0}, {"kind": "invited", "name": "", "level": 0}], "options": {"mirror": "no", "green-plots": "6-2-2-1", "max-rounds": "100"}, "decks": null, "time_control": {"initial": 600.0, "increment": 5.0, "move_limit": null}, "allow_hints": false, "title": ""}',X'925F9A0E15004E0295772687763F29B78C05033DAACCEC83E26A5758AB38435A','niwashi-dealer-1:155e0fa125a0d5d9985bb50008f642e1f77b7314cbb2e7394e0be7fe4b6602a3',1.79857916397969746589e+09,0.0,9,0,1.79857916406400561329e+09,NULL,0.0,605.0);
INSERT INTO "matches" VALUES(3,'99e68fcf8706e57b32e97b2009545a2c','','{"game": "gardens", "seats": [{"kind": "client", "name": "", "level": 0}, {"kind": "invited", "name": "", "level": 0}], "options": {}, "decks": null, "time_control": {"initial": null, "increment": 0, "move_limit": 600.0}, "allow_hints": false, "title": ""}',X'556C1CE6ECE7602EAE9F0374098E92418A1AA80C579D38AB10E93DA8B725DD30','niwashi-dealer-1:989ea9601e6d2547cc41e886ab6dc69ea36171c862e3a6d5fc441b035c8c5acf',1.79857916410355043413e+09,0.0,3,0,1.79857916410355043413e+09,NULL,1.02214813232421875e-02,NULL);
INSERT INTO "matches" VALUES(4,'3542b1a6297f4edb2e27056d1b80984a','','{"game": "gardens", "seats": [{"kind": "ai", "name": "", "level": 1}, {"kind": "client", "name": "", "level": 0}], "options": {}, "decks": null, "time_control": null, "allow_hints": false, "title": ""}',X'8DFEBFD1A86FC9D59E9F74D93233A1C28FBC492DE6698197FA193F6E569146DB','niwashi-dealer-1:bab5867bf089c6b449adf00a6e8a7699a0067558430f34928a5c904161a19f62',1.7985791641356995105e+09,0.0,4,0,1.79857916417425847048e+09,NULL,8.0651760101318359375e-02,NULL);
INSERT INTO "matches" VALUES(5,'d2dea9b24e00b15bf4df2f163333b0de','','{"game": "takenoko", "seats": [{"kind": "ai", "name": "", "level": 10}, {"kind": "client", "name": "", "level": 0}], "options": {"mirror": "no", "green-plots": "6-2-2-1", "max-rounds": "100"}, "decks": null, "time_control": null, "allow_hints": false, "title": ""}',X'D4E74FE16A54D2AFC9743FA74871ADA3E39B6D317C0D569A32A7AFA694484244','niwashi-dealer-1:f9436c37ebd551eb3ad2d75d6d79dbb747256479c9ad822162e28980579e3973',1.79857916429429650307e+09,0.0,6,0,1.79857916429429650307e+09,1.79857916629448223114e+09,2.00875520706176757812e-01,NULL);
CREATE TABLE secrets (
            hash BLOB PRIMARY KEY,
            match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            is_invitation INTEGER NOT NULL
        ) WITHOUT ROWID;
INSERT INTO "secrets" VALUES(X'20709229900EB15824879D0F225F07BAB8A8F7976DE42C3368AD4E1421223364','82c10421fd6148a0b59a37ab0b4f58b5',2,0);
INSERT INTO "secrets" VALUES(X'2B50EC53F2116F0B3F3591FF8503C84E187DEE82DCA1224F8DF6D77B627A407C','99e68fcf8706e57b32e97b2009545a2c',1,0);
INSERT INTO "secrets" VALUES(X'3CBA9E5F7BFF914CC2C4F4B4B0DA62CEA855EAA767F620A595AFDC842630819C','82c10421fd6148a0b59a37ab0b4f58b5',2,1);
INSERT INTO "secrets" VALUES(X'77A627BD97BD1C2F70864F02B3746B3F4A49DDFB9C7C581FCCB02BC768E1F7DD','43ff140e3cf23801afeeb702d4e31ac3',2,0);
INSERT INTO "secrets" VALUES(X'7D9BB5E9CB3790DB39121FC360B041552DEC474F2F8BB9C37E23644A3A0B1DCF','43ff140e3cf23801afeeb702d4e31ac3',1,0);
INSERT INTO "secrets" VALUES(X'8932BA9BFCE8D7E6C21C8C4D8A524ED6BF72B5C1F6CCA6EE09F5E16124517C09','82c10421fd6148a0b59a37ab0b4f58b5',1,0);
INSERT INTO "secrets" VALUES(X'B8AEAF08BF59BEE5FE7E8912BED68962D9088291BD2D6CAA4A230F1EDB65FC01','d2dea9b24e00b15bf4df2f163333b0de',2,0);
INSERT INTO "secrets" VALUES(X'C833AE9683933B6FDEAB0D91BDCF0AAC1C3C4892F4D15AB626760CE01C0C715C','3542b1a6297f4edb2e27056d1b80984a',2,0);
INSERT INTO "secrets" VALUES(X'CC80D92796DF75E0E4992F191BAF9A57588EEE3C5AA6D37391808608F7721194','99e68fcf8706e57b32e97b2009545a2c',2,1);
CREATE INDEX matches_by_owner ON matches (owner, is_over);
CREATE INDEX secrets_by_match ON secrets (match_id);
CREATE INDEX matches_by_update_time ON matches (update_time);
CREATE INDEX matches_by_lease_time ON matches (lease_time) WHERE lease_time IS NOT NULL;
CREATE INDEX matches_by_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_by_owner_and_number ON matches (owner, number);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',5);
COMMIT;
