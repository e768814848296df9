"""Swaps typed text for ids on the way into a blob, and back on the way out.

A blob is a line of the ids that it uses, then JSON.
"""

import sqlite3
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any, TypeVar

import msgspec

from bot.store.file.database import Database
from bot.workers import leave_loop
from rules.engine import UserText, codec

T = TypeVar("T")
Texts = dict[int, UserText]

TEXTS_PER_TRIP = 4000
# Our own words stand in a blob as they are, and a table of monsters has thousands. Nobody typed them.
_own_text = lru_cache(maxsize=8192)(partial(codec.read_inline_text, UserText))


def _header(blob: bytes) -> bytes:
    return blob[: blob.index(b"\n")]


def payload(blob: bytes) -> bytes:
    return blob[blob.index(b"\n") + 1 :]


def is_erased(text: UserText) -> bool:
    return text == f"[erased {text.id}]"


def _stored_text(number: int, plain: str) -> UserText:
    text = UserText(plain)
    text.id = number
    return text


def _ids_in(blobs: Iterable[bytes]) -> list[bytes]:
    return b" ".join(map(_header, blobs)).split()


def _fetch(db: sqlite3.Connection, game_id: int, ids: list[bytes]) -> list[tuple[int, str]]:
    shown = "CASE typeof(text) WHEN 'blob' THEN '[erased ' || id || ']' ELSE text END"
    query = (
        f"SELECT json_group_array(json_array(id, {shown})) "
        "FROM words WHERE game = ? AND id IN (SELECT value FROM json_each(?))"
    )
    if not ids:
        return []
    [found] = db.execute(query, (game_id, f"[{b','.join(ids).decode()}]")).fetchone()
    return msgspec.json.decode(found, type=list[tuple[int, str]])


def fetch_texts(db: sqlite3.Connection, game_id: int, blobs: Iterable[bytes]) -> Texts:
    return {number: _stored_text(number, plain) for number, plain in _fetch(db, game_id, _ids_in(blobs))}


async def read_texts(db: Database, game_id: int, blobs: Iterable[bytes]) -> Texts:
    """In pages, so that other games reach the database between them."""
    ids, texts = _ids_in(blobs), Texts()
    if len(ids) > TEXTS_PER_TRIP:
        await leave_loop(long=True)
    for start in range(0, len(ids), TEXTS_PER_TRIP):
        rows = await db.run(partial(_fetch, game_id=game_id, ids=ids[start : start + TEXTS_PER_TRIP]))
        texts |= {number: _stored_text(number, plain) for number, plain in rows}
    return texts


class TextStore:
    """Each text is one object, shared by every copy of the game. Making them anew was most of a move's time."""

    def __init__(self, known: Texts, last_id: int = 0) -> None:
        self.known = known
        self.last_id = last_id
        self.new: dict[tuple[int, str], int] = {}
        self._added: dict[int, tuple[UserText, int]] = {}  # By identity, so that it stays its first author's.

    def encode(self, value: Any, author: int) -> bytes:
        """Text that has no id yet becomes `author`'s."""
        used: dict[int, None] = {}

        def store(text: Any) -> int | str:
            number: int | None = text.id if type(text) is UserText else 0
            if not number:
                if number == 0:
                    return codec.inline_text(text)
                number = self._add(author, text)
            used[number] = None
            return number

        data = msgspec.json.encode(value, enc_hook=store)
        return msgspec.json.encode(list(used))[1:-1].replace(b",", b" ") + b"\n" + data

    def decode(self, blob: bytes, kind: type[T]) -> T:
        return msgspec.json.decode(payload(blob), type=kind, dec_hook=self.recall)

    def recall(self, kind: type, value: Any) -> UserText:
        return self.known[value] if type(value) is int else _own_text(value)

    def worth_keeping(self, *blobs: bytes) -> Texts:
        """All that the blobs use. The rest goes only once it is the larger part, since sorting it out is slow."""
        header = b" ".join(map(_header, blobs))
        if len(self.known) <= 2 * header.count(b" "):
            return dict(self.known)
        return {number: self.known[number] for number in map(int, header.split())}

    def drop_new_unless_in(self, *blobs: bytes) -> None:
        """After work whose other blobs are not stored."""
        used = set(map(int, _ids_in(blobs)))
        self.new = {key: number for key, number in self.new.items() if number in used}
        self._added = {key: added for key, added in self._added.items() if added[1] in used}

    def _add(self, author: int, text: UserText) -> int:
        if id(text) in self._added:
            return self._added[id(text)][1]
        plain = str(text)
        if (author, plain) not in self.new:
            self.last_id += 1
            self.new[author, plain] = self.last_id
            self.known[self.last_id] = _stored_text(self.last_id, plain)
        self._added[id(text)] = text, self.new[author, plain]
        return self.new[author, plain]
