BEGIN TRANSACTION;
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
INSERT INTO "events" VALUES('1430d02f96574460886d9f4d8f360c64',1,'chance',0,'card plot-green-yellow',1.79857915631121587757e+09,0.0);
INSERT INTO "events" VALUES('1430d02f96574460886d9f4d8f360c64',2,'chance',0,'card gardener-yellow-fertilizer',1.79857915631121587757e+09,0.0);
INSERT INTO "events" VALUES('1430d02f96574460886d9f4d8f360c64',3,'chance',0,'card panda-green',1.79857915631121587757e+09,0.0);
INSERT INTO "events" VALUES('1430d02f96574460886d9f4d8f360c64',4,'chance',0,'card plot-yellow-curve',1.79857915631121587757e+09,0.0);
INSERT INTO "events" VALUES('1430d02f96574460886d9f4d8f360c64',5,'chance',0,'card gardener-green-grove',1.79857915631121587757e+09,0.0);
INSERT INTO "events" VALUES('1430d02f96574460886d9f4d8f360c64',6,'chance',0,'card panda-mixed',1.79857915631121587757e+09,0.0);
INSERT INTO "events" VALUES('6cf812f1afaff248eb899dced138bfab',1,'chance',0,'display A path-n tree3+path-ns bench+stream stream+path-n',1.7985791561339845657e+09,0.0);
INSERT INTO "events" VALUES('6cf812f1afaff248eb899dced138bfab',2,'chance',0,'display B tree2+bench tree3+path-n tree3+fountain+path-ns fountain+bench',1.7985791561339845657e+09,0.0);
INSERT INTO "events" VALUES('6cf812f1afaff248eb899dced138bfab',3,'chance',0,'display C tree1+stream tree3+tree4 stream+path-s stream+path-ns',1.7985791561339845657e+09,0.0);
INSERT INTO "events" VALUES('91124b7e3ad4b3c820cf716474ca4300',1,'chance',0,'display A path-n fountain+path-ns fountain+stream stream+path-s',1.79857915615413141248e+09,0.0);
INSERT INTO "events" VALUES('91124b7e3ad4b3c820cf716474ca4300',2,'chance',0,'display B fountain+path-s stream+path-s stream+path-ns path-nesw+statue',1.79857915615413141248e+09,0.0);
INSERT INTO "events" VALUES('91124b7e3ad4b3c820cf716474ca4300',3,'chance',0,'display C path-s tree1+fountain fountain+path-ns fountain+stream',1.79857915615413141248e+09,0.0);
INSERT INTO "events" VALUES('91124b7e3ad4b3c820cf716474ca4300',4,'move',1,'take A fountain+stream left',1.79857915619386029247e+09,0.0);
INSERT INTO "events" VALUES('96424c9e79c741387e9b9abea2e9e4f0',1,'chance',0,'display A tree3+tree3+path-n fountain+path-nw bench+stream stream',1.79857915596240019798e+09,0.0);
INSERT INTO "events" VALUES('96424c9e79c741387e9b9abea2e9e4f0',2,'chance',0,'display B tree1+tree1+path-ns tree4+stream+statue bench+path-ns stream',1.79857915596240019798e+09,0.0);
INSERT INTO "events" VALUES('96424c9e79c741387e9b9abea2e9e4f0',3,'chance',0,'display C tree1+path-s tree1+bench tree3+tree4 tree3+stream',1.79857915596240019798e+09,0.0);
INSERT INTO "events" VALUES('96424c9e79c741387e9b9abea2e9e4f0',4,'resignation',2,'',1.79857915601794028279e+09,0.0);
INSERT INTO "events" VALUES('aff6a2930397664a895206c6bf1c4060',1,'chance',0,'card plot-pink-rhombus',1.79857915603543066975e+09,0.0);
INSERT INTO "events" VALUES('aff6a2930397664a895206c6bf1c4060',2,'chance',0,'card gardener-yellow-grove',1.79857915603543066975e+09,0.0);
INSERT INTO "events" VALUES('aff6a2930397664a895206c6bf1c4060',3,'chance',0,'card panda-green',1.79857915603543066975e+09,0.0);
INSERT INTO "events" VALUES('aff6a2930397664a895206c6bf1c4060',4,'chance',0,'card plot-yellow-triangle',1.79857915603543066975e+09,0.0);
INSERT INTO "events" VALUES('aff6a2930397664a895206c6bf1c4060',5,'chance',0,'card gardener-green-watershed',1.79857915603543066975e+09,0.0);
INSERT INTO "events" VALUES('aff6a2930397664a895206c6bf1c4060',6,'chance',0,'card panda-yellow',1.79857915603543066975e+09,0.0);
INSERT INTO "events" VALUES('aff6a2930397664a895206c6bf1c4060',7,'join',2,'Grace',1.79857915605974555016e+09,0.0);
INSERT INTO "events" VALUES('aff6a2930397664a895206c6bf1c4060',8,'move',1,'plots',1.79857915610994601252e+09,5.020046234130859375e-02);
INSERT INTO "events" VALUES('aff6a2930397664a895206c6bf1c4060',9,'chance',0,'tiles yellow yellow yellow+watershed',1.79857915610994601252e+09,0.0);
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
            expire_time REAL,
            due_time REAL
        );
