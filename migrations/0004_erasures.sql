-- When SQLite moves a row to another page it may leave a copy in the old page's unused space, which
-- `secure_delete` does not clear. So erasable values are kept where they never move:
--
-- * In `people` and `files`, a page of padding pushes them out to overflow pages, which are zeroed when freed.
-- * `words` is only ever appended to. Erasing overwrites a text with a blob of as many zeros.
--
-- No index may hold such a value, and no row of `words` may be deleted or change its length.

CREATE TABLE new_people (
    id INTEGER PRIMARY KEY,
    padding BLOB AS (CASE WHEN account IS NOT NULL THEN zeroblob(4096) END) STORED,
    account TEXT,
    name TEXT NOT NULL,
    settings TEXT NOT NULL
);
INSERT INTO new_people SELECT id, account, name, settings FROM people;
DROP TABLE people;
ALTER TABLE new_people RENAME TO people;
CREATE INDEX people_by_end_of_account ON people (substr(account, -3));

CREATE TABLE new_words (
    game INTEGER NOT NULL REFERENCES games,
    id INTEGER NOT NULL,
    person INTEGER NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (game, id)
);
INSERT INTO new_words SELECT game, id, person, text FROM words;
DROP TABLE words;
ALTER TABLE new_words RENAME TO words;
CREATE INDEX words_by_person ON words (person) WHERE typeof(text) = 'text';

CREATE TABLE new_files (
    hash TEXT NOT NULL,
    person INTEGER NOT NULL,
    padding BLOB AS (zeroblob(4096)) STORED,
    data BLOB NOT NULL,
    UNIQUE (hash, person)
);
INSERT INTO new_files SELECT hash, person, data FROM files;
DROP TABLE files;
ALTER TABLE new_files RENAME TO files;
CREATE INDEX files_by_person ON files (person);

-- Who sent which pack to which game. The pack itself is in `files` once, under person 0.
CREATE TABLE packs (
    person INTEGER NOT NULL,
    game INTEGER NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (person, game, hash)
) WITHOUT ROWID;
CREATE INDEX packs_by_hash ON packs (hash);

-- Erasures that are not finished. With `left_games`, only packs and old copies in the log may remain.
CREATE TABLE erasures (
    person INTEGER PRIMARY KEY,
    left_games INTEGER NOT NULL DEFAULT 0
);
