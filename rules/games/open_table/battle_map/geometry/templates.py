"""The cells that a cone, line, burst, cube or emanation covers. A cell is in if its middle is."""

import math
from collections.abc import Callable

from rules.games.open_table.action_lines.model import Area
from rules.games.open_table.battle_map.geometry import cells, routes
from rules.games.open_table.battle_map.geometry.cells import FEET, Block, Cell, Cells
from rules.games.open_table.state.maps import BattleMap

_EDGE = 1e-9  # So that rounding never decides a middle that lies on the very edge.


def covered(board: BattleMap, area: Area, user: Block | None, aim: Cell, *, pathfinder: bool) -> Cells:
    """Only a burst or a cube can do without a `user`. Walls stop them all."""
    if area.shape == "burst":
        origins, inside = [aim], cells.circle(board, aim, area.feet)
    elif area.shape == "cube":
        origins, inside = [aim], _cube(board, max(area.feet // FEET, 1), user, aim)
    else:
        assert user
        origins = user.cells if area.shape == "emanation" else [user.nearest(aim)]
        holds = _test(area, user, aim, pathfinder)
        near = cells.within(board, user, (area.feet + area.width) // FEET * 5 // 4)
        inside = [cell for cell in near.cells if cell not in user and holds(cell)]
    walls = cells.unpack(board.walls)
    return frozenset(
        cell
        for cell in inside
        if cell not in walls and any(routes.is_clear(walls, origin, cell) for origin in origins)
    )


def _cube(board: BattleMap, side: int, user: Block | None, aim: Cell) -> list[Cell]:
    """Centred on the aim, but moved out until it is clear of a user who aimed elsewhere."""
    left, top = aim[0] - (side - 1) // 2, aim[1] - (side - 1) // 2
    if user and aim not in user and Block.square((left, top), side).gap(user) == (0, 0):
        across, down = Block.square(aim).gap(user)
        if across >= down:
            left = user.right + 1 if aim[0] > user.right else user.left - side
        else:
            top = user.bottom + 1 if aim[1] > user.bottom else user.top - side
    return cells.within(board, Block.square((left, top), side), 0).cells


def _test(area: Area, user: Block, aim: Cell, pathfinder: bool) -> Callable[[Cell], bool]:
    def is_near(cell: Cell) -> bool:
        return routes.straight(user, Block.square(cell), alternating=pathfinder) <= area.feet

    if area.shape == "emanation":
        return is_near
    x, y = user.nearest(aim)
    length = math.dist((x, y), aim)
    east, south = (aim[0] - x) / length, (aim[1] - y) / length

    def holds(cell: Cell) -> bool:
        along = (cell[0] - x) * east + (cell[1] - y) * south
        aside = (cell[1] - y) * east - (cell[0] - x) * south
        if area.shape == "line":
            half = area.width / FEET / 2
            return along > _EDGE and -half + _EDGE < aside <= half + _EDGE and is_near(cell)
        if pathfinder:  # A quarter circle.
            return abs(aside) < along - _EDGE and is_near(cell)
        return abs(aside) <= along / 2 + _EDGE and along <= area.feet / FEET + _EDGE  # As wide as it is long.

    return holds
