"""Cells and sets of cells, as people type them and as a map stores them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from rules.games.open_table.state.maps import BattleMap, Token
from rules.kit import Refusal, quote, typed
from rules.kit.grid import Grid

FEET = 5
LONGEST_SIDE = 40
MOST_NAMED = 3 * LONGEST_SIDE**2
COLUMNS = Grid(LONGEST_SIDE, 1).columns

Cell = tuple[int, int]
Cells = frozenset[Cell]

_CELL = r"[A-Z]{1,2} ?[0-9]{1,3}"
_RADIUS = r"(?:FT\.?|FEET|FOOT|')(?: (?:RADIUS|CIRCLE|BURST|SPHERE))?"
_ONE = re.compile(r"([A-Z]{1,2})[ -]?([0-9]{1,3})")
_PART = re.compile(
    rf"(?P<first>{_CELL})(?: ?(?:[-–—:]|\.\.+|TO) ?(?P<last>{_CELL})| (?P<radius>[0-9]{{1,3}}) ?{_RADIUS})?"
    r"(?:$|(?:[ ,;&+]|AND\b)+)"
)
_WHOLE_MAP = ("ALL", "EVERYTHING", "MAP")


@dataclass(frozen=True, slots=True)
class Block:
    """A rectangle of cells, with its edges."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def square(cls, corner: Cell, size: int = 1) -> "Block":
        return cls(*corner, corner[0] + size - 1, corner[1] + size - 1)

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Block":
        xs, ys = zip(*cells, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def cells(self) -> list[Cell]:
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]

    def __contains__(self, cell: Cell) -> bool:
        return self.left <= cell[0] <= self.right and self.top <= cell[1] <= self.bottom

    def nearest(self, cell: Cell) -> Cell:
        return min(max(cell[0], self.left), self.right), min(max(cell[1], self.top), self.bottom)

    def gap(self, other: "Block") -> tuple[int, int]:
        """The columns and rows between their nearest cells: 1 if they touch, and 0 if they overlap."""
        return (
            max(other.left - self.right, self.left - other.right, 0),
            max(other.top - self.bottom, self.top - other.bottom, 0),
        )

    def __str__(self) -> str:
        first, last = name((self.left, self.top)), name((self.right, self.bottom))
        return first if first == last else f"{first}-{last}"


def whole(board: BattleMap) -> Block:
    return Block(0, 0, board.width - 1, board.height - 1)


def within(board: BattleMap, block: Block, margin: int) -> Block:
    """The block and this many cells round it, as far as the map goes."""
    return Block(
        max(block.left - margin, 0),
        max(block.top - margin, 0),
        min(block.right + margin, board.width - 1),
        min(block.bottom + margin, board.height - 1),
    )


def space(token: Token) -> Block:
    return Block.square(at(token.cell), token.size)


def name(cell: Cell) -> str:
    return f"{COLUMNS[cell[0]]}{cell[1] + 1}"


@lru_cache(maxsize=2048)
def at(stored: str) -> Cell:
    if not (cell := _cell(stored)):
        raise ValueError(stored)
    return cell


def _cell(words: str) -> Cell | None:
    if not (found := _ONE.fullmatch(words)):
        return None
    return COLUMNS.index(found[1]) if found[1] in COLUMNS else LONGEST_SIDE, int(found[2]) - 1


def _tidy(words: str) -> str:
    return " ".join(typed.normalise(words).upper().split())


def looks_like_one(words: str) -> bool:
    return _cell(_tidy(words)) is not None


def starts_with_one(words: str) -> bool:
    return _PART.match(_tidy(words)) is not None


def read_one(board: BattleMap, words: str) -> Cell:
    if not (cell := _cell(_tidy(words))):
        raise Refusal(f"{quote(words)} is not a cell. Give its column and row, such as B2.")
    if cell not in whole(board):
        raise Refusal(f"{quote(words)} is off the map, which runs {whole(board)}.")
    return cell


def read_parts(board: BattleMap, words: str) -> list[list[Cell]]:
    """The cells of each part of a list such as `d4, B2-F6, H8 10ft`. The last is a circle of that radius."""
    line = _tidy(words).strip(" ,.")
    if line in _WHOLE_MAP:
        return [whole(board).cells]
    parts, start = list[list[Cell]](), 0
    while start < len(line) or not parts:
        if not (found := _PART.match(line, start)):
            raise Refusal(
                f"{quote(line[start:] or words)} names no cells. Write them as B2, a block as B2-F6, "
                "a circle as D4 10ft, or all. Put commas between several."
            )
        first, start = read_one(board, found["first"]), found.end()
        if sum(map(len, parts)) > MOST_NAMED:
            raise Refusal("That names the same cells many times over. Give each range once.")
        if found["radius"]:
            parts.append(circle(board, first, int(found["radius"])))
        else:
            parts.append(Block.around([first, read_one(board, found["last"] or found["first"])]).cells)
    return parts


def read(board: BattleMap, words: str) -> Cells:
    return frozenset(cell for part in read_parts(board, words) for cell in part)


def circle(board: BattleMap, centre: Cell, feet: int) -> list[Cell]:
    """Those whose middles are within this far of the centre's. At 5 ft it takes all eight neighbours."""
    (x, y), most = centre, max((feet / FEET) ** 2, 2 if feet >= FEET else 0)
    near = within(board, Block.square(centre), feet // FEET).cells
    return [cell for cell in near if (cell[0] - x) ** 2 + (cell[1] - y) ** 2 <= most]


def blocks(cells: Iterable[Cell]) -> list[Block]:
    """Rectangles that cover just these cells. They depend on the set alone, never on how it was typed."""
    left, found = set(cells), []
    for x, y in sorted(left, key=lambda cell: cell[::-1]):
        if (x, y) in left:
            right, bottom = x, y
            while (right + 1, y) in left:
                right += 1
            while all((across, bottom + 1) in left for across in range(x, right + 1)):
                bottom += 1
            found.append(Block(x, y, right, bottom))
            left.difference_update(found[-1].cells)
    return found


def pack(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, blocks(cells)))


@lru_cache(maxsize=64)
def unpack(stored: str) -> Cells:
    corners = (map(at, part.split("-")) for part in stored.split())
    return frozenset(cell for each in corners for cell in Block.around(each).cells)


@lru_cache(maxsize=512)
def without(stored: str, others: str) -> str:
    return pack(unpack(stored) - unpack(others)) if stored and others else stored


def spelt(cells: Collection[Cell], most: int = 4) -> str:
    """For people to read."""
    found = blocks(cells)
    return ", ".join(map(str, found)) if len(found) <= most else f"parts of {Block.around(cells)}"
