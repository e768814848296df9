"""Where to stand, and whom an area would catch."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.games.open_table.action_lines.model import Area, SheetAction
from rules.games.open_table.battle_map import measuring, tokens
from rules.games.open_table.battle_map.geometry import cells, routes
from rules.games.open_table.battle_map.geometry.cells import FEET, Block, Cell
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.rules import stages
from rules.games.open_table.state import Character
from rules.games.open_table.views.suggestions import fighters
from rules.games.open_table.views.suggestions.fighters import Fighter
from rules.kit import Order, order

USUAL_SPEED = 30
LONGEST_REACH = 3  # In cells.
# House values: with no map, an area is taken to catch one foe for every so many feet of its size.
_FEET_A_FOE = {"cone": 10, "line": 30, "burst": 5, "cube": 5, "emanation": 5}


@dataclass(frozen=True)
class Walk:
    to: Cell
    feet: int
    target: Character
    arrives: bool  # It ends within reach of the target.

    def order(self, fighter: Fighter) -> Order:
        return order(
            "move", to=cells.name(self.to), who=fighters.who(fighter.g, fighter.seat, [fighter.sheet])
        )


def in_reach(fighter: Fighter, action: SheetAction, targets: Sequence[Character]) -> list[Character]:
    """With no map, everyone is."""
    return [each for each in targets if not measuring.reach_warning(fighter.g, fighter.sheet, each, action)]


def reach_of(action: SheetAction) -> int:
    return min((action.reach or FEET) // FEET, LONGEST_REACH) if lines.is_melee(action) else 1


def walk(fighter: Fighter, reach: int, targets: Sequence[Character], taken: set[Cell]) -> Walk | None:
    """As far as its Speed allows toward the nearest target. `taken` has the cells that others will end on."""
    g, sheet = fighter.g, fighter.sheet
    board = stages.of(g, sheet).battle_map
    if not board or not (token := board.tokens.get(sheet.id)) or not targets:
        return None
    size, walls = token.size, cells.unpack(board.walls)
    occupied = taken | {
        cell for key, t in board.tokens.items() if key != sheet.id for cell in cells.space(t).cells
    }
    in_sight = replace(board, walls=f"{board.walls} {board.fog}".strip())
    ground = routes.Ground(in_sight, size, alternating=measuring.alternates(g))
    goals: dict[Cell, Character] = {}
    for target in targets:
        there = cells.space(board.tokens[target.id])
        first = reach + size - 1
        for cell in Block(
            there.left - first, there.top - first, there.right + reach, there.bottom + reach
        ).cells:
            space = Block.square(cell, size)
            is_free = cell in ground.bounds and cell not in ground.walls and occupied.isdisjoint(space.cells)
            if is_free and cell not in goals and routes.in_sight(walls, space, there):
                goals[cell] = target
    route = ground.route(routes.Stop(cells.at(token.cell)), frozenset(goals))
    speed = tokens.speed_of(sheet, fighter.seat)
    left = (USUAL_SPEED if speed is None else speed) - tokens.so_far(g, token)[0]
    stops = [s for s in route[1:] if s.feet <= left and occupied.isdisjoint(Block.square(s.cell, size).cells)]
    return (
        Walk(stops[-1].cell, stops[-1].feet, goals[route[-1].cell], stops[-1] is route[-1]) if stops else None
    )


def cells_of(fighter: Fighter, step: Walk) -> list[Cell]:
    board = stages.of(fighter.g, fighter.sheet).battle_map
    return Block.square(step.to, board.tokens[fighter.sheet.id].size).cells if board else []


def best_aim(fighter: Fighter, action: SheetAction, area: Area) -> tuple[str, list[Character]]:
    """The cell that catches most foes and no friend, and those foes. With no map there is no cell."""
    g, sheet = fighter.g, fighter.sheet
    board = stages.of(g, sheet).battle_map
    if not board or sheet.id not in board.tokens:
        return "", fighter.foes[: -(-area.feet // _FEET_A_FOE[area.shape])]
    nearest = min((measuring.feet_between(g, sheet, foe) or 0 for foe in fighter.foes), default=None)
    is_thrown = area.shape in ("burst", "cube")
    if nearest is None or nearest > area.feet + (is_thrown and (action.range or nearest)):
        return "", []
    here, foes = cells.space(board.tokens[sheet.id]), {foe.id for foe in fighter.foes}
    for option in measuring.cell_options(g, sheet, area):
        feet = routes.straight(
            here, Block.square(cells.at(option.value)), alternating=measuring.alternates(g)
        )
        caught = measuring.caught(g, sheet, area, option.value)
        if feet <= (action.range or feet) and all(each.id in foes for each in caught):
            return option.value, caught
    return "", []
