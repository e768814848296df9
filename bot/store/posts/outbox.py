"""Posts that wait for delivery. They are written in the same transaction as the move that made them."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.protocol import Address, frontend_of, make_address
from bot.store.accounts.people import People, PersonRow, fetch_members
from bot.store.blobs import frames
from bot.store.blobs.texts import Texts, TextStore, fetch_texts, read_texts
from bot.store.file.database import Database
from bot.store.loaded_game import LoadedGame
from bot.store.log import fetch_bodies
from bot.store.posts.delays import LONGEST_PROMPT_DELIVERY, Delay, Delays, write_delay
from bot.store.records import FIRST_ENTRY, NOBODY, Entry, Look, Person, PersonId, Post
from bot.workers import leave_loop, on_loop, with_workers
from rules.engine import Text

DIRECT = "dm:"  # Starts the key of the queue that holds one person's direct messages.
_MAIN = "CROSS JOIN addresses ON addresses.game = {} AND role = 'main'"
WIDE = 64  # As in the index `wide_posts`.
ENTRIES_PER_TRIP = 16
SMALL_POST_BYTES = 8000
SMALL_POST_CHARACTERS = 500  # Of typed text, which is slower to lay out.
PostRow = tuple[int, str, int, int, str, int, float | None, bytes]


class StatusBlock(msgspec.Struct):
    """The pinned messages as last delivered."""

    messages: list[int] = msgspec.field(default_factory=list)
    digests: list[str] = msgspec.field(default_factory=list)
    picture: str = ""  # Of earlier releases. Now each digest covers its message's picture.
    pinned: bool = False
    nonce: str = ""  # Of a message that may be out, though no answer has said so.
    attempts: list[str] = msgspec.field(default_factory=list)  # The digests of what that message may hold.
    card: int = 0  # The message of the live card, which is not pinned.
    card_phase: str = ""
    card_digest: str = ""
    cards_sent: int = 0
    card_attempts: list[str] = msgspec.field(default_factory=list)  # As `attempts`, for the live card.


@dataclass
class OutboxItem:
    """A post with all that it takes to lay it out."""

    id: int
    game_id: int
    queue: Address
    address: Address  # Its game's main one.
    due: int
    sent: bool
    replaced_by: int
    queued_at: float | None
    thread: Address  # Where it went, if that is its room's thread.
    messages: list[int]
    post: Post = field(default_factory=Post)
    entries: list[Entry] = field(default_factory=list)
    people: dict[PersonId, Person] = field(default_factory=dict)
    look: Look = field(default_factory=Look)
    link: Address = ""  # Of a post that opens a room: the thread that it got.
    inherited: bool = False  # An earlier process made it, and may have sent it.
    is_large: bool = False  # Laying it out is too much for the event loop.


@dataclass
class _StoredPost:
    item: OutboxItem
    body: bytes
    numbers: list[int]
    members: list[PersonRow]

    def decode(self, bodies: list[bytes], texts: Texts) -> None:
        store = TextStore(texts)
        self.item.post = store.decode(self.body, Post)
        room = self.item.post.room_key
        self.item.entries = [store.decode(body, Entry).as_posted_in(room) for body in bodies]

    def read_if_small(self, db: sqlite3.Connection) -> bool:
        if len(self.numbers) > ENTRIES_PER_TRIP:
            return False
        bodies = fetch_bodies(db, self.item.game_id, self.numbers)
        if len(self.body) + sum(map(len, bodies)) > SMALL_POST_BYTES:
            return False
        texts = fetch_texts(db, self.item.game_id, [self.body, *bodies])
        if sum(map(len, texts.values())) > SMALL_POST_CHARACTERS:
            return False
        self.decode(bodies, texts)
        return True

    async def read_in_pages(self, db: Database) -> None:
        await leave_loop(long=len(self.numbers) > ENTRIES_PER_TRIP)
        game_id, bodies = self.item.game_id, list[bytes]()
        for start in range(0, len(self.numbers), ENTRIES_PER_TRIP):
            page = self.numbers[start : start + ENTRIES_PER_TRIP]
            bodies += await db.run(partial(fetch_bodies, game_id=game_id, numbers=page))
        self.decode(bodies, await read_texts(db, game_id, [self.body, *bodies]))


def _stored_post(db: sqlite3.Connection, row: Sequence[Any]) -> _StoredPost:
    *columns, messages, numbers, body, meta = row
    item = OutboxItem(*columns, messages=msgspec.json.decode(messages))  # type: ignore[misc]
    texts = fetch_texts(db, item.game_id, [meta]) if b'"portraits":' in meta else {}
    item.sent, item.look = bool(item.sent), TextStore(texts).decode(meta, Look)
    stored = _StoredPost(
        item, frames.unpack(body), msgspec.json.decode(numbers), fetch_members(db, item.game_id)
    )
    item.is_large = not stored.read_if_small(db)
    return stored


def queue_of(game: LoadedGame, post: Post) -> Address:
    if post.to and game.frontend.capabilities.direct_messages:
        return make_address(frontend_of(game.address), f"{DIRECT}{post.to}")
    return post.address or game.address


def as_post_row(game: LoadedGame, post: Post) -> PostRow:
    post.cards = bool(post.entries or post.title or post.headline) and not post.to
    body = frames.pack(game.texts.encode(post, game.actor))
    # An open turn is posted when the GM steps in, even if that very step takes it back.
    replaced_by = next((by for numbers, by in game.changes.replaced if set(numbers) & set(post.entries)), 0)
    first, last = min(post.entries, default=0), max(post.entries, default=0)
    queued_at = None if game.frontend.capabilities.posts_with_reply else game.clock
    return game.id, queue_of(game, post), first, last, str(post.entries), replaced_by, queued_at, body


def write_posts(db: sqlite3.Connection, rows: list[PostRow]) -> None:
    columns = "game, lane, first_entry, last_entry, entries, replaced_by, queued_at, body"
    for row in rows:
        db.execute(f"INSERT INTO posts ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def write_lobby(db: sqlite3.Connection, row: PostRow, *, is_open: bool) -> None:
    """Queues an edit of the lobby's card. A lobby that an earlier release opened has none yet."""
    game_id, *_, body = row
    query = "SELECT id, body FROM posts WHERE game = ? AND last_entry = ?"
    if not (card := db.execute(query, (game_id, FIRST_ENTRY)).fetchone()):
        write_posts(db, [row] if is_open else [])
    elif frames.unpack(card[1]) != frames.unpack(body):
        db.execute("UPDATE posts SET body = ?, due = due + 1 WHERE id = ?", (body, card[0]))


