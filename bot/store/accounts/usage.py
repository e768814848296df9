"""What each person and server has opened and stored, for quotas."""

import sqlite3

from bot.store.file.database import Database
from bot.store.records import PersonId

Uses = list[tuple[float, int]]  # When, and how much, oldest first.


class Usage:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def open_games(self, person: PersonId, server: str, since: float) -> tuple[Uses, Uses]:
        """Those that the person opened, and those of the server, each with its last change."""
        own = (
            "SELECT active_at, 1 FROM members CROSS JOIN games ON id = game "
            "WHERE person = :person AND opener = :person AND active_at > :since ORDER BY 1"
        )
        here = "SELECT active_at, 1 FROM games WHERE server = :server AND active_at > :since ORDER BY 1"
        return await self._both(own, here, person=person, server=server, since=since)

    async def uploads(self, person: PersonId, server: str, since: float) -> tuple[Uses, Uses]:
        query = "SELECT at, bytes FROM uploads WHERE {0} = :{0} AND at > :since ORDER BY 1"
        own, here = query.format("person"), query.format("server")
        return await self._both(own, here, person=person, server=server, since=since)

    async def _both(self, own: str, here: str, **values: object) -> tuple[Uses, Uses]:
        def read(db: sqlite3.Connection) -> tuple[Uses, Uses]:
            return db.execute(own, values).fetchall(), db.execute(here, values).fetchall()

        return await self._db.run(read)
