-- With both ends known, the posts that hold an entry are found without reading all that came after it.
ALTER TABLE posts ADD COLUMN first_entry INTEGER NOT NULL DEFAULT 0;
UPDATE posts SET first_entry = (SELECT coalesce(min(value), 0) FROM json_each(entries)) WHERE last_entry;
CREATE INDEX wide_posts ON posts (game, last_entry) WHERE last_entry - first_entry > 64;

-- On the game clock. NULL for a post that goes out with its command's reply.
ALTER TABLE posts ADD COLUMN queued_at REAL;
UPDATE posts
SET queued_at = (SELECT value FROM meta WHERE name = 'alive_at') - (SELECT value FROM meta WHERE name = 'lost')
WHERE due AND NOT sent AND lane NOT GLOB 'local:*';

-- The stretch of the game clock in which a game's posts were held up. Once it is given back, `since` is `until`.
CREATE TABLE delays (
    game INTEGER PRIMARY KEY REFERENCES games,
    since REAL NOT NULL,
    until REAL NOT NULL
);

-- The newest message that a lane is known to have sent. One whose reply was lost can only come after it.
CREATE TABLE lanes (
    lane TEXT PRIMARY KEY,
    last_message INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO lanes SELECT lane, max(value) FROM posts, json_each(messages) GROUP BY lane;

-- Erasable, and so padded as `people` is: where a person's direct messages go.
CREATE TABLE direct_channels (
    person INTEGER PRIMARY KEY REFERENCES people,
    padding BLOB AS (zeroblob(4096)) STORED,
    address TEXT NOT NULL
);
CREATE TRIGGER forget_direct_channel AFTER UPDATE OF account ON people WHEN new.account IS NULL
BEGIN
    DELETE FROM direct_channels WHERE person = old.id;
    DELETE FROM lanes WHERE lane = substr(old.account, 1, instr(old.account, ':')) || 'dm:' || old.id;
END;
DELETE FROM lanes WHERE lane GLOB '*:dm:*'
AND CAST(substr(lane, instr(lane, ':dm:') + 4) AS INTEGER) IN (SELECT id FROM people WHERE account IS NULL);