INSERT INTO "matches" VALUES(1,'96424c9e79c741387e9b9abea2e9e4f0','','{"game": "gardens", "seats": [{"kind": "client", "name": "", "level": 0}, {"kind": "client", "name": "", "level": 0}], "options": {}, "decks": null, "time_control": null, "allow_hints": false, "title": "\u00dcber"}',X'03E9284DE6721FE6140470125A432A40AF8636DB4988CA152E6261E67478CCDE','niwashi-dealer-1:a3a318a1ebe8093591caa4b500e9a12db86732575cd1b1946e4e46099d859ff9',1.79857915596240019798e+09,2592000.0,4,1,1.80117115601794028278e+09,NULL);
INSERT INTO "matches" VALUES(2,'aff6a2930397664a895206c6bf1c4060','','{"game": "takenoko", "seats": [{"kind": "client", "name": "Ada", "level": 0}, {"kind": "invited", "name": "", "level": 0}], "options": {"mirror": "no", "green-plots": "6-2-2-1", "max-rounds": "100"}, "decks": null, "time_control": {"initial": 600.0, "increment": 5.0, "move_limit": null}, "allow_hints": false, "title": ""}',X'6CC2C8C164251956D3960F5C3F2AFF09916DDF1321F9B1B7F65FBF5BE6F16794','niwashi-dealer-1:1dfdbf0aa83037c1ee678c80858bedb25500675db2562ff0f824ee31f52d3967',1.79857915603543066975e+09,2592000.0,9,0,1.80117115610994601247e+09,1.79857976105974555012e+09);
INSERT INTO "matches" VALUES(3,'6cf812f1afaff248eb899dced138bfab','','{"game": "gardens", "seats": [{"kind": "client", "name": "", "level": 0}, {"kind": "invited", "name": "", "level": 0}], "options": {}, "decks": null, "time_control": {"initial": null, "increment": 0, "move_limit": 600.0}, "allow_hints": false, "title": ""}',X'132E8A430E69EDD6804C71683EB8F1E21B0AD8070329F5435FE0DFA28D410ACF','niwashi-dealer-1:54708e5c9cba1e715cabb32c52a05cb3017d5e469915f97f96c1649d00205972',1.7985791561339845657e+09,2592000.0,3,0,1.80117115613398456573e+09,NULL);
INSERT INTO "matches" VALUES(4,'91124b7e3ad4b3c820cf716474ca4300','','{"game": "gardens", "seats": [{"kind": "ai", "name": "", "level": 1}, {"kind": "client", "name": "", "level": 0}], "options": {}, "decks": null, "time_control": null, "allow_hints": false, "title": ""}',X'7319C2821248EFD919E501EC65A26DB5BC321C7189BB44995EF6857C229DA9B1','niwashi-dealer-1:bdcb7a4b64c3838fc6f3e8e51d0f2f4023103a2c6b7f14704052c986910621ef',1.79857915615413141248e+09,2592000.0,4,0,1.8011711561938602925e+09,NULL);
INSERT INTO "matches" VALUES(5,'1430d02f96574460886d9f4d8f360c64','','{"game": "takenoko", "seats": [{"kind": "ai", "name": "", "level": 10}, {"kind": "client", "name": "", "level": 0}], "options": {"mirror": "no", "green-plots": "6-2-2-1", "max-rounds": "100"}, "decks": null, "time_control": null, "allow_hints": false, "title": ""}',X'CF89511463092A1FDE7D96AC70B3F75239FD3BDF858DEE452075B12EF182D6E7','niwashi-dealer-1:e3a9c24ed428807f83bec1d3f4003d4299891e480283f5b26302f794573919ef',1.79857915631121587757e+09,2592000.0,6,0,1.80117115631121587748e+09,1.79857915731206202507e+09);
CREATE TABLE secrets (
            hash BLOB PRIMARY KEY,
            match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            is_invitation INTEGER NOT NULL
        ) WITHOUT ROWID;
