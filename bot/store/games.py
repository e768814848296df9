"""Loads games, and saves each command's changes in one trip."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec
from cachetools import LRUCache

from bot.plugins import blame
from bot.plugins.loaded import PLUGINS
from bot.protocol import Address
from bot.store import packs
from bot.store.accounts.people import People, as_row, write_people
from bot.store.addresses import fetch_game_at, write_binding
from bot.store.blobs import snapshots
from bot.store.blobs.snapshots import Chain, Snapshot
from bot.store.blobs.texts import read_texts
from bot.store.file.database import Database
from bot.store.heads import Head, StoredHead, fetch_head
from bot.store.loaded_game import LoadedGame
from bot.store.posts.outbox import as_post_row, mark_changed, write_lobby, write_posts
from bot.store.unavailable import Unavailable
from bot.workers import is_off_loop, leave_loop, on_loop
from rules.engine import AnyRuleset

GAMES_IN_MEMORY = 200
PACK_BYTES_IN_MEMORY = 64_000_000
ROOM_FOR_A_SPARE = 8000  # A smaller state is decoded too quickly to be worth keeping twice.


def fetch_file(db: sqlite3.Connection, digest: str) -> bytes | None:
    row = db.execute("SELECT data FROM files WHERE hash = ?", (digest,)).fetchone()
    return bytes(row[0]) if row else None


async def _unpack(chain: Chain) -> Snapshot:
    if chain.is_long:
        await leave_loop(long=True)
    return chain.unpack()


class Games:
    """Commands may run on workers, so whatever touches the caches is marked `on_loop`."""

    def __init__(self, db: Database, people: People, last_id: int) -> None:
        self._db = db
        self._people = people
        self._last_id = last_id
        self._heads = LRUCache[int, Head](GAMES_IN_MEMORY)
        self._reads: dict[int, object] = {}  # Of heads. One that a change overtakes loses its place here.
        self._latest_at = LRUCache[Address, int](10 * GAMES_IN_MEMORY)
        self._contents = LRUCache[tuple[str, str], tuple[Any, int]](
            PACK_BYTES_IN_MEMORY, lambda kept: kept[1]
        )

    @on_loop
    async def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    @on_loop
    async def forget_cached(self) -> None:
        self._heads.clear()
        self._reads.clear()

    @on_loop
    async def forget_head(self, game_id: int) -> None:
        self._heads.pop(game_id, None)
        self._reads.pop(game_id, None)

    @on_loop
    async def forget_contents(self) -> None:
        self._contents.clear()

    @on_loop
    async def id_at(self, address: Address) -> int | None:
        """The latest game, running or not, whose main address this is."""
        game_id = self._latest_at.get(address)
        if not game_id and (game_id := await self._db.run(lambda db: fetch_game_at(db, address, "main"))):
            # Trips finish in order, so a save that was queued behind this read still has the last word.
            self._latest_at[address] = game_id
        return game_id

    async def id_beside(self, address: Address) -> int | None:
        """The game that has this as a side address."""
        return await self._db.run(lambda db: fetch_game_at(db, address, "side"))

    async def load(self, game_id: int) -> LoadedGame | None:
        if not (head := await self._cached(game_id) or await self._read(game_id)):
            return None
        if head.is_large:
            await leave_loop(long=True)
        game = head.load()
        try:
            await (self._try_plugin(game) if game.ruleset.name in PLUGINS else self._give_content(game))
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
        await leave_loop()  # Any rule may go through all of a pack's cards.
        if kept := await self._content_kept(ruleset.name, pack):
            return kept[0]
        data = await self.file(packs.file_of(pack))
        content = packs.decode(ruleset, pack, data)
        await self._content_kept(ruleset.name, pack, (content, len(data or b"")))
        return content

    async def check_out(self, game: LoadedGame, number: int) -> None:
        """Puts the position after commit `number` into `game`, as its head."""
        snapshot = await _unpack(await self._db.run(lambda db: snapshots.fetch(db, game.id, number)))
        game.texts.known |= await read_texts(self._db, game.id, [snapshot.state])
        game.use_state(snapshot, None)
        await self._give_content(game)
        game.meta.head = number

    async def save(self, game: LoadedGame) -> None:
        posts = [as_post_row(game, post) for post in game.changes.posts]
        lobby = as_post_row(game, game.changes.lobby) if game.changes.lobby else None
        meta = game.texts.encode(game.meta, game.actor)
        texts = game.texts.worth_keeping(meta, game.snapshot.state)
        spare = game.take_spare() if len(game.snapshot.state) > ROOM_FOR_A_SPARE else None
        head = Head(
            game.id,
            game.server,
            game.bindings,
            meta,
            game.snapshot,
            texts,
            game.texts.last_id,
            game.people,
            [spare] if spare else [],
        )
        # A worker packs its own entries. From the loop there are few, and the database's thread does it.
        entries = list(_entry_rows(game)) if is_off_loop() else _entry_rows(game)

        def write(db: sqlite3.Connection) -> None:
            _write_game(db, game, meta)
            _write_entries(db, game, entries)
            mark_changed(db, game)
            write_posts(db, posts)
            if lobby:
                write_lobby(db, lobby, is_open=not (game.current.started or game.over))

        await self._write(game, head, write)

    async def save_meta(self, game: LoadedGame) -> None:
        """For a game that is as it was loaded, but for numbers in its meta."""
        await self._write_meta(game.id, game.texts.encode(game.meta, game.actor))

    @on_loop
    async def _write_meta(self, game_id: int, meta: bytes) -> None:
        await self._db.write(lambda db: db.execute("UPDATE games SET desk = ? WHERE id = ?", (meta, game_id)))
        self._reads.pop(game_id, None)
        if head := self._heads.get(game_id):
            head.meta = meta

    @on_loop
    async def _write(self, game: LoadedGame, head: Head, write: Callable[[sqlite3.Connection], None]) -> None:
        unsaved = [person for person in game.people.values() if not person.saved]
        rows, old = list(map(as_row, unsaved)), self._heads.get(game.id)
        joined = [(person, game.id) for person in game.people if not (old and person in old.people)]

        def write_all(db: sqlite3.Connection) -> None:
            write(db)
            if rows:
                write_people(db, rows)
            if joined:
                db.executemany("INSERT OR IGNORE INTO members VALUES (?, ?)", joined)

        try:
            await self._db.write(write_all)
        except BaseException:
            # A cancelled wait may yet have been written.
            self._heads.pop(game.id, None)
            self._latest_at.pop(game.address, None)
            raise
        finally:
            self._reads.pop(game.id, None)
        for person in unsaved:
            person.saved = True
        roles = [binding.role for binding in game.changes.bindings]
        if "side" in roles:
            await self.forget_cached()  # Another game may have had that address.
        if "main" in roles:
            self._latest_at[game.address] = game.id
        self._heads[game.id] = head

    async def _try_plugin(self, game: LoadedGame) -> None:
        """Even to list or end a game takes its content and its turn, so a game that fails there must wait."""
        await leave_loop()  # Nobody has timed its rules.
        try:
            await self._give_content(game)
            game.current.waiting()
        except (Unavailable, sqlite3.Error):
            raise
        except (Exception, SystemExit) as error:
            blame.note_error(error)
            raise Unavailable(f"its ruleset, {game.ruleset.name}, fails") from None

    async def _give_content(self, game: LoadedGame) -> None:
        if not game.unavailable:
            pack = packs.still_stored(game, game.current.position.setup.pack)
            game.current.content = await self.content(game.ruleset, pack)

    @on_loop
    async def _content_kept(
        self, ruleset: str, pack: str, new: tuple[Any, int] | None = None
    ) -> tuple[Any, int] | None:
        return self._contents.setdefault((ruleset, pack), new) if new else self._contents.get((ruleset, pack))

    @on_loop
    async def _cached(self, game_id: int) -> Head | None:
        return self._heads.get(game_id)

    async def _read(self, game_id: int) -> Head | None:
        stored, read = await self._begin_read(game_id)
        if not stored:
            return None
        snapshot = await _unpack(stored.chain)
        texts = await read_texts(self._db, game_id, [stored.meta, snapshot.state])
        return await self._end_read(stored, stored.unpacked(snapshot, texts), read)

    @on_loop
    async def _begin_read(self, game_id: int) -> tuple[StoredHead | None, object]:
        read = self._reads[game_id] = object()
        stored = await self._db.run(lambda db: fetch_head(db, game_id))
        if not stored:
            self._reads.pop(game_id, None)
        return stored, read

    @on_loop
    async def _end_read(self, stored: StoredHead, head: Head, read: object) -> Head:
        head.people = {row[0]: self._people.adopt(row) for row in stored.members}
        if self._reads.get(head.id) is read:
            del self._reads[head.id]
            self._heads[head.id] = head
        return head


def _write_game(db: sqlite3.Connection, game: LoadedGame, meta: bytes) -> None:
    status_due = game.changes.status and game.frontend.capabilities.pins
    db.execute(
        "INSERT INTO games (id, server, opener, active_at, wake_at, status_due, desk) "
        "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET active_at = excluded.active_at, "
        "wake_at = excluded.wake_at, desk = excluded.desk, status_due = status_due + excluded.status_due",
        (
            game.id,
            game.server,
            game.actor,
            None if game.over else int(game.now),
            game.wake_at,
            status_due,
            meta,
        ),
    )
    if game.texts.new:
        # One statement, since each gives the interpreter up, and a busy worker is slow to hand it back.
        texts = [(number, author, plain) for (author, plain), number in game.texts.new.items()]
        columns = ", ".join(f"json_extract(value, '$[{at}]')" for at in range(3))
        query = f"INSERT INTO words SELECT ?, {columns} FROM json_each(?)"
        db.execute(query, (game.id, msgspec.json.encode(texts).decode()))
    for file in game.changes.files:
        if db.execute("INSERT OR IGNORE INTO files VALUES (?, ?, ?)", file).rowcount:
            upload = game.actor, game.server, int(game.now), len(file[2])
            db.execute("INSERT INTO uploads VALUES (?, ?, ?, ?)", upload)
    if game.changes.read_bytes:
        upload = game.actor, game.server, int(game.now), game.changes.read_bytes
        db.execute("INSERT INTO uploads VALUES (?, ?, ?, ?)", upload)
    for sender, digest in (*((game.actor, own) for own in game.changes.packs), *game.changes.carried_packs):
        db.execute("INSERT OR IGNORE INTO packs VALUES (?, ?, ?)", (sender, game.id, digest))
    for binding in game.changes.bindings:
        write_binding(db, game.id, binding)


def _entry_rows(game: LoadedGame) -> Iterator[tuple[object, ...]]:
    for number, body in game.changes.bodies.items():
        commit = game.changes.commits.get(number)
        base, state = snapshots.pack(*commit) if commit else (None, None)
        yield game.id, number, base, zlib.compress(body), state


def _write_entries(db: sqlite3.Connection, game: LoadedGame, rows: Iterable[tuple[object, ...]]) -> None:
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)
    for number, body in game.changes.rewritten.items():
        db.execute(
            "UPDATE entries SET body = ? WHERE game = ? AND number = ?",
            (zlib.compress(body), game.id, number),
        )
