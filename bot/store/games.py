"""Loads a game's head and saves a command's changes, each in one trip."""

import sqlite3
import zlib
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any

from bot.store.database import Database
from bot.store.loaded_game import LoadedGame
from bot.store.outbox import as_post_row, mark_changed, write_posts
from bot.store.people import People, PersonRow, as_row, fetch_members, write_people
from bot.store.records import LOCAL, GameMeta, Person, PersonId
from bot.store.texts import TextStore, fetch_words, ids_in
from rules.engine import AnyRuleset

GAMES_IN_MEMORY = 200
PACKS_IN_MEMORY = 16
MOVES_PER_BASE = 50


@dataclass
class Head:
    """A game as last saved. Commands decode their own copy, so a failed one leaves no trace."""

    id: int
    channel: str
    server: str
    meta: bytes = b""
    state: bytes = b""
    base: int = 0
    base_state: bytes = b""
    texts: dict[int, str] = field(default_factory=dict)
    last_word: int = 0
    people: dict[PersonId, Person] = field(default_factory=dict)


def fetch_state(db: sqlite3.Connection, game: int, number: int) -> tuple[bytes, int, bytes]:
    """A commit's state, with the number and state of its base."""
    [(state, base, base_state)] = db.execute(
        "SELECT e.state, b.number, b.state FROM entries e JOIN entries b ON (b.game, b.number) = (e.game, e.base) "
        "WHERE e.game = ? AND e.number = ?",
        (game, number),
    )
    base_state = zlib.decompress(base_state)
    return (
        base_state if base == number else zlib.decompressobj(zdict=base_state).decompress(state),
        base,
        base_state,
    )


def fetch_head(db: sqlite3.Connection, where: str, value: str | int) -> tuple[Head, list[PersonRow]] | None:
    query = f"SELECT id, channel, server, desk FROM games WHERE {where} = ? ORDER BY id DESC LIMIT 1"
    if not (row := db.execute(query, (value,)).fetchone()):
        return None
    head = Head(*row)
    head.texts = fetch_words(db, head.id, [head.meta])
    number = TextStore(head.texts).decode(head.meta, GameMeta).head
    head.state, head.base, head.base_state = fetch_state(db, head.id, number)
    head.texts |= fetch_words(db, head.id, [head.state])
    [(head.last_word,)] = db.execute("SELECT coalesce(max(id), 0) FROM words WHERE game = ?", (head.id,))
    return head, fetch_members(db, head.id)


def fetch_file(db: sqlite3.Connection, digest: str) -> bytes | None:
    row = db.execute("SELECT data FROM files WHERE hash = ?", (digest,)).fetchone()
    return bytes(row[0]) if row else None


def as_match(head: Head) -> LoadedGame:
    texts = TextStore(dict(head.texts), head.last_word)
    game = LoadedGame(
        head.id, head.channel, head.server, texts.decode(head.meta, GameMeta), texts, dict(head.people)
    )
    game.use_state(head.state, None)
    return game