INSERT INTO "secrets" VALUES(X'13CB7ADA8272DDA81F35787FBFA3750759E5DA620C7875A456BFD7293F05F099','6cf812f1afaff248eb899dced138bfab',1,0);
INSERT INTO "secrets" VALUES(X'3045325D2FC215CE772EA9629F032DB041C1835B1D7B7AC24A5E78E0241CFAB0','aff6a2930397664a895206c6bf1c4060',1,0);
INSERT INTO "secrets" VALUES(X'5B9AC54C506E28FF6B0DC4119D870470E2C151115BA305F7884132E2F5BA3390','aff6a2930397664a895206c6bf1c4060',2,0);
INSERT INTO "secrets" VALUES(X'62AB3C5DA265ACB4489C9EF47ED9E2FAD3869EC7D17B4A4270B2787D2A75990A','96424c9e79c741387e9b9abea2e9e4f0',1,0);
INSERT INTO "secrets" VALUES(X'7E13D6585D0385283D5D43FAE3F4D1EB1008CF0FC8BAAA7DA5A75887D8AFD180','91124b7e3ad4b3c820cf716474ca4300',2,0);
INSERT INTO "secrets" VALUES(X'90EA8C708E43EEC7C734599CCCB1E49EED8A4E05B319DB714081F154B5FCA0D6','96424c9e79c741387e9b9abea2e9e4f0',2,0);
INSERT INTO "secrets" VALUES(X'CD1184B7906E78A7D181B95E7CADEED1359844EC1DF1CEEEBC6ACE6A3876989A','aff6a2930397664a895206c6bf1c4060',2,1);
INSERT INTO "secrets" VALUES(X'E8AE81C23A75EFADF9370E3BC0F5AF15F141A4969135950D6D08008CD7248C7F','1430d02f96574460886d9f4d8f360c64',2,0);
INSERT INTO "secrets" VALUES(X'EF0BEC9EE9208FC71660941E3CD2427B1DD4A55E4A0A865E52708D413B1840DD','6cf812f1afaff248eb899dced138bfab',2,1);
CREATE INDEX matches_by_owner ON matches (owner, is_over);
CREATE INDEX matches_by_expire_time ON matches (expire_time);
CREATE INDEX matches_by_due_time ON matches (due_time) WHERE due_time IS NOT NULL;
CREATE INDEX secrets_by_match ON secrets (match_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',5);
COMMIT;
