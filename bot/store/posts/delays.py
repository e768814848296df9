"""The time for which each game's posts were held up, kept until its players have it back."""

import sqlite3
from dataclasses import dataclass

from bot.protocol import Address
from bot.store.file.database import Database

LONGEST_PROMPT_DELIVERY = 5.0


@dataclass(frozen=True)
class Delay:
    """On the game clock."""

    game_id: int
    since: float
    until: float


def write_delay(db: sqlite3.Connection, delay: Delay) -> None:
    """Posts that waited side by side make one delay, and no second counts twice."""
    db.execute(
        "INSERT INTO delays VALUES (:game_id, :since, :until) ON CONFLICT (game) DO UPDATE SET "
        "since = CASE WHEN since < until THEN since ELSE max(until, :since) END, until = max(until, :until)",
        vars(delay),
    )


class Delays:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def owed(self, game_id: int | None = None) -> list[Delay]:
        query = "SELECT game, since, until FROM delays WHERE since < until"
        query, values = (query, ()) if game_id is None else (f"{query} AND game = ?", (game_id,))
        return [Delay(*row) for row in await self._db.run(lambda db: db.execute(query, values).fetchall())]

    async def settle(self, delay: Delay) -> None:
        query = "UPDATE delays SET since = ? WHERE game = ?"
        await self._db.write(lambda db: db.execute(query, (delay.until, delay.game_id)))

    async def held_up(self) -> set[Address]:
        """The main addresses of games with a post that is not out yet, or time that is not back yet.

        A reminder by direct message counts. A copy of private lines, which are in `/turn` too, does not.
        """
        query = (
            "SELECT address FROM posts CROSS JOIN addresses ON addresses.game = posts.game AND role = 'main' "
            "WHERE due AND NOT sent AND (lane = address OR NOT last_entry) "
            "UNION SELECT address FROM delays CROSS JOIN addresses USING (game) "
            "WHERE role = 'main' AND since < until"
        )
        return await self._db.run(lambda db: {address for (address,) in db.execute(query)})
