"""Parts of a game's picture: tokens, a legend, a lettered grid and alt text. Sizes are in pixels."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.engine import Box, Disc, Face, Icon, Label, Polygon, Shape
from rules.kit.grid import Grid

__all__ = ["GridLayout", "LegendEntry", "Symbol", "alt_text", "legend", "pawn", "token", "trail"]

LONGEST_ALT = 1024
Symbol = Callable[[float, float], Iterable[Shape]]  # Draws something round this centre.


def token(
    x: float,
    y: float,
    mark: str,
    *,
    radius: float,
    size: int,
    fill: str | None,
    ink: str,
    outline: str | None = None,
    stroke: int = 2,
    bold: bool = True,
    fit: float | None = None,
) -> list[Shape]:
    """A disc with a letter or two on it, in type of this `size` and `ink`."""
    return [Disc(x, y, radius, fill, outline, stroke), Label(x, y, mark, size, ink, "centre", bold, fit)]


def pawn(x: float, y: float, face: Face, radius: float, *, rim: str = "#ffffff") -> list[Shape]:
    """A character's portrait as a round token, with a shadow."""
    return [
        Disc(x, y + radius * 0.12, radius * 1.06, "#00000066"),
        Disc(x, y, radius, face.colour, rim, max(round(radius / 10), 2)),
        Icon(x, y, face.icon, round(radius * 1.8)),
    ]


def trail(
    points: Sequence[tuple[float, float]], colour: str, *, width: float = 10, short: float = 0
) -> list[Shape]:
    """Marks a move: dots along the points, and an arrowhead that stops `short` of the last."""
    steps = [(a, b, length) for a, b in pairwise(points) if (length := math.dist(a, b))]
    end = sum(length for _, _, length in steps) - short

    def at(distance: float, aside: float = 0) -> tuple[float, float]:
        for index, ((x, y), (to_x, to_y), length) in enumerate(steps, 1):
            if distance <= length or index == len(steps):
                along_x, along_y = (to_x - x) / length, (to_y - y) / length
                break
            distance -= length
        return x + along_x * distance - along_y * aside, y + along_y * distance + along_x * aside

    if end <= 0:
        return []
    base, rim = end - 2.2 * width, "#000000aa"
    dots = [Disc(*at(n * 1.8 * width), width / 2, colour, rim, 1) for n in range(round(base / (1.8 * width)))]
    return [*dots, Polygon((at(end), at(base, 1.3 * width), at(base, -1.3 * width)), colour, rim, 1)]


@dataclass(frozen=True)
class LegendEntry:
    """One symbol of a `legend`, and its name."""

    symbol: Symbol
    name: str
    symbol_width: float  # With the space on both sides of it.
    name_width: float  # A longer name is shrunk to fit.


def legend(
    entries: Iterable[LegendEntry],
    *,
    left: float,
    right: float,
    y: float,
    row_height: float,
    size: int,
    ink: str,
    gap: float = 0,
) -> list[Shape]:
    """Entries from left to right, `gap` apart, in as many rows as they need. `y` is the first row's middle."""
    shapes: list[Shape] = []
    x = left
    for entry in entries:
        width = entry.symbol_width + entry.name_width
        if x > left and x + width > right:
            x, y = left, y + row_height
        shapes += entry.symbol(x + entry.symbol_width / 2, y)
        shapes.append(Label(x + entry.symbol_width, y, entry.name, size, ink, fit=entry.name_width))
        x += width + gap
    return shapes


@dataclass(frozen=True)
class GridLayout:
    """Where a grid's cells fall in a picture. Its letters go above `top`, and its numbers before `left`."""

    grid: Grid
    left: int
    top: int
    cell_size: int

    @property
    def right(self) -> int:
        """Where the last column ends."""
        return self.left + self.grid.width * self.cell_size

    @property
    def bottom(self) -> int:
        """Where the last row ends."""
        return self.top + self.grid.height * self.cell_size

    def corner(self, cell: str) -> tuple[int, int]:
        """The top left one."""
        x, y = self.grid.xy(cell)
        return self.left + x * self.cell_size, self.top + y * self.cell_size

    def centre(self, cell: str) -> tuple[float, float]:
        """The middle of a cell."""
        x, y = self.corner(cell)
        return x + self.cell_size / 2, y + self.cell_size / 2

    def tile(self, cell: str, fill: str | None, outline: str | None = None, *, inset: int = 0) -> Box:
        """A box over a cell."""
        (x, y), side = self.corner(cell), self.cell_size - 2 * inset
        return Box(x + inset, y + inset, side, side, fill, outline, 1)

    def labels(self, size: int, ink: str) -> Iterator[Label]:
        """The columns' letters and the rows' numbers."""
        above, before = self.top - round(0.7 * size), self.left - round(0.2 * size)
        for x, letters in enumerate(self.grid.columns):
            yield Label(self.left + (x + 0.5) * self.cell_size, above, letters, size, ink, "centre", True)
        for y in range(self.grid.height):
            yield Label(before, self.top + (y + 0.5) * self.cell_size, str(y + 1), size, ink, "right", True)


def alt_text(sentences: Iterable[str], *, if_cut: str = "") -> str:
    """The sentences, as far as they fit, so put the most pressing first.

    Too long a text ends in "…". With `if_cut`, it ends at a whole sentence, and that one follows.
    """
    kept = list(sentences)
    if len(" ".join(kept)) > LONGEST_ALT and if_cut:
        while len(kept) > 1 and len(" ".join([*kept, if_cut])) > LONGEST_ALT:
            kept.pop()
        kept.append(if_cut)
    whole = " ".join(kept)
    return whole if len(whole) <= LONGEST_ALT else whole[: LONGEST_ALT - 1] + "…"
