"""Swaps typed words for ids on the way into a blob, and back on the way out.

A blob is a line of the word ids that it uses, then JSON.
"""

import sqlite3
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec

from rules.engine import UserText, codec

T = TypeVar("T")


def ids_in(blob: bytes) -> list[int]:
    return list(map(int, blob[: blob.index(b"\n")].split()))


def payload(blob: bytes) -> bytes:
    return blob[blob.index(b"\n") + 1 :]


def fetch_words(db: sqlite3.Connection, game: int, blobs: Iterable[bytes]) -> dict[int, str]:
    wanted = [word for blob in blobs for word in ids_in(blob)]
    if not wanted:
        return {}
    query = "SELECT id, text FROM words WHERE game = ? AND id IN (SELECT value FROM json_each(?))"
    return dict(db.execute(query, (game, str(wanted))))


class TextStore:
    def __init__(self, texts: dict[int, str], last_id: int = 0) -> None:
        self.texts = texts
        self.last_id = last_id
        self.new: dict[tuple[int, str], int] = {}

    def encode(self, value: Any, author: int) -> bytes:
        """Words that have no id yet become `author`'s."""
        used: dict[int, None] = {}

        def store(words: Any) -> int | str:
            plain = codec.inline_words(words)
            if words.id == 0:
                return plain
            number: int = words.id or self._add(author, plain)
            used[number] = None
            return number

        data = msgspec.json.encode(value, enc_hook=store)
        return " ".join(map(str, used)).encode() + b"\n" + data

    def decode(self, blob: bytes, kind: type[T]) -> T:
        return msgspec.json.decode(payload(blob), type=kind, dec_hook=self.recall)

    def recall(self, kind: type, value: Any) -> UserText:
        if not isinstance(value, int):
            return codec.read_inline_words(kind, value)
        words = UserText(self.texts[value])
        words.id = value
        return words

    def _add(self, author: int, plain: str) -> int:
        if (author, plain) not in self.new:
            self.last_id += 1
            self.new[author, plain] = self.last_id
            self.texts[self.last_id] = plain
        return self.new[author, plain]
