"""Reads a game's log."""

import sqlite3
import zlib
from collections.abc import AsyncIterator, Sequence

from bot.store.blobs.texts import read_texts
from bot.store.file.database import Database
from bot.store.loaded_game import LoadedGame
from bot.store.records import WIDE_STRIDE, Entry, Revision
from bot.workers import leave_loop

PAGE = 64
QUICK_BYTES = 50_000


def fetch_bodies(db: sqlite3.Connection, game_id: int, numbers: Sequence[int]) -> list[bytes]:
    query = "SELECT body FROM json_each(?) wanted CROSS JOIN entries ON game = ? AND number = value ORDER BY wanted.key"
    return [zlib.decompress(body) for (body,) in db.execute(query, (str(list(numbers)), game_id))]


class Log:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def entries(self, game: LoadedGame, numbers: Sequence[int]) -> list[Entry]:
        bodies = await self._db.run(lambda db: fetch_bodies(db, game.id, numbers))
        if sum(map(len, bodies)) > QUICK_BYTES:
            await leave_loop()
        game.texts.known |= await read_texts(self._db, game.id, bodies)
        return [game.texts.decode(body, Entry) for body in bodies]

    async def at_or_before(self, game: LoadedGame, number: int) -> Entry:
        """Some numbers are never used."""
        query = "SELECT max(number) FROM entries WHERE game = ? AND number <= ?"
        [found] = await self._db.run(lambda db: db.execute(query, (game.id, number)).fetchone())
        [entry] = await self.entries(game, [found])
        return entry

    async def _page(self, game: LoadedGame, top: int) -> Sequence[int]:
        """The numbers from `top` down that may be in use."""
        if game.meta.entries < WIDE_STRIDE:
            return range(top, max(top - PAGE, 0), -1)
        query = "SELECT number FROM entries WHERE game = ? AND number <= ? ORDER BY number DESC LIMIT ?"
        return await self._db.run(lambda db: [n for (n,) in db.execute(query, (game.id, top, PAGE))])

    async def backwards(self, game: LoadedGame) -> AsyncIterator[tuple[Entry, bool]]:
        """Newest first, each with whether it stands: every note does, and each commit that leads to the head.

        A commit comes as the corrections that stand have revised it.
        """
        await leave_loop()
        ancestor, revisions = game.meta.head, dict[int, Revision]()
        top = game.meta.entries
        while page := await self._page(game, top):
            top = page[-1] - 1
            for entry in await self.entries(game, page):
                if entry.number != ancestor:
                    yield entry, entry.input is None
                    continue
                ancestor, revision = entry.parent, revisions.pop(entry.number, None)
                for each in entry.revisions:
                    revisions.setdefault(each.number, each)
                if revision and not revision.dropped:
                    entry.events, entry.rolls, entry.draws = revision.events, revision.rolls, revision.draws
                    entry.stopped, entry.ends_turn = revision.stopped, revision.ends_turn
                elif revision and entry.say:  # The move is gone, but what its player said was said.
                    entry.input, entry.events, entry.rolls, entry.ends_turn = None, [], [], False
                yield entry, not (revision and revision.dropped and entry.input)

    async def post_holding(self, game: LoadedGame, number: int) -> list[int]:
        """The entries that share a post with this one."""
        for held in (game.meta.held, *(room.held for room in game.meta.rooms.values())):
            if number in held:
                return held
        query = (
            "SELECT value FROM json_each((SELECT entries FROM posts WHERE game = :game AND last_entry >= :number "
            "AND :number IN (SELECT value FROM json_each(entries)) LIMIT 1))"
        )
        rows = await self._db.run(
            lambda db: db.execute(query, {"game": game.id, "number": number}).fetchall()
        )
        return [value for (value,) in rows]