def _clusters(numbers: list[int]) -> Iterator[list[int]]:
    """Far enough apart that only a wide post can hold entries of two."""
    cluster: list[int] = []
    for number in sorted(numbers):
        if cluster and number - cluster[-1] > WIDE:
            yield cluster
            cluster = []
        cluster.append(number)
    yield cluster


def mark_changed(db: sqlite3.Connection, game: LoadedGame) -> None:
    """Queues an edit of each post whose entries were replaced, restored or reworded."""
    changes: list[tuple[list[int], int | None]] = [
        *game.changes.replaced,
        (list(game.changes.rewritten), None),
    ]

    def mark(numbers: list[int], by: int | None, index: str, near: str) -> None:
        db.execute(
            f"UPDATE posts INDEXED BY {index} SET due = due + :edits, replaced_by = coalesce(:by, replaced_by) "
            f"WHERE game = :game AND last_entry >= :first AND {near} AND EXISTS "
            "(SELECT 1 FROM json_each(entries) WHERE value IN (SELECT value FROM json_each(:numbers)))",
            {"game": game.id, "first": min(numbers), "last": max(numbers), "numbers": str(numbers), "by": by}
            | {"edits": game.frontend.capabilities.edits},
        )

    span = "last_entry - first_entry"
    for numbers, by in changes:
        if numbers:
            mark(numbers, by, "wide_posts", f"{span} > {WIDE} AND first_entry <= :last")
            for cluster in _clusters(numbers):
                mark(cluster, by, "posts_by_entry", f"{span} <= {WIDE} AND last_entry <= :last + {WIDE}")


