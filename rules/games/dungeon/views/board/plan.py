"""Where each floor, room and staircase falls in the picture. Sizes are in pixels."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.games.dungeon.content.printed import RULES
from rules.games.dungeon.rules import layout
from rules.games.dungeon.state import Cell, DungeonGame, Room, Walk

WIDTH, MARGIN, WALL = 900, 10, 8
GROUND, GATE_X = 136, 400
ROCK = 54  # Between two floors.
SLAB = 32  # A room's own floor, which bears its id.
PAWN = 27
WIDEST, DOORWAY, UNSEEN_WIDTH = 260, 44, 150
ROOMY = 150  # A room this wide has its whole name, in two lines.
LINE, ROW, UNSEEN_HEIGHT = 26, 58, 84

Point = tuple[float, float]


class Frame(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> float:
        return self.x + self.width / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def standing(self) -> float:
        """The height of a pawn's middle."""
        return self.bottom - SLAB - PAWN - 2


@dataclass(frozen=True, slots=True)
class Floor:
    number: int
    top: float
    bottom: float
    frames: dict[int, Frame]  # By column, for rooms that stand or have fallen.
    rooms: dict[int, Room]
    unseen: list[Frame]
    stairs: tuple[float, float] | None  # The x of the top and the foot of those that lead here.


def floors(g: DungeonGame) -> list[Floor]:
    state, lair = g.state, layout.lair_floor(g)
    occupied = {state.floor_of(hero) for hero in state.heroes.values()}
    found: list[Floor] = []
    stairs_x: float | None = GATE_X
    top: float = GROUND + ROCK
    for number in range(1, lair + 1):
        rooms = {room.column: room for room in layout.rooms_on(state, number)}
        columns = sorted({*rooms, *(cell.column for cell in state.fallen if cell.floor == number)})
        if columns:
            grows = layout.may_grow(g, number)
            frames, unseen = _explored(columns, top, stairs_x, grows=grows, tall=number in occupied)
        elif state.slayer:
            break
        else:
            frames, unseen = {}, _unexplored(top, RULES.lair_rooms if number == lair else 5)
        first = frames.get(0) or next(iter(frames.values()), None) or unseen[len(unseen) // 2]
        stairs = None if stairs_x is None else (stairs_x, _foot(stairs_x, first))
        found.append(Floor(number, top, first.bottom, frames, rooms, unseen, stairs))
        stairs_x = next((frames[column].centre for column, room in rooms.items() if room.stairs), None)
        top = first.bottom + ROCK
    return found


def _foot(head: float, below: Frame) -> float:
    """Stairs need some run to look like stairs."""
    spots = (below.centre, below.x + 28, below.x + below.width - 28)
    return min(spots, key=lambda x: abs(abs(x - head) - 80))


def _explored(
    columns: list[int], top: float, stairs_x: float | None, *, grows: bool, tall: bool
) -> tuple[dict[int, Frame], list[Frame]]:
    space = WIDTH - 2 * MARGIN + WALL
    pitch = min(WIDEST, (space - 2 * DOORWAY * grows) // len(columns))
    end = min(UNSEEN_WIDTH, (space - pitch * len(columns)) // 2) if grows else 0
    height = 6 + LINE * (2 if pitch - WALL >= ROOMY else 1) + ROW * (2 if tall else 1) + SLAB
    west = sum(column < 0 for column in columns)
    under_stairs = (stairs_x or GATE_X) + 80 - (west + 0.5) * pitch
    left = max(MARGIN + end, min(under_stairs, MARGIN + space - end - pitch * len(columns)))
    frames = {
        column: Frame(left + at * pitch, top, pitch - WALL, height) for at, column in enumerate(columns)
    }
    ends = (left - end, left + pitch * len(columns)) if grows else ()
    return frames, [Frame(x, top, end - WALL, height) for x in ends]


def _unexplored(top: float, count: int) -> list[Frame]:
    left = (WIDTH - count * UNSEEN_WIDTH + WALL) / 2
    return [Frame(left + at * UNSEEN_WIDTH, top, UNSEEN_WIDTH - WALL, UNSEEN_HEIGHT) for at in range(count)]


def route(plan: list[Floor], walk: Walk, start: Point | None, end: Point) -> tuple[Point, ...]:
    """From the middle of the room that was left to `end`, by way of the stairs."""

    def level(number: int) -> float | None:
        frames = plan[number - 1].frames if 1 <= number <= len(plan) else {}
        return next((frame.standing for frame in frames.values()), None if number else GROUND - PAWN)

    upper, lower = sorted((walk.start.floor, walk.end.floor))
    down: list[Point] = []
    for floor in plan[max(upper, 0) : max(lower, 0)]:
        above, below = level(floor.number - 1), level(floor.number)
        if floor.stairs and above and below:
            head, foot = floor.stairs
            down += [(head, above), (head, floor.top - ROCK), (foot, floor.top), (foot, below)]
    if walk.start.floor < walk.end.floor and down:
        down = down[:-1] if abs(down[-1][0] - end[0]) < 2 * PAWN else down
    return (start, *(down if walk.start.floor < walk.end.floor else down[::-1]), end) if start else ()


def middle(plan: list[Floor], cell: Cell) -> Point | None:
    if not cell.floor:
        return GATE_X, GROUND - PAWN
    frame = plan[cell.floor - 1].frames.get(cell.column) if 1 <= cell.floor <= len(plan) else None
    return (frame.centre, frame.standing) if frame else None