class Games:
    def __init__(self, db: Database, people: People, last_id: int) -> None:
        self._db = db
        self._people = people
        self._last_id = last_id
        self._latest: OrderedDict[str, Head] = OrderedDict()
        self._contents: OrderedDict[tuple[str, str], Any] = OrderedDict()

    def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def forget_cached(self) -> None:
        self._latest.clear()

    async def in_channel(self, channel: str) -> LoadedGame | None:
        """The channel's latest game, running or not."""
        head = self._latest.get(channel) or await self._fetch("channel", channel)
        if not head:
            return None
        # Trips finish in order, so a save that was queued behind this read still has the last word.
        self._remember(head)
        return await self._open(head)

    async def by_id(self, number: int, channel: str = "") -> LoadedGame | None:
        head = self._latest.get(channel)
        if not head or head.id != number:
            head = await self._fetch("id", number)
        return await self._open(head) if head else None

    async def linked_to(self, channel: str) -> tuple[str, int] | None:
        query = "SELECT games.channel, id FROM links JOIN games ON id = game WHERE links.channel = ?"
        row = await self._db.run(lambda db: db.execute(query, (channel,)).fetchone())
        return (row[0], row[1]) if row else None

    async def due_to_wake(self, clock: float) -> list[str]:
        query = "SELECT channel FROM games WHERE wake_at <= ? ORDER BY wake_at"
        return await self._db.run(lambda db: [channel for (channel,) in db.execute(query, (clock,))])

    async def file(self, digest: str) -> bytes | None:
        return await self._db.run(lambda db: fetch_file(db, digest))

    async def content(self, ruleset: AnyRuleset, pack: str) -> Any:
        if not pack:
            return ruleset.builtin_content()
        key = ruleset.name, pack
        if key not in self._contents:
            self._contents[key] = ruleset.read_pack(await self.file(pack) or b"")
            if len(self._contents) > PACKS_IN_MEMORY:
                self._contents.popitem(last=False)
        return self._contents[key]

    async def check_out(self, game: LoadedGame, number: int) -> None:
        """Puts the position after commit `number` into `match`, as its head."""

        def read(db: sqlite3.Connection) -> tuple[bytes, dict[int, str]]:
            state = fetch_state(db, game.id, number)[0]
            return state, fetch_words(db, game.id, [state])

        state, texts = await self._db.run(read)
        game.texts.texts |= texts
        game.use_state(state, None)
        game.current.content = await self.content(game.ruleset, game.current.position.setup.pack)
        game.meta.head = number

    async def save(self, game: LoadedGame) -> None:
        old = self._latest.get(game.channel)
        head = Head(game.id, game.channel, game.server, state=game.state, people=game.people)
        is_latest = old is not None and old.id == game.id
        if old and is_latest:
            head.base, head.base_state = old.base, old.base_state
        posts = [as_post_row(game, post) for post in game.changes.posts]
        head.meta = game.texts.encode(game.meta, game.actor)
        head.texts = {word: game.texts.texts[word] for word in ids_in(head.meta) + ids_in(head.state)}
        head.last_word = game.texts.last_id
        unsaved = [person for person in game.people.values() if not person.saved]
        rows = list(map(as_row, unsaved))
        joined = [
            (person, game.id) for person in game.people if not (old and is_latest and person in old.people)
        ]

        def write(db: sqlite3.Connection) -> None:
            _write_game(db, game, head)
            if rows:
                write_people(db, rows)
            if joined:
                db.executemany("INSERT OR IGNORE INTO members VALUES (?, ?)", joined)
            _write_entries(db, game, head)
            mark_changed(db, game)
            write_posts(db, posts)

        try:
            await self._db.write(write)
        except BaseException:
            self._latest.pop(game.channel, None)  # A cancelled wait may yet have been written.
            raise
        for person in unsaved:
            person.saved = True
        if is_latest or game.meta.entries == 1:
            self._remember(head)
        elif (cached := self._latest.get(game.channel)) and cached.id == game.id:
            del self._latest[game.channel]

    async def _fetch(self, where: str, value: str | int) -> Head | None:
        found = await self._db.run(lambda db: fetch_head(db, where, value))
        if not found:
            return None
        head, rows = found
        head.people = {row[0]: self._people.adopt(row) for row in rows}
        return head

    async def _open(self, head: Head) -> LoadedGame:
        game = as_match(head)
        game.current.content = await self.content(game.ruleset, game.current.position.setup.pack)
        return game

    def _remember(self, head: Head) -> None:
        known = self._latest.get(head.channel)
        if known and known.id > head.id:
            return
        self._latest[head.channel] = head
        self._latest.move_to_end(head.channel)
        if len(self._latest) > GAMES_IN_MEMORY:
            self._latest.popitem(last=False)


def _write_game(db: sqlite3.Connection, game: LoadedGame, head: Head) -> None:
    status = game.changes.status and not game.channel.startswith(LOCAL)
    db.execute(
        "INSERT INTO games (id, channel, server, wake_at, status_due, desk) VALUES (?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (id) DO UPDATE SET wake_at = excluded.wake_at, desk = excluded.desk, "
        "status_due = status_due + excluded.status_due",
        (game.id, game.channel, game.server, game.wake_at, status, head.meta),
    )
    for (author, words), number in game.texts.new.items():
        db.execute("INSERT INTO words VALUES (?, ?, ?, ?)", (game.id, number, author, words))
    for file in game.changes.files:
        db.execute("INSERT OR IGNORE INTO files VALUES (?, ?, ?)", file)
    for channel in game.changes.links:
        db.execute("INSERT OR REPLACE INTO links VALUES (?, ?)", (channel, game.id))


def _write_entries(db: sqlite3.Connection, game: LoadedGame, head: Head) -> None:
    for entry, body, state in game.changes.entries:
        packed = None
        if state and (
            not head.base
            or entry.number - head.base >= MOVES_PER_BASE
            or entry.number == game.meta.start_entry
        ):
            head.base, head.base_state, packed = entry.number, state, zlib.compress(state)
        elif state:
            deflater = zlib.compressobj(4, zdict=head.base_state)
            packed = deflater.compress(state) + deflater.flush()
        row = (game.id, entry.number, head.base if state else None, zlib.compress(body), packed)
        db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", row)
    for number, body in game.changes.rewritten.items():
        db.execute(
            "UPDATE entries SET body = ? WHERE game = ? AND number = ?",
            (zlib.compress(body), game.id, number),
        )
