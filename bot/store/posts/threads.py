"""The thread that each room has, as far as its delivery has got."""

from dataclasses import dataclass, field
from typing import Literal

import msgspec

from bot.protocol import Address
from bot.store.file.database import Database
from bot.store.records import PersonId


@dataclass
class Thread:
    game_id: int
    room: str
    state: Literal["", "asked", "open", "closed", "none"] = ""
    address: Address = ""
    name: int = 0  # The id of a typed name, so that it can be erased.
    people: list[PersonId] = field(default_factory=list)

    @property
    def usable(self) -> Address:
        """One that was given up keeps its address, to be renamed and archived."""
        return "" if self.state == "none" else self.address


class Threads:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def _read(self, where: str, *values: object) -> list[Thread]:
        query = f"SELECT game, room, state, address, name, people FROM threads WHERE {where}"
        rows = await self._db.run(lambda db: db.execute(query, values).fetchall())
        return [Thread(*row[:5], people=msgspec.json.decode(row[5])) for row in rows]  # type: ignore[misc]

    async def of_room(self, game_id: int, room: str) -> Thread:
        return next(iter(await self._read("game = ? AND room = ?", game_id, room)), Thread(game_id, room))

    async def at(self, address: Address) -> Thread | None:
        return next(iter(await self._read("address = ?", address)), None)

    async def open_in(self, game_id: int) -> list[Thread]:
        return await self._read("game = ? AND state = 'open'", game_id)

    async def with_erased_names(self, game_id: int) -> list[Thread]:
        erased = "SELECT 1 FROM words WHERE words.game = threads.game AND id = name AND typeof(text) = 'blob'"
        return await self._read(f"game = ? AND EXISTS ({erased})", game_id)

    async def save(self, thread: Thread) -> None:
        row = thread.game_id, thread.room, thread.state, thread.address, thread.name, str(thread.people)
        await self._db.write(
            lambda db: db.execute("INSERT OR REPLACE INTO threads VALUES (?, ?, ?, ?, ?, ?)", row)
        )