class Outbox:
    def __init__(self, db: Database, people: People) -> None:
        self._db = db
        self._people = people
        self.delays = Delays(db)
        self._clock: Callable[[], float] = float
        self._last_inherited = 0
        self._late: dict[Address, set[int]] = defaultdict(set)

    async def start(self, game_clock: Callable[[], float]) -> None:
        self._clock = game_clock
        query = "SELECT coalesce(max(id), 0) FROM posts"
        self._last_inherited = await self._db.run(lambda db: db.execute(query).fetchone()[0])

    async def queues(self) -> list[Address]:
        query = "SELECT DISTINCT lane FROM posts WHERE due"
        return await self._db.run(lambda db: [queue for (queue,) in db.execute(query)])

    async def has_unsent(self, queue: Address) -> bool:
        query = "SELECT 1 FROM posts WHERE lane = ? AND due AND sent = 0 LIMIT 1"
        return bool(await self._db.run(lambda db: db.execute(query, (queue,)).fetchone()))

    async def next_in(self, queue: Address, most: int = 4, *, edits: bool = False) -> list[OutboxItem]:
        """The posts that are not out yet, or else those that are out and have changed."""
        items = await self._read(
            "lane = ? AND due AND sent = ? ORDER BY posts.id LIMIT ?", queue, edits, most
        )
        for item in items:
            if item.post.due and (delay := self._delay_of(item)):
                item.post.due += int(delay.until - delay.since)
        return items

    @on_loop
    async def public_post(self, number: int, game_id: int, *, by_entry: bool = False) -> OutboxItem | None:
        column = "last_entry" if by_entry else "posts.id"
        items = await self._read(f"{column} = ? AND posts.game = ? AND lane = address", number, game_id)
        return next((item for item in items if not (item.post.to or (by_entry and item.post.room))), None)

    async def _read(self, where: str, *values: object) -> list[OutboxItem]:
        query = (
            "SELECT posts.id, posts.game, lane, address, due, sent, replaced_by, queued_at, thread, "
            f"messages, entries, body, desk FROM posts {_MAIN.format('posts.game')} "
            f"CROSS JOIN games ON games.id = posts.game WHERE {where}"
        )

        def read(db: sqlite3.Connection) -> list[_StoredPost]:
            return [_stored_post(db, row) for row in db.execute(query, values).fetchall()]

        found = await self._db.run(read)
        for stored in found:
            stored.item.people = {row[0]: self._people.adopt(row) for row in stored.members}
            stored.item.inherited = stored.item.id <= self._last_inherited
        for stored in found:
            if stored.item.is_large:
                await with_workers(stored.read_in_pages(self._db))
        return [stored.item for stored in found]

    def _delay_of(self, item: OutboxItem) -> Delay | None:
        if item.sent or item.queued_at is None or (item.queue != item.address and item.post.entries):
            return None
        delay = Delay(item.game_id, item.queued_at, self._clock())
        return delay if delay.until - delay.since > LONGEST_PROMPT_DELIVERY else None

    async def record(self, item: OutboxItem, *, whole: bool = True) -> None:
        """A change made during the delivery leaves the post due."""
        delay = self._delay_of(item) if whole else None

        def write(db: sqlite3.Connection) -> None:
            db.execute(
                "UPDATE posts SET messages = ?, thread = ?, sent = sent OR ?, due = max(due - ?, 0) WHERE id = ?",
                (str(item.messages), item.thread, whole, item.due if whole else 0, item.id),
            )
            if item.messages and not item.sent and (not item.post.to or item.people[item.post.to].account):
                db.execute("INSERT OR REPLACE INTO lanes VALUES (?, ?)", (item.queue, item.messages[-1]))
            if delay:
                write_delay(db, delay)

        await self._db.write(write)
        if delay:
            self._late[item.queue].add(item.game_id)

    def take_late_games(self, queue: Address) -> set[int]:
        """Those whose posts in this queue have gone out late since it was last asked."""
        return self._late.pop(queue, set())

    async def last_message(self, queue: Address) -> int:
        query = "SELECT coalesce(max(last_message), 0) FROM lanes WHERE lane = ?"
        return int(await self._db.run(lambda db: db.execute(query, (queue,)).fetchone()[0]))

    async def direct_channel(self, person: PersonId) -> Address:
        query = "SELECT coalesce(max(address), '') FROM direct_channels WHERE person = ?"
        return str(await self._db.run(lambda db: db.execute(query, (person,)).fetchone()[0]))

    async def keep_direct_channel(self, person: PersonId, address: Address) -> None:
        """Unless they have been forgotten meanwhile."""
        query = (
            "INSERT OR REPLACE INTO direct_channels (person, address) "
            "SELECT id, ? FROM people WHERE id = ? AND account IS NOT NULL"
        )
        await self._db.write(lambda db: db.execute(query, (address, person)))

    async def divert(self, item: OutboxItem) -> None:
        """Moves a DM that was refused to its game's main address."""
        query = "UPDATE posts SET lane = ?, messages = '[]' WHERE id = ?"
        await self._db.write(lambda db: db.execute(query, (item.address, item.id)))

    async def scatter(self, item: OutboxItem, fallback: Text) -> list[Address]:
        """Turns a private room's post into a direct message to each of its people. Gives their queues."""
        post, copies = item.post, {}
        for person in post.room.people if post.room else ():
            own = replace(post, to=person, cards=False, buttons="", answer=None)
            own.fallback = fallback if person in post.ping else None
            copies[make_address(frontend_of(item.address), f"{DIRECT}{person}")] = TextStore({}).encode(
                own, NOBODY
            )
        columns = "game, first_entry, last_entry, entries, replaced_by, queued_at"

        def write(db: sqlite3.Connection) -> None:
            query = (
                f"INSERT INTO posts (lane, body, {columns}) SELECT ?, ?, {columns} FROM posts WHERE id = ?"
            )
            db.executemany(query, [(queue, frames.pack(body), item.id) for queue, body in copies.items()])
            db.execute(
                "UPDATE posts SET messages = '[]', thread = '', sent = 1, due = 0 WHERE id = ?", (item.id,)
            )

        await self._db.write(write)
        return list(copies)

    async def abandon(self, address: Address) -> None:
        """For a place that no longer exists. The log keeps all that its posts said."""

        def write(db: sqlite3.Connection) -> None:
            db.execute("UPDATE posts SET due = 0 WHERE lane = ? AND due", (address,))
            db.execute(
                "UPDATE games SET status_due = 0 "
                "WHERE id IN (SELECT game FROM addresses WHERE address = ? AND role = 'main')",
                (address,),
            )

        await self._db.write(write)

    async def stale_status_addresses(self) -> list[Address]:
        query = f"SELECT address FROM games {_MAIN.format('id')} WHERE status_due"
        return await self._db.run(lambda db: [address for (address,) in db.execute(query)])

    async def stale_statuses(self, address: Address) -> list[tuple[int, int, StatusBlock]]:
        query = (
            "SELECT id, status_due, status_block FROM addresses CROSS JOIN games ON id = game "
            "WHERE address = ? AND role = 'main' AND status_due"
        )
        rows = await self._db.run(lambda db: db.execute(query, (address,)).fetchall())
        return [(game_id, due, msgspec.json.decode(block, type=StatusBlock)) for game_id, due, block in rows]

    async def record_status(self, game_id: int, due: int, block: StatusBlock) -> None:
        query = "UPDATE games SET status_due = max(status_due - ?, 0), status_block = ? WHERE id = ?"
        values = (due, msgspec.json.encode(block).decode(), game_id)
        await self._db.write(lambda db: db.execute(query, values))
