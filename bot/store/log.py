"""Reads a game's log."""

import sqlite3
import zlib
from collections.abc import AsyncIterator, Sequence

from bot.store.database import Database
from bot.store.match import Match
from bot.store.records import Entry
from bot.store.words import fetch_words

PAGE = 64


def fetch_bodies(db: sqlite3.Connection, game: int, numbers: Sequence[int]) -> list[bytes]:
    query = "SELECT body FROM json_each(?) wanted CROSS JOIN entries ON game = ? AND number = value ORDER BY wanted.key"
    return [zlib.decompress(body) for (body,) in db.execute(query, (str(list(numbers)), game))]


class Log:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def entries(self, match: Match, numbers: Sequence[int]) -> list[Entry]:
        def read(db: sqlite3.Connection) -> tuple[list[bytes], dict[int, str]]:
            bodies = fetch_bodies(db, match.id, numbers)
            return bodies, fetch_words(db, match.id, bodies)

        bodies, texts = await self._db.run(read)
        match.book.texts |= texts
        return [match.book.decode(body, Entry) for body in bodies]

    async def backwards(self, match: Match) -> AsyncIterator[tuple[Entry, bool]]:
        """Newest first, each with whether it stands: every note does, and each commit that leads to the head."""
        ancestor = match.desk.head
        for top in range(match.desk.entries, 0, -PAGE):
            for entry in await self.entries(match, range(top, max(top - PAGE, 0), -1)):
                stands = entry.input is None or entry.number == ancestor
                if entry.number == ancestor:
                    ancestor = entry.parent
                yield entry, stands

    async def post_holding(self, match: Match, number: int) -> list[int]:
        """The entries that share a post with this one."""
        if number in match.desk.held:
            return match.desk.held
        query = (
            "SELECT value FROM json_each((SELECT entries FROM posts WHERE game = :game AND last_entry >= :number "
            "AND :number IN (SELECT value FROM json_each(entries)) LIMIT 1))"
        )
        rows = await self._db.run(
            lambda db: db.execute(query, {"game": match.id, "number": number}).fetchall()
        )
        return [value for (value,) in rows]
