CREATE TABLE meta (
    name TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

INSERT INTO meta VALUES ('instance', lower(hex(randomblob(4)))), ('lost', 0), ('alive_at', 0);

-- Erasable. Everything else knows a person by this id alone, and no id is used twice.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    account TEXT UNIQUE,
    name TEXT NOT NULL,
    settings TEXT NOT NULL
);

-- `desk` is all that never rewinds. `wake_at` is on the game clock, which stops while the bot is down.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    channel TEXT NOT NULL,
    server TEXT NOT NULL,
    wake_at REAL,
    status_due INTEGER NOT NULL DEFAULT 0,
    status_block TEXT NOT NULL DEFAULT '{}',
    desk BLOB NOT NULL
);
CREATE INDEX games_by_channel ON games (channel, id);
CREATE INDEX games_to_wake ON games (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX games_with_status_due ON games (id) WHERE status_due;

CREATE TABLE links (
    channel TEXT PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games
) WITHOUT ROWID;

CREATE TABLE members (
    person INTEGER NOT NULL REFERENCES people,
    game INTEGER NOT NULL REFERENCES games,
    PRIMARY KEY (game, person)
) WITHOUT ROWID;
CREATE INDEX members_by_person ON members (person);

-- The log. An entry with a state is a commit, and commits form a tree. One without is a note.
-- `state` is deflated, with the state of entry `base` as its dictionary unless it is its own base.
CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    base INTEGER,
    body BLOB NOT NULL,
    state BLOB,
    UNIQUE (game, number)
);

-- Erasable: whatever a person typed.
CREATE TABLE words (
    game INTEGER NOT NULL REFERENCES games,
    id INTEGER NOT NULL,
    person INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game, id)
) WITHOUT ROWID;

-- Packs (person 0) and a GM's pictures (erasable), by SHA-256.
CREATE TABLE files (
    hash TEXT NOT NULL,
    person INTEGER NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (hash, person)
);

-- The outbox. A lane is a channel or one person's DMs, and is delivered in order.
-- `due` counts changes not yet delivered; `messages` holds what was sent, for edits.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    lane TEXT NOT NULL,
    last_entry INTEGER NOT NULL,
    entries TEXT NOT NULL,
    due INTEGER NOT NULL DEFAULT 1,
    sent INTEGER NOT NULL DEFAULT 0,
    replaced_by INTEGER NOT NULL DEFAULT 0,
    messages TEXT NOT NULL DEFAULT '[]',
    body BLOB NOT NULL
);
CREATE INDEX posts_due ON posts (lane, sent, id) WHERE due;
CREATE INDEX posts_by_entry ON posts (game, last_entry);
