"""How far it is, in a straight line or on foot, and whether a wall is in the way."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush

from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.geometry.cells import FEET, Block, Cell, Cells
from rules.games.open_table.state.maps import BattleMap

_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def straight(a: Block, b: Block, *, alternating: bool) -> int:
    """In feet. With `alternating`, as in Pathfinder, every second diagonal counts double."""
    short, long = sorted(a.gap(b))
    return FEET * (long + (short // 2 if alternating else 0))


def is_clear(walls: Cells, start: Cell, end: Cell) -> bool:
    """Whether the line between two cells' middles misses every wall. It may graze one corner, but not two."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    dx, dy = 1 if end[0] > x else -1, 1 if end[1] > y else -1
    lean = across - down
    while walls and (x, y) != end:
        if lean == 0 and (x + dx, y) in walls and (x, y + dy) in walls:
            return False
        sideways, downward = lean >= 0, lean <= 0
        x, y = x + dx * sideways, y + dy * downward
        lean += 2 * (across * downward - down * sideways)
        if (x, y) in walls and (x, y) != end:
            return False
    return True


def in_sight(walls: Cells, a: Block, b: Block) -> bool:
    return any(is_clear(walls, start, end) for start in a.cells for end in b.cells)


@dataclass(frozen=True, slots=True)
class Stop:
    """A cell on a route, with what it took to get there."""

    cell: Cell
    feet: int = 0
    diagonals: int = 0


class Ground:
    """A map as a creature of one size walks it. A creature's cell is its top left one."""

    def __init__(self, board: BattleMap, size: int, *, alternating: bool) -> None:
        self.alternating, self.searched = alternating, 0
        self.bounds = Block(0, 0, board.width - size, board.height - size)
        rough = frozenset[Cell]().union(*(cells.unpack(r.cells) for r in board.regions if r.difficult))
        self.walls, self.rough = _touching(cells.unpack(board.walls), size), _touching(rough, size)

    def route(self, start: Stop, goals: Cells) -> list[Stop]:
        """The cheapest way to the nearest goal, from `start` on. Empty if walls shut them all off."""
        if not self._joins(start.cell, goals):
            return []
        aim = Block.around(goals)
        queue: list[tuple[int, int, int, Cell, int, tuple[Cell, int] | None]]
        queue = [(0, 0, start.feet, start.cell, start.diagonals, None)]
        reached: dict[tuple[Cell, int], tuple[Stop, tuple[Cell, int] | None]] = {}
        while queue:
            _, length, feet, cell, diagonals, before = heappop(queue)
            if (key := (cell, diagonals % 2 * self.alternating)) in reached:
                continue
            reached[key] = Stop(cell, feet, diagonals), before
            self.searched += 1
            if cell in goals:
                stops, back = [reached[key][0]], before
                while back:
                    stop, back = reached[back]
                    stops.append(stop)
                return stops[::-1]
            for near, is_diagonal in self._steps(cell):
                if (near, odd := (diagonals + is_diagonal) % 2 * self.alternating) not in reached:
                    cost = feet + FEET * (1 + (is_diagonal and key[1]) + (near in self.rough))
                    least = cost + self._least(near, odd, aim)
                    # Of equally cheap ways, one with few diagonals that keeps near the straight line looks right.
                    looks = length + 1000 * is_diagonal + _stray(start.cell, near, aim)
                    heappush(queue, (least, looks, cost, near, diagonals + is_diagonal, key))
        return []

    def _least(self, cell: Cell, odd: int, aim: Block) -> int:
        """The feet that are left, were nothing in the way."""
        across = max(aim.left - cell[0], cell[0] - aim.right, 0)
        down = max(aim.top - cell[1], cell[1] - aim.bottom, 0)
        return FEET * (max(across, down) + (min(across, down) + odd) // 2 * self.alternating)

    def _joins(self, start: Cell, goals: Cells) -> bool:
        """Many times quicker than a search for the cheapest way that fails."""
        edge, walls, right, bottom = set(goals), self.walls - {start}, self.bounds.right, self.bounds.bottom
        reached = set(edge)
        while edge and start not in edge:
            near = {(x + dx, y + dy) for x, y in edge for dx, dy in _STEPS[:4]} - reached - walls
            edge = {(x, y) for x, y in near if 0 <= x <= right and 0 <= y <= bottom}
            reached |= edge
        self.searched += len(reached) // 10
        return bool(edge)

    def _steps(self, cell: Cell) -> Iterator[tuple[Cell, bool]]:
        """No diagonal cuts the corner of a wall."""
        (x, y), walls, right, bottom = cell, self.walls, self.bounds.right, self.bounds.bottom
        for dx, dy in _STEPS:
            if 0 <= x + dx <= right and 0 <= y + dy <= bottom and (x + dx, y + dy) not in walls:
                if not (dx and dy):
                    yield (x + dx, y + dy), False
                elif (x + dx, y) not in walls and (x, y + dy) not in walls:
                    yield (x + dx, y + dy), True


def _stray(start: Cell, cell: Cell, aim: Block) -> int:
    """Grows with the cell's distance from the line between the start and the aim."""
    across, down = aim.left + aim.right - 2 * start[0], aim.top + aim.bottom - 2 * start[1]
    return abs((cell[0] - start[0]) * down - (cell[1] - start[1]) * across)


def _touching(marked: Cells, size: int) -> Cells:
    """Where a creature of this size would cover one of these."""
    if size == 1:
        return marked
    return frozenset((x - dx, y - dy) for x, y in marked for dx in range(size) for dy in range(size))
