"""Posts that wait for delivery. They are written in the same transaction as the move that made them."""

import sqlite3
from dataclasses import dataclass

import msgspec

from bot.store.database import Database
from bot.store.loaded_game import LoadedGame
from bot.store.log import fetch_bodies
from bot.store.people import People, PersonRow, fetch_members
from bot.store.records import LOCAL, Entry, Person, PersonId, Post
from bot.store.texts import TextStore, fetch_words

DM = "dm:"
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
    game: int
    channel: str
    due: int
    sent: bool
    replaced_by: int
    messages: list[int]
    post: Post
    entries: list[Entry]
    people: dict[PersonId, Person]


def lane_of(game: LoadedGame, post: Post) -> str:
    return f"{DM}{post.to}" if post.to and not game.channel.startswith(LOCAL) else game.channel


def as_post_row(game: LoadedGame, post: Post) -> PostRow:
    body = game.texts.encode(post, game.actor)
    # An open turn is posted when the GM steps in, even if that very step takes it back.
    replaced_by = next((by for numbers, by in game.changes.replaced if set(numbers) & set(post.entries)), 0)
    return game.id, lane_of(game, post), max(post.entries, default=0), str(post.entries), replaced_by, body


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
    for numbers, by in changes:
        if numbers:
            db.execute(
                f"UPDATE posts SET due = due + 1, replaced_by = coalesce(:by, replaced_by) WHERE {holding}",
                {"game": game.id, "first": min(numbers), "numbers": str(numbers), "by": by},
            )


class Outbox:
    def __init__(self, db: Database, people: People) -> None:
        self._db = db
        self._people = people

    async def lanes(self) -> list[str]:
        query = "SELECT DISTINCT lane FROM posts WHERE due"
        return await self._db.run(lambda db: [lane for (lane,) in db.execute(query)])

    async def next_in(self, lane: str, most: int = 4) -> list[OutboxItem]:
        """New posts come before edits, which Discord throttles."""

        def read(db: sqlite3.Connection) -> list[tuple[OutboxItem, list[PersonRow]]]:
            rows = db.execute(
                "SELECT posts.id, game, channel, due, sent, replaced_by, messages, entries, body FROM posts "
                "JOIN games ON games.id = game WHERE lane = ? AND due ORDER BY sent, posts.id LIMIT ?",
                (lane, most),
            ).fetchall()
            found = []
            for number, game, channel, due, sent, replaced_by, messages, numbers, body in rows:
                bodies = fetch_bodies(db, game, msgspec.json.decode(numbers))
                texts = TextStore(fetch_words(db, game, [body, *bodies]))
                post, entries = texts.decode(body, Post), [texts.decode(entry, Entry) for entry in bodies]
                sent_as = msgspec.json.decode(messages)
                item = OutboxItem(
                    number, game, channel, due, bool(sent), replaced_by, sent_as, post, entries, {}
                )
                found.append((item, fetch_members(db, game)))
            return found

        found = await self._db.run(read)
        for item, members in found:
            item.people = {row[0]: self._people.adopt(row) for row in members}
        return [item for item, _ in found]

    async def record(self, item: OutboxItem, *, whole: bool = True) -> None:
        """A change made during the delivery leaves the post due."""
        query = "UPDATE posts SET messages = ?, sent = sent OR ?, due = max(due - ?, 0) WHERE id = ?"
        values = (str(item.messages), whole, item.due * whole, item.id)
        await self._db.write(lambda db: db.execute(query, values))

    async def divert(self, item: OutboxItem) -> None:
        """Moves a DM that was refused to its game's channel."""
        query = "UPDATE posts SET lane = ?, messages = '[]' WHERE id = ?"
        await self._db.write(lambda db: db.execute(query, (item.channel, item.id)))

    async def abandon(self, channel: str) -> None:
        """For a channel that no longer exists. The log keeps all that its posts said."""

        def write(db: sqlite3.Connection) -> None:
            db.execute("UPDATE posts SET due = 0 WHERE lane = ? AND due", (channel,))
            db.execute("UPDATE games SET status_due = 0 WHERE channel = ?", (channel,))

        await self._db.write(write)

    async def stale_status_channels(self) -> list[str]:
        query = "SELECT channel FROM games WHERE status_due"
        return await self._db.run(lambda db: [channel for (channel,) in db.execute(query)])

    async def stale_statuses(self, channel: str) -> list[tuple[int, int, StatusBlock]]:
        query = "SELECT id, status_due, status_block FROM games WHERE channel = ? AND status_due"
        rows = await self._db.run(lambda db: db.execute(query, (channel,)).fetchall())
        return [(game, due, msgspec.json.decode(block, type=StatusBlock)) for game, due, block in rows]

    async def record_status(self, game: int, due: int, block: StatusBlock) -> None:
        query = "UPDATE games SET status_due = max(status_due - ?, 0), status_block = ? WHERE id = ?"
        values = (due, msgspec.json.encode(block).decode(), game)
        await self._db.write(lambda db: db.execute(query, values))
