"""Works out one token's move, on the map as one viewer knows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.games.open_table.battle_map import measuring, tokens
from rules.games.open_table.battle_map.geometry import cells, routes
from rules.games.open_table.battle_map.geometry.cells import Block, Cell, Cells
from rules.games.open_table.battle_map.geometry.routes import Ground, Stop
from rules.games.open_table.state import Character, TabletopMove
from rules.games.open_table.state.maps import BattleMap, Token
from rules.kit import Piece, text

CELLS_IN_A_STEP = 4  # Of the command's budget.


@dataclass
class Walk:
    stops: list[Stop]  # The first is where it starts, with this turn's earlier feet.
    warnings: list[Piece] = field(default_factory=list)
    via: list[Cell] = field(default_factory=list)  # Where it was told to turn.

    @property
    def end(self) -> Stop:
        return self.stops[-1]

    @property
    def feet(self) -> int:
        return self.end.feet - self.stops[0].feet


def walk(t: TabletopMove, view: BattleMap, token: Token, goals: Cells, after: Walk | None = None) -> Walk:
    """By ground that is in sight if it can, then through fog, then squeezing, and last as if no wall were there."""
    start = after.end if after else Stop(cells.at(token.cell), *tokens.so_far(t, token))
    alternating = measuring.alternates(t)
    tries: list[tuple[BattleMap, int, str]] = [(view, token.size, "")]
    if view.fog and goals - cells.unpack(view.fog):
        tries.insert(0, (replace(view, walls=f"{view.walls} {view.fog}"), token.size, ""))
    if token.size > 1:
        tries.append((view, 1, "The way is too narrow without squeezing."))
    tries.append(
        (replace(view, walls=""), token.size, "Walls block every way there, so this goes through them.")
    )
    for board, size, warning in tries:
        ground = Ground(board, size, alternating=alternating)
        stops = ground.route(start, goals - ground.walls | goals & {start.cell})
        t.spend(1 + ground.searched // CELLS_IN_A_STEP)
        if not stops:
            continue
        warnings: list[Piece] = [warning] if warning else []
        if not after:
            return Walk(stops, warnings)
        warnings = list(dict.fromkeys([*after.warnings, *warnings]))
        return Walk([*after.stops, *stops[1:]], warnings, [*after.via, start.cell])
    raise AssertionError("With no walls, every cell can be reached.")


def beside(view: BattleMap, size: int, target: Block, taken: Mapping[Cell, Character]) -> Cells:
    """The free places that touch the target, with no wall between. If there is none, the nearest free one."""
    walls = cells.unpack(view.walls)
    ring = Block(target.left - size, target.top - size, target.right + 1, target.bottom + 1)
    free = frozenset(
        cell
        for cell in ring.cells
        if max(Block.square(cell, size).gap(target)) == 1 and tokens.has_room(view, cell, size, taken)
        if routes.in_sight(walls, Block.square(cell, size), target)
    )
    return free or frozenset([tokens.room_near(view, (target.left, target.top), size, taken)])


def cut_short(made: Walk, feet: int, size: int, view: BattleMap, taken: Mapping[Cell, Character]) -> Walk:
    """To the last free cell that this turn's feet reach."""
    reached = (
        index
        for index, stop in enumerate(made.stops)
        if stop.feet <= feet and tokens.has_room(view, stop.cell, size, taken)
    )
    return Walk(made.stops[: max(reached, default=0) + 1], made.warnings)


def crowding(space: Block, taken: Mapping[Cell, Character]) -> list[Piece]:
    other = next((taken[cell] for cell in space.cells if cell in taken), None)
    return [text("{} is there too.", other.name)] if other else []
