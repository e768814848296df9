-- A game is known by its id, and places are bound to it. An address is "FRONTEND:KEY".
-- The game at an address is the latest one bound to it in that role.
-- `audience` is a JSON list of seats, or NULL for everyone.
CREATE TABLE addresses (
    address TEXT NOT NULL,
    role TEXT NOT NULL,
    game INTEGER NOT NULL REFERENCES games,
    audience TEXT,
    PRIMARY KEY (address, role, game)
) WITHOUT ROWID;
CREATE INDEX addresses_by_game ON addresses (game);

-- Schema 1 marked what was local, and left what was Discord's bare.
INSERT INTO addresses
SELECT CASE WHEN channel GLOB 'local:*' THEN channel ELSE 'discord:' || channel END, role, game, NULL
FROM (SELECT channel, 'main' AS role, id AS game FROM games UNION ALL SELECT channel, 'side', game FROM links);
UPDATE people SET account = 'discord:' || account WHERE account NOT GLOB 'local:*';
UPDATE posts SET lane = 'discord:' || lane WHERE lane NOT GLOB 'local:*';
DROP TABLE links;

CREATE TABLE new_games (
    id INTEGER PRIMARY KEY,
    server TEXT NOT NULL,
    wake_at REAL,
    status_due INTEGER NOT NULL DEFAULT 0,
    status_block TEXT NOT NULL DEFAULT '{}',
    desk BLOB NOT NULL
);
INSERT INTO new_games SELECT id, server, wake_at, status_due, status_block, desk FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX games_to_wake ON games (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX games_with_status_due ON games (id) WHERE status_due;
