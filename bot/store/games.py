"""Loads a game's head and saves a command's changes, each in one trip."""

import sqlite3
import zlib
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any

from bot.protocol import Address
from bot.store import packs, snapshots
from bot.store.addresses import Binding, fetch_bindings, fetch_game_at, write_binding
from bot.store.database import Database
from bot.store.loaded_game import LoadedGame
from bot.store.outbox import as_post_row, mark_changed, write_posts
from bot.store.people import People, PersonRow, as_row, fetch_members, write_people
from bot.store.records import GameMeta, Person, PersonId
from bot.store.snapshots import Snapshot
from bot.store.texts import Texts, TextStore, fetch_texts
from bot.store.unavailable import Unavailable
from rules.engine import AnyRuleset
from rules.engine.model.position import AnyPosition

GAMES_IN_MEMORY = 200
PACKS_IN_MEMORY = 16
LARGE_STATE_BYTES = 16_000


@dataclass
class Head:
    """A game as last saved. Commands decode their own copy, so a failed one leaves no trace."""

    id: int
    server: str
    bindings: list[Binding]
    meta: bytes
    snapshot: Snapshot
    texts: Texts
    last_text: int
    people: dict[PersonId, Person]
    spare: AnyPosition | None = None  # Left over from the last move's type check, for the first taker.

    def load(self) -> LoadedGame:
        """All but its content, which may take another trip."""
        texts = TextStore(dict(self.texts), self.last_text)
        game = LoadedGame(self.id, self.server, texts.decode(self.meta, GameMeta), texts, dict(self.people))
        game.bindings = self.bindings
        spare, self.spare = self.spare, None
        game.open_at(self.snapshot, spare)
        return game


def fetch_head(db: sqlite3.Connection, game_id: int | None) -> tuple[Head, list[PersonRow]] | None:
    row = db.execute("SELECT id, server, desk FROM games WHERE id = ?", (game_id,)).fetchone()
    if not row:
        return None
    game_id, server, meta = row
    texts = fetch_texts(db, game_id, [meta])
    snapshot = snapshots.fetch(db, game_id, TextStore(texts).decode(meta, GameMeta).head)
    texts |= fetch_texts(db, game_id, [snapshot.state])
    [(last_text,)] = db.execute("SELECT coalesce(max(id), 0) FROM words WHERE game = ?", (game_id,))
    head = Head(game_id, server, fetch_bindings(db, game_id), meta, snapshot, texts, last_text, {})
    return head, fetch_members(db, game_id)


def fetch_file(db: sqlite3.Connection, digest: str) -> bytes | None:
    row = db.execute("SELECT data FROM files WHERE hash = ?", (digest,)).fetchone()
    return bytes(row[0]) if row else None


