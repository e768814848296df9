"""Takes a person's rows out of the file, in short transactions. Each step is safe to repeat."""

import sqlite3

from bot.protocol import Address
from bot.store.file.database import Database
from bot.store.records import PersonId

WORDS_PER_TRIP = 250

# Zeros of the same length, so that no row moves. The migration that made the table says why.
_BLANK_WORDS = """
UPDATE words SET text = zeroblob(length(CAST(text AS BLOB)))
WHERE rowid IN (SELECT rowid FROM words WHERE person = ? AND typeof(text) = 'text' LIMIT ?)
"""
_DELETE_PICTURE = "DELETE FROM files WHERE rowid = (SELECT rowid FROM files WHERE person = ? LIMIT ?)"


class Erasures:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def unfinished(self) -> list[tuple[PersonId, int]]:
        """Each with whether the person is out of every game already."""
        return await self._db.run(lambda db: db.execute("SELECT person, left_games FROM erasures").fetchall())

    async def mark_left_games(self, person: PersonId) -> None:
        query = "UPDATE erasures SET left_games = 1 WHERE person = ?"
        await self._db.write(lambda db: db.execute(query, (person,)))

    async def mark_finished(self, person: PersonId) -> None:
        await self._db.write(lambda db: db.execute("DELETE FROM erasures WHERE person = ?", (person,)))

    async def addresses_of(self, person: PersonId) -> set[Address]:
        query = "SELECT address FROM members JOIN addresses USING (game) WHERE person = ?"
        return await self._db.run(lambda db: {address for (address,) in db.execute(query, (person,))})

    async def erase_words_and_pictures(self, person: PersonId) -> bool:
        """Says whether it erased any. Behind a reader it may leave some."""
        words = await self._repeat(_BLANK_WORDS, person, WORDS_PER_TRIP)
        return await self._repeat(_DELETE_PICTURE, person, 1) or words

    async def has_words_or_pictures(self, person: PersonId) -> bool:
        query = (
            "SELECT 1 FROM words WHERE person = :id AND typeof(text) = 'text' "
            "UNION ALL SELECT 1 FROM files WHERE person = :id LIMIT 1"
        )
        return await self._db.run(lambda db: bool(db.execute(query, {"id": person}).fetchall()))

    async def packs_of(self, person: PersonId) -> list[tuple[int, str]]:
        query = "SELECT game, hash FROM packs WHERE person = ?"
        return await self._db.run(lambda db: db.execute(query, (person,)).fetchall())

    async def has_other_sender(self, person: PersonId, game_id: int, digest: str) -> bool:
        query = (
            "SELECT 1 FROM packs WHERE hash = ? AND game = ? AND person != ? "
            "AND person NOT IN (SELECT person FROM erasures)"
        )
        return await self._db.run(lambda db: bool(db.execute(query, (digest, game_id, person)).fetchone()))

    async def release_pack(self, person: PersonId, game_id: int, digest: str) -> None:
        """The file goes with the last game and sender that had it."""

        def write(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM packs WHERE (person, game, hash) = (?, ?, ?)", (person, game_id, digest))
            if not db.execute("SELECT 1 FROM packs WHERE hash = ?", (digest,)).fetchone():
                db.execute("DELETE FROM files WHERE hash = ? AND person = 0", (digest,))

        await self._db.erase(write)

    async def _repeat(self, query: str, person: PersonId, rows: int) -> bool:
        found = False
        while await self._db.has_room_to_erase():
            if not await self._db.erase(lambda db: db.execute(query, (person, rows)).rowcount):
                break
            found = True
        return found
