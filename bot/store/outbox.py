"""Posts that wait for delivery. They are written in the same transaction as the move that made them."""

import sqlite3
from dataclasses import dataclass

import msgspec

from bot.protocol import Address, frontend_of, make_address
from bot.store.database import Database
from bot.store.loaded_game import LoadedGame
from bot.store.log import fetch_bodies
from bot.store.people import People, PersonRow, fetch_members
from bot.store.records import Entry, Person, PersonId, Post
from bot.store.texts import TextStore, fetch_texts

DIRECT = "dm:"  # Starts the key of the queue that holds one person's direct messages.
_MAIN = "CROSS JOIN addresses ON addresses.game = {} AND role = 'main'"
PostRow = tuple[int, str, int, str, int, bytes]


class StatusBlock(msgspec.Struct):
    """The pinned messages as last delivered."""

    messages: list[int] = msgspec.field(default_factory=list)
    digests: list[str] = msgspec.field(default_factory=list)
    picture: str = ""
    pinned: bool = False
    postings: int = 0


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
    messages: list[int]
    post: Post
    entries: list[Entry]
    people: dict[PersonId, Person]


def queue_of(game: LoadedGame, post: Post) -> Address:
    if post.to and game.frontend.capabilities.direct_messages:
        return make_address(frontend_of(game.address), f"{DIRECT}{post.to}")
    return post.address or game.address


def as_post_row(game: LoadedGame, post: Post) -> PostRow:
    body = game.texts.encode(post, game.actor)
    # An open turn is posted when the GM steps in, even if that very step takes it back.
    replaced_by = next((by for numbers, by in game.changes.replaced if set(numbers) & set(post.entries)), 0)
    return game.id, queue_of(game, post), max(post.entries, default=0), str(post.entries), replaced_by, body


def write_posts(db: sqlite3.Connection, rows: list[PostRow]) -> None:
    query = "INSERT INTO posts (game, lane, last_entry, entries, replaced_by, body) VALUES (?, ?, ?, ?, ?, ?)"
    for row in rows:
        db.execute(query, row)


def mark_changed(db: sqlite3.Connection, game: LoadedGame) -> None:
    """Queues an edit of each post whose entries were replaced, restored or reworded."""
    holding = (
        "game = :game AND last_entry >= :first AND EXISTS "
        "(SELECT 1 FROM json_each(entries) WHERE value IN (SELECT value FROM json_each(:numbers)))"
    )
    changes: list[tuple[list[int], int | None]] = [
        *game.changes.replaced,
        (list(game.changes.rewritten), None),
    ]
    edits = game.frontend.capabilities.edits
    for numbers, by in changes:
        if numbers:
            db.execute(
                f"UPDATE posts SET due = due + :edits, replaced_by = coalesce(:by, replaced_by) WHERE {holding}",
                {"game": game.id, "first": min(numbers), "numbers": str(numbers), "by": by, "edits": edits},
            )


class Outbox:
    def __init__(self, db: Database, people: People) -> None:
        self._db = db
        self._people = people

    async def queues(self) -> list[Address]:
        query = "SELECT DISTINCT lane FROM posts WHERE due"
        return await self._db.run(lambda db: [queue for (queue,) in db.execute(query)])

    async def next_in(self, queue: Address, most: int = 4) -> list[OutboxItem]:
        """New posts come before edits, which Discord throttles."""

        def read(db: sqlite3.Connection) -> list[tuple[OutboxItem, list[PersonRow]]]:
            rows = db.execute(
                "SELECT id, posts.game, address, due, sent, replaced_by, messages, entries, body FROM posts "
                f"{_MAIN.format('posts.game')} WHERE lane = ? AND due ORDER BY sent, id LIMIT ?",
                (queue, most),
            ).fetchall()
            found = []
            for number, game_id, address, due, sent, replaced_by, messages, numbers, body in rows:
                bodies = fetch_bodies(db, game_id, msgspec.json.decode(numbers))
                texts = TextStore(fetch_texts(db, game_id, [body, *bodies]))
                post, entries = texts.decode(body, Post), [texts.decode(entry, Entry) for entry in bodies]
                sent_as = msgspec.json.decode(messages)
                item = OutboxItem(
                    number, game_id, queue, address, due, bool(sent), replaced_by, sent_as, post, entries, {}
                )
                found.append((item, fetch_members(db, game_id)))
            return found

        found = await self._db.run(read)
        for item, members in found:
            item.people = {row[0]: self._people.adopt(row) for row in members}
        return [item for item, _ in found]

    async def record(self, item: OutboxItem, *, whole: bool = True) -> None:
        """A change made during the delivery leaves the post due."""
        query = "UPDATE posts SET messages = ?, sent = sent OR ?, due = max(due - ?, 0) WHERE id = ?"
        values = (str(item.messages), whole, item.due if whole else 0, item.id)
        await self._db.write(lambda db: db.execute(query, values))

    async def divert(self, item: OutboxItem) -> None:
        """Moves a DM that was refused to its game's main address."""
        query = "UPDATE posts SET lane = ?, messages = '[]' WHERE id = ?"
        await self._db.write(lambda db: db.execute(query, (item.address, item.id)))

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
