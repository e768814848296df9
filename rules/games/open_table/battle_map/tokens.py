"""What a token takes from its sheet, and where there is room for one."""

import re
from collections import deque
from collections.abc import Collection, Iterator

from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.geometry.cells import Block, Cell
from rules.games.open_table.rules import turns
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.state import Character, Field, TabletopGame
from rules.games.open_table.state.maps import BattleMap, Token
from rules.kit import SeatId
from rules.kit.grid import SIDES

_SIZES = {"large": 2, "lg": 2, "huge": 3, "gargantuan": 4, "grg": 4}
_SPEED = re.compile(r"(?<![0-9])([0-9]{1,3})(?![0-9]) ?(m\b|squares?|sq\b)?")


def _words(held: Collection[Field], name: str) -> str:
    field = fields.named(list(held), name) or next(iter(fields.alike(list(held), name)), None)
    return str(fields.value_of(field)).casefold()[:200] if field else ""


def size_of(board: BattleMap, sheet: Character, seat: SeatId) -> int:
    words = re.findall("[a-z]+", _words(people.readable(seat, sheet), "Size"))
    return min(_SIZES.get(words[0], 1) if words else 1, board.width, board.height)


def speed_of(sheet: Character, seat: SeatId | None) -> int | None:
    """In feet, if the seat may read it. Of several, such as walking and flying, it is the fastest."""
    feet_each = {"": 1, "m": 10 / 3}
    found = _SPEED.findall(
        re.sub(r"[0-9][.,][0-9]", lambda m: m[0][0], _words(people.readable(seat, sheet), "Speed"))
    )
    speeds = (int(number) * feet_each.get(unit, cells.FEET) for number, unit in found)
    return max((-(-int(feet) // cells.FEET) * cells.FEET for feet in speeds), default=None)


def so_far(g: TabletopGame, token: Token) -> tuple[int, int]:
    """The feet and the diagonals of this turn."""
    return (token.feet, token.diagonals) if token.turn and token.turn == turns.turn_name(g) else (0, 0)


def fitted(board: BattleMap, cell: Cell, size: int) -> Cell:
    """Moved up and left if a creature of this size would hang over the edge."""
    return Block(0, 0, board.width - size, board.height - size).nearest(cell)


def has_room(board: BattleMap, corner: Cell, size: int, taken: Collection[Cell]) -> bool:
    walls, covered = cells.unpack(board.walls), Block.square(corner, size).cells
    return fitted(board, corner, size) == corner and not any(c in walls or c in taken for c in covered)


def outwards(board: BattleMap, start: Cell) -> Iterator[Cell]:
    """Every cell that can be walked to from this one, nearest first."""
    walls, whole, queue, seen = cells.unpack(board.walls), cells.whole(board), deque([start]), {start}
    while queue:
        yield (cell := queue.popleft())
        for dx, dy in SIDES[1:] + SIDES[:1]:
            if (near := (cell[0] + dx, cell[1] + dy)) in whole and near not in seen and near not in walls:
                seen.add(near)
                queue.append(near)


def room_near(board: BattleMap, cell: Cell, size: int, taken: Collection[Cell]) -> Cell:
    """With no room anywhere, it shares the cell."""
    free = (near for near in outwards(board, cell) if has_room(board, near, size, taken))
    return next(free, fitted(board, cell, size))
