"""What has been read of a forum's thread, so that each post counts once."""

import sqlite3

import msgspec
from msgspec import field

from bot.protocol import Address
from bot.store.file.database import Database
from bot.store.records import PersonId
from rules.engine import Saved


class Position(Saved, omit_defaults=True):
    """The last post that counted, and where it stood."""

    post: int = 0
    place: int = 0
    page: int = 0
    page_was_full: bool = False
    known_until: float = 0  # No post from before this time is still unread.


class Progress(Saved, omit_defaults=True):
    threads: list[str] = field(default_factory=list)  # Each is a dialect and a number.
    thread: int = 0  # Which of them is being played.
    position: Position = field(default_factory=Position)
    authors: dict[str, PersonId] = field(default_factory=dict)  # By their number on the forum.
    asked: list[str] = field(default_factory=list)  # The open questions that have gone out.
    updates: int = 0


class ForumLedger:
    def __init__(self, db: Database, address: Address) -> None:
        self._db = db
        self._address = address

    async def load(self) -> tuple[Progress, str]:
        """With what the last run saved and did not get to print, if anything."""
        query = "SELECT progress, unprinted FROM forum_threads WHERE address = ?"
        row = await self._db.run(lambda db: db.execute(query, (self._address,)).fetchone())
        return (msgspec.json.decode(row[0], type=Progress), row[1]) if row else (Progress(), "")

    async def counted(self, thread: int) -> dict[str, str]:
        """The fingerprint of each post, by its id."""
        query = "SELECT post, fingerprint FROM forum_posts WHERE address = ? AND thread = ?"
        return await self._db.run(lambda db: dict(db.execute(query, (self._address, thread))))

    async def save(self, progress: Progress, counted: dict[str, str], unprinted: str) -> None:
        rows = [(self._address, progress.thread, *each) for each in counted.items()]
        row = self._address, msgspec.json.encode(progress).decode(), unprinted

        def write(db: sqlite3.Connection) -> None:
            db.executemany("INSERT OR REPLACE INTO forum_posts VALUES (?, ?, ?, ?)", rows)
            db.execute("INSERT OR REPLACE INTO forum_threads VALUES (?, ?, ?)", row)

        await self._db.write(write)

    async def start_again(self, thread: int) -> None:
        query = "DELETE FROM forum_posts WHERE address = ? AND thread = ?"
        await self._db.write(lambda db: db.execute(query, (self._address, thread)))

    async def note_printed(self) -> None:
        query = "UPDATE forum_threads SET unprinted = '' WHERE address = ?"
        await self._db.write(lambda db: db.execute(query, (self._address,)))

    async def accounts(self, people: list[PersonId]) -> dict[PersonId, tuple[Address, str]]:
        """The account and name of each who has not been forgotten."""
        query = (
            "SELECT id, account, name FROM people "
            "WHERE account IS NOT NULL AND id IN (SELECT value FROM json_each(?))"
        )
        rows = await self._db.run(lambda db: db.execute(query, (str(people),)).fetchall())
        return {number: (account, name) for number, account, name in rows}
