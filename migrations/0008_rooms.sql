-- Games, entries, posts and states gain fields for systems, maps and scenes, which an earlier release cannot read.

-- The thread of each room that has asked for one. `state` is `asked` while Discord may have made it without saying so,
-- then `open`, `closed`, or `none` for a room that does without. `name` is the id in `words` of what it is called.
CREATE TABLE threads (
    game INTEGER NOT NULL REFERENCES games,
    room TEXT NOT NULL,
    state TEXT NOT NULL,
    address TEXT NOT NULL,
    name INTEGER NOT NULL,
    people TEXT NOT NULL,
    PRIMARY KEY (game, room)
) WITHOUT ROWID;
CREATE INDEX threads_by_address ON threads (address);

-- A room's posts keep their place in the game's own lane. This is the thread that one went to, if any.
ALTER TABLE posts ADD COLUMN thread TEXT NOT NULL DEFAULT '';

-- How far a forum's thread has been read into the games at an address, as JSON, and each post that has counted.
CREATE TABLE forum_threads (address TEXT PRIMARY KEY, progress TEXT NOT NULL, unprinted TEXT NOT NULL);
CREATE TABLE forum_posts (
    address TEXT NOT NULL,
    thread INTEGER NOT NULL,
    post TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (address, thread, post)
) WITHOUT ROWID;
