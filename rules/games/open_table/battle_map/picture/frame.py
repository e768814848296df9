"""Which part of a map is shown, and where its cells fall in the picture."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.geometry.cells import COLUMNS, Block, Cell, Cells
from rules.games.open_table.battle_map.picture.cast import Figure
from rules.games.open_table.state.maps import BattleMap
from rules.kit import Box, Label, Line, Shape

WIDTH = 900
EDGE = 40  # For the letters and numbers.
MOST_SHOWN = 24  # Cells a side. Smaller ones cannot be read on a phone.
USUALLY_SHOWN = 20, 15
LARGEST_CELL = 84
ROOM_ROUND_TOKENS = 3
PAPER, INK, FAINT_INK, GOLD = "#1f232b", "#f1ece0", "#aeb6c4", "#ffd23f"


def window(board: BattleMap, figures: Sequence[Figure], viewer: str | None) -> Block:
    """All of a small map. Of a large one, the action: as many tokens as fit, from whoever matters most."""
    if not figures:
        return cells.whole(board)
    first = min(figures, key=lambda each: (each.sheet.id != viewer, not each.is_up)).space
    held = first
    for space in sorted((each.space for each in figures), key=lambda space: max(first.gap(space))):
        wider = Block.around(
            [(b.left, b.top) for b in (held, space)] + [(b.right, b.bottom) for b in (held, space)]
        )
        held = wider if max(wider.width, wider.height) <= MOST_SHOWN else held
    left, right = _span(held.left, held.width, USUALLY_SHOWN[0], board.width)
    top, bottom = _span(held.top, held.height, USUALLY_SHOWN[1], board.height)
    return Block(left, top, right, bottom)


def _span(start: int, length: int, usual: int, whole: int) -> tuple[int, int]:
    shown = whole if whole <= MOST_SHOWN else min(max(length + 2 * ROOM_ROUND_TOKENS, usual), MOST_SHOWN)
    first = min(max(start - (shown - length) // 2, 0), whole - shown)
    return first, first + shown - 1


@dataclass(frozen=True)
class Frame:
    shown: Block

    @property
    def cell(self) -> int:
        return min((WIDTH - EDGE - 16) // max(self.shown.width, self.shown.height), LARGEST_CELL)

    @property
    def left(self) -> int:
        return max((WIDTH - self.cell * self.shown.width) // 2, EDGE + 2)

    @property
    def bottom(self) -> int:
        return EDGE + self.cell * self.shown.height

    def corner(self, cell: Cell) -> tuple[int, int]:
        return self.left + (cell[0] - self.shown.left) * self.cell, EDGE + (
            cell[1] - self.shown.top
        ) * self.cell

    def centre(self, block: Block) -> tuple[float, float]:
        x, y = self.corner((block.left, block.top))
        return x + block.width * self.cell / 2, y + block.height * self.cell / 2

    def crop(self, marked: Iterable[Cell]) -> Cells:
        return frozenset(cell for cell in marked if cell in self.shown)

    def box(self, block: Block, fill: str) -> Box:
        # A box takes in its far edges, so two see-through ones would overlap in a seam.
        x, y = self.corner((block.left, block.top))
        return Box(x, y, block.width * self.cell - 0.5, block.height * self.cell - 0.5, fill)

    def fill(self, marked: Cells, colour: str) -> list[Shape]:
        return [self.box(block, colour) for block in cells.blocks(marked)]

    def outline(self, marked: Cells, colour: str, stroke: int) -> Iterator[Shape]:
        for dx, dy in ((0, -1), (0, 1), (-1, 0), (1, 0)):
            rim = [(x, y) for x, y in marked if (x + dx, y + dy) not in marked]
            for run in cells.blocks(rim):
                start = self.corner((run.left + (dx > 0), run.top + (dy > 0)))
                end = self.corner((run.right + (dx >= 0), run.bottom + (dy >= 0)))
                yield Line((start, end), colour, stroke)

    def letters(self, lit: Sequence[Block]) -> Iterator[Shape]:
        """Those in line with the `lit` blocks stand out. Where they would crowd, every second one is left out."""
        shown, size = self.shown, 26 if self.cell >= 34 else 22
        for x in range(shown.left, shown.right + 1):
            is_lit, is_wide = any(b.left == x for b in lit), len(COLUMNS[x]) > 1
            if self.cell >= 30 or not is_wide or x % 2:
                across = self.centre(Block.square((x, shown.top)))[0]
                ink = GOLD if is_lit else INK
                yield Label(across, EDGE - 19, COLUMNS[x], size - 4 * is_wide, ink, "centre", True)
        for y in range(shown.top, shown.bottom + 1):
            ink = GOLD if any(b.top == y for b in lit) else INK
            down = self.centre(Block.square((shown.left, y)))[1]
            yield Label(self.left - 7, down, str(y + 1), size, ink, "right", True)
