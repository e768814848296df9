"""Whose a game's words and pack are, so that a copy in another game is erased with them too."""

from collections.abc import Iterable

from bot.store.file.database import Database
from bot.store.records import PersonId
from rules.engine import UserText


async def authors_of(db: Database, game_id: int, texts: Iterable[UserText]) -> dict[int, PersonId]:
    """By the text's id. One that is erased has none."""
    query = (
        "SELECT id, person FROM words "
        "WHERE game = ? AND id IN (SELECT value FROM json_each(?)) AND typeof(text) = 'text'"
    )
    ids = str([text.id for text in texts if text.id])
    return dict(await db.run(lambda db: db.execute(query, (game_id, ids)).fetchall()))


async def senders_of(db: Database, game_id: int, digest: str) -> dict[PersonId, bool]:
    """Each with whether they have asked to be forgotten."""
    query = "SELECT person, account IS NULL FROM packs JOIN people ON id = person WHERE game = ? AND hash = ?"
    rows = await db.run(lambda db: db.execute(query, (game_id, digest)).fetchall())
    return {person: bool(is_forgotten) for person, is_forgotten in rows}