class Games:
    def __init__(self, db: Database, people: People, last_id: int) -> None:
        self._db = db
        self._people = people
        self._last_id = last_id
        self._heads: OrderedDict[int, Head] = OrderedDict()
        self._latest_at: dict[Address, int] = {}
        self._contents: OrderedDict[tuple[str, str], Any] = OrderedDict()

    def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def forget_cached(self) -> None:
        self._heads.clear()
        self._latest_at.clear()

    async def id_at(self, address: Address) -> int | None:
        """The latest game, running or not, whose main address this is."""
        if address not in self._latest_at:
            found = await self._db.run(lambda db: fetch_head(db, fetch_game_at(db, address, "main")))
            if not found:
                return None
            # Trips finish in order, so a save that was queued behind this read still has the last word.
            self._remember(self._with_people(*found), latest=True)
        return self._latest_at[address]

    async def id_beside(self, address: Address) -> int | None:
        """The game that has this as a side address."""
        return await self._db.run(lambda db: fetch_game_at(db, address, "side"))

    async def load(self, game_id: int) -> LoadedGame | None:
        if head := self._heads.get(game_id):
            self._heads.move_to_end(game_id)
        elif found := await self._db.run(lambda db: fetch_head(db, game_id)):
            head = self._with_people(*found)
        else:
            return None
        game = head.load()
        try:
            await self._give_content(game)
        except Unavailable as problem:
            game.make_unavailable(problem)
        return game

    async def due_to_wake(self, clock: float) -> list[tuple[int, Address]]:
        query = (
            "SELECT id, address FROM games CROSS JOIN addresses ON game = id AND role = 'main' "
            "WHERE wake_at <= ? ORDER BY wake_at"
        )
        return await self._db.run(lambda db: db.execute(query, (clock,)).fetchall())

    async def file(self, digest: str) -> bytes | None:
        return await self._db.run(lambda db: fetch_file(db, digest))

    async def content(self, ruleset: AnyRuleset, pack: str) -> Any:
        if not pack:
            return ruleset.builtin_content()
        key = ruleset.name, pack
        if key not in self._contents:
            self._contents[key] = packs.decode(ruleset, pack, await self.file(packs.file_of(pack)))
            if len(self._contents) > PACKS_IN_MEMORY:
                self._contents.popitem(last=False)
        return self._contents[key]

    async def check_out(self, game: LoadedGame, number: int) -> None:
        """Puts the position after commit `number` into `game`, as its head."""

        def read(db: sqlite3.Connection) -> tuple[Snapshot, Texts]:
            snapshot = snapshots.fetch(db, game.id, number)
            return snapshot, fetch_texts(db, game.id, [snapshot.state])

        snapshot, texts = await self._db.run(read)
        game.texts.known |= texts
        game.use_state(snapshot, None)
        await self._give_content(game)
        game.meta.head = number

    async def save(self, game: LoadedGame) -> None:
        posts = [as_post_row(game, post) for post in game.changes.posts]
        meta = game.texts.encode(game.meta, game.actor)
        texts = game.texts.worth_keeping(meta, game.snapshot.state)
        head = Head(
            game.id, game.server, game.bindings, meta, game.snapshot, texts, game.texts.last_id, game.people
        )
        unsaved = [person for person in game.people.values() if not person.saved]
        rows = list(map(as_row, unsaved))
        old = self._heads.get(game.id)
        joined = [(person, game.id) for person in game.people if not (old and person in old.people)]

        def write(db: sqlite3.Connection) -> None:
            _write_game(db, game, meta)
            if rows:
                write_people(db, rows)
            if joined:
                db.executemany("INSERT OR IGNORE INTO members VALUES (?, ?)", joined)
            _write_entries(db, game)
            mark_changed(db, game)
            write_posts(db, posts)

        try:
            await self._db.write(write)
        except BaseException:
            # A cancelled wait may yet have been written.
            self._heads.pop(game.id, None)
            self._latest_at.pop(game.address, None)
            raise
        for person in unsaved:
            person.saved = True
        roles = [binding.role for binding in game.changes.bindings]
        if "side" in roles:
            self.forget_cached()  # Another game may have had that address.
        head.spare = game.take_spare() if len(game.snapshot.state) > LARGE_STATE_BYTES else None
        self._remember(head, latest="main" in roles)

    async def _give_content(self, game: LoadedGame) -> None:
        if not game.unavailable:
            game.current.content = await self.content(game.ruleset, game.current.position.setup.pack)

    def _with_people(self, head: Head, rows: list[PersonRow]) -> Head:
        head.people = {row[0]: self._people.adopt(row) for row in rows}
        return head

    def _remember(self, head: Head, *, latest: bool) -> None:
        self._heads[head.id] = head
        self._heads.move_to_end(head.id)
        if latest:
            self._latest_at[head.bindings[0].address] = head.id
        if len(self._heads) > GAMES_IN_MEMORY:
            _, oldest = self._heads.popitem(last=False)
            if self._latest_at.get(oldest.bindings[0].address) == oldest.id:
                del self._latest_at[oldest.bindings[0].address]


def _write_game(db: sqlite3.Connection, game: LoadedGame, meta: bytes) -> None:
    db.execute(
        "INSERT INTO games (id, server, wake_at, status_due, desk) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (id) DO UPDATE SET wake_at = excluded.wake_at, desk = excluded.desk, "
        "status_due = status_due + excluded.status_due",
        (game.id, game.server, game.wake_at, game.changes.status and game.frontend.capabilities.pins, meta),
    )
    for (author, plain), number in game.texts.new.items():
        db.execute("INSERT INTO words VALUES (?, ?, ?, ?)", (game.id, number, author, plain))
    for file in game.changes.files:
        db.execute("INSERT OR IGNORE INTO files VALUES (?, ?, ?)", file)
    for binding in game.changes.bindings:
        write_binding(db, game.id, binding)


def _write_entries(db: sqlite3.Connection, game: LoadedGame) -> None:
    for number, body in game.changes.bodies.items():
        commit = game.changes.commits.get(number)
        base, state = snapshots.pack(*commit) if commit else (None, None)
        db.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (game.id, number, base, zlib.compress(body), state)
        )
    for number, body in game.changes.rewritten.items():
        db.execute(
            "UPDATE entries SET body = ? WHERE game = ? AND number = ?",
            (zlib.compress(body), game.id, number),
        )
