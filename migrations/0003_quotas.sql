-- `active_at` is when a game last changed, and NULL once it is over. Older games get both at their next change.
ALTER TABLE games ADD COLUMN opener INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN active_at INTEGER;
CREATE INDEX open_games_by_server ON games (server) WHERE active_at IS NOT NULL;

-- The size of each picture and pack that was sent lately.
CREATE TABLE uploads (
    person INTEGER NOT NULL,
    server TEXT NOT NULL,
    at INTEGER NOT NULL,
    bytes INTEGER NOT NULL
);
CREATE INDEX uploads_by_person ON uploads (person);
CREATE INDEX uploads_by_server ON uploads (server);
