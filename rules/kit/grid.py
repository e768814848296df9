"""A board of square cells, each known by its column's letter and its row's number, such as "H9"."""

from collections.abc import Iterable, Iterator
from string import ascii_uppercase

__all__ = ["SIDES", "Direction", "Grid"]

Direction = tuple[int, int]  # Columns to the right, and rows down.
SIDES: tuple[Direction, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))  # Clockwise from the top.


class Grid:
    """A1 is at the top left, where x and y are 0. Column Z is followed by AA."""

    def __init__(self, width: int, height: int) -> None:
        if width < 1 or height < 1:
            raise ValueError(f"A grid needs at least one column and one row, not {width} by {height}.")
        self.width, self.height = width, height
        self.columns = tuple(map(_letters, range(width)))
        self._cells = {(x, y): f"{self.columns[x]}{y + 1}" for y in range(height) for x in range(width)}
        self._positions = {cell: xy for xy, cell in self._cells.items()}
        self.cells = tuple(self._positions)  # In reading order.

    def __contains__(self, cell: object) -> bool:
        return cell in self._positions

    def xy(self, cell: str) -> tuple[int, int]:
        """A cell's column and row, from 0."""
        return self._positions[cell]

    def cell_at(self, x: int, y: int) -> str | None:
        """None off the board."""
        return self._cells.get((x, y))

    def neighbours(self, cell: str, directions: Iterable[Direction] = SIDES) -> tuple[str, ...]:
        """The next cell in each direction that has one."""
        x, y = self._positions[cell]
        return tuple(near for dx, dy in directions if (near := self._cells.get((x + dx, y + dy))))

    def line(self, cell: str, direction: Direction) -> Iterator[str]:
        """The cells beyond this one, out to the edge."""
        (x, y), (dx, dy) = self._positions[cell], direction
        while (dx or dy) and (ahead := self._cells.get((x := x + dx, y := y + dy))):
            yield ahead


def _letters(column: int) -> str:
    before, last = divmod(column, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
