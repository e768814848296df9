"""The open database, with its parts wired together."""

import sqlite3
from pathlib import Path
from typing import Any, Self

from bot.store.accounts.people import People
from bot.store.file.database import Database
from bot.store.games import Games
from bot.store.log import Log
from bot.store.posts.outbox import Outbox
from bot.store.posts.threads import Threads
from bot.workers import on_loop


class Store:
    def __init__(self, db: Database, meta: dict[str, Any], last_person: int, last_game: int) -> None:
        self.db = db
        self.meta = meta
        self.people = People(db, last_person)
        self.games = Games(db, self.people, last_game)
        self.log = Log(db)
        self.outbox = Outbox(db, self.people)
        self.threads = Threads(db)

    @classmethod
    async def open(cls, path: Path) -> Self:
        def read(db: sqlite3.Connection) -> tuple[dict[str, Any], int, int]:
            [(person,)] = db.execute("SELECT coalesce(max(id), 0) FROM people")
            [(game,)] = db.execute("SELECT coalesce(max(id), 0) FROM games")
            return dict(db.execute("SELECT name, value FROM meta")), person, game

        db = Database(path)
        await db.open()
        try:
            return cls(db, *await db.run(read))
        except BaseException:
            await db.close()
            raise

    @on_loop
    async def set_meta(self, **values: str | float) -> None:
        await self.db.write(
            lambda db: db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", values.items())
        )
        self.meta |= values

    async def close(self) -> None:
        await self.db.close()
