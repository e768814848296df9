"""A game as last saved, and how it is read."""

import sqlite3
from dataclasses import dataclass

import msgspec

from bot.store.accounts.people import PersonRow, fetch_members
from bot.store.addresses import Binding, fetch_bindings
from bot.store.blobs import snapshots
from bot.store.blobs.snapshots import Chain, Snapshot
from bot.store.blobs.texts import Texts, TextStore, payload
from bot.store.loaded_game import LoadedGame
from bot.store.records import GameMeta, Person, PersonId
from rules.engine.model.position import AnyPosition

LARGE_BYTES = 24_000  # Twice the largest state of a board game.


@dataclass
class Head:
    """Commands decode their own copy, so a failed one leaves no trace."""

    id: int
    server: str
    bindings: list[Binding]
    meta: bytes
    snapshot: Snapshot
    texts: Texts
    last_text: int
    people: dict[PersonId, Person]
    spare: list[AnyPosition]  # At most one, left from the last move's type check, for the first taker.

    @property
    def is_large(self) -> bool:
        return len(self.snapshot.state) + len(self.meta) > LARGE_BYTES

    def load(self) -> LoadedGame:
        """All but its content, which may take another trip."""
        texts = TextStore(dict(self.texts), self.last_text)
        game = LoadedGame(self.id, self.server, texts.decode(self.meta, GameMeta), texts, dict(self.people))
        game.bindings = self.bindings
        try:
            spare = self.spare.pop()  # In one step, as two workers may be loading it.
        except IndexError:
            spare = None
        game.open_at(self.snapshot, spare)
        return game


@dataclass
class StoredHead:
    """As read in one trip. Unpacking it, and fetching its texts, may take long."""

    id: int
    server: str
    bindings: list[Binding]
    meta: bytes
    chain: Chain
    last_text: int
    members: list[PersonRow]

    def unpacked(self, snapshot: Snapshot, texts: Texts) -> Head:
        return Head(self.id, self.server, self.bindings, self.meta, snapshot, texts, self.last_text, {}, [])


class _HeadNumber(msgspec.Struct):
    head: int = 0


def fetch_head(db: sqlite3.Connection, game_id: int) -> StoredHead | None:
    row = db.execute("SELECT server, desk FROM games WHERE id = ?", (game_id,)).fetchone()
    if not row:
        return None
    server, meta = row
    chain = snapshots.fetch(db, game_id, msgspec.json.decode(payload(meta), type=_HeadNumber).head)
    [(last_text,)] = db.execute("SELECT coalesce(max(id), 0) FROM words WHERE game = ?", (game_id,))
    return StoredHead(
        game_id, server, fetch_bindings(db, game_id), meta, chain, last_text, fetch_members(db, game_id)
    )
