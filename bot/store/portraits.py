"""Keeps portraits' files. Each has a key of its own, not its hash, so that dropping one never takes another."""

import secrets
from collections.abc import Sequence

from bot.store.file.database import Database
from bot.store.loaded_game import LoadedGame
from bot.store.records import PersonId, Portrait


def keep_portrait(game: LoadedGame, data: bytes, sender: PersonId) -> str:
    key = secrets.token_hex(10)
    game.changes.files.append((key, sender, data))
    return key


async def drop_files(db: Database, portraits: Sequence[Portrait]) -> None:
    """Once the game is saved without them. One that a crash leaves behind still goes with its sender."""
    if rows := [(portrait.file, portrait.person) for portrait in portraits]:
        await db.write(lambda db: db.executemany("DELETE FROM files WHERE hash = ? AND person = ?", rows))
