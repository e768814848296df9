"""Finds who sent each pack that was stored before its sender was recorded."""

import json
import sqlite3
import zlib
from typing import Any


def record_senders(db: sqlite3.Connection) -> None:
    if not db.execute("SELECT 1 FROM files WHERE person = 0").fetchone():
        return
    before = b""
    for game, packed in db.execute("SELECT game, body FROM entries ORDER BY game, number"):
        try:
            body = zlib.decompress(packed)
        except zlib.error:
            continue  # One damaged game must not keep the others from opening.
        # The commit names no person if the GM had a seat, or the wrong one of two GMs. Its announcement does.
        if b'"input":"UsePack"' in body and b"loads the table's own content" in before:
            digest = _entry(body)["input"]["pack"].rpartition(":")[2]
            db.execute(
                "INSERT OR IGNORE INTO packs VALUES (?, ?, ?)", (_entry(before)["person"], game, digest)
            )
        before = body


def _entry(body: bytes) -> Any:
    return json.loads(body.partition(b"\n")[2])
