"""The places that are bound to a game."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import msgspec

from bot.protocol import Address
from rules.engine import SeatId

Role = Literal["main", "side"]


@dataclass(frozen=True)
class Binding:
    """A game has one main address, for its moves and posts. Look-ups work at a side address too.

    One with an audience answers those seats alone, and gets a copy of each private line that they share.
    """

    address: Address
    role: Role
    audience: tuple[SeatId, ...] | None = None

    def admits(self, seat: SeatId | None) -> bool:
        return self.audience is None or seat in self.audience

    def shares(self, readers: Iterable[SeatId]) -> bool:
        return bool(self.audience) and set(self.audience or ()) <= set(readers)


def fetch_game_at(db: sqlite3.Connection, address: Address, role: Role) -> int | None:
    query = "SELECT max(game) FROM addresses WHERE address = ? AND role = ?"
    game_id: int | None = db.execute(query, (address, role)).fetchone()[0]
    return game_id


def fetch_bindings(db: sqlite3.Connection, game_id: int) -> list[Binding]:
    """The main one comes first."""
    rows = db.execute(
        "SELECT address, role, audience FROM addresses WHERE game = ? ORDER BY role", (game_id,)
    )
    return [
        Binding(address, role, tuple(msgspec.json.decode(audience)) if audience else None)
        for address, role, audience in rows
    ]


def write_binding(db: sqlite3.Connection, game_id: int, binding: Binding) -> None:
    """A side address serves one game. A main one keeps its earlier games, for their exports."""
    if binding.role == "side":
        db.execute("DELETE FROM addresses WHERE address = ? AND role = 'side'", (binding.address,))
    audience = None if binding.audience is None else msgspec.json.encode(binding.audience).decode()
    db.execute(
        "INSERT INTO addresses VALUES (?, ?, ?, ?)", (binding.address, binding.role, game_id, audience)
    )
