"""The map of Sunnydale: its areas, walls and distances. A cell is its name, such as "H9"."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache

from rules.games.buffy.content import PACKAGE, Data
from rules.kit import load_toml

Cells = frozenset[str]
Links = Mapping[str, tuple[str, ...]]
FAR = 99
NOWHERE: Cells = frozenset()
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Area(Data, frozen=True):
    name: str
    sign_row: int
    doors: tuple[str, ...]
    sign: str = ""
    article: str = "the "
    blue: bool = False
    indoors: bool = True

    @property
    def title(self) -> str:
        return self.article + self.name


class Plan(Data, frozen=True):
    map: str
    corners: tuple[str, ...]
    grates: tuple[str, ...]
    spaces: dict[str, tuple[str, ...]]
    starts: dict[str, str]
    landmarks: dict[str, str]
    areas: dict[str, Area]


PLAN = load_toml(PACKAGE, "data/board.toml", Plan)
COLUMNS, *_ROWS = (line.split() for line in PLAN.map.strip().splitlines())
_KEYS = {column + row: key for row, *keys in _ROWS for column, key in zip(COLUMNS, keys, strict=True)}
HEIGHT = len(_ROWS)
CELLS = tuple(_KEYS)
XY = {cell: (COLUMNS.index(cell[0]), int(cell[1:]) - 1) for cell in CELLS}
CELL_AT = {xy: cell for cell, xy in XY.items()}
AREA_OF = {cell: PLAN.areas[key] for cell, key in _KEYS.items() if key != "."}
AREAS = {area.name: frozenset(c for c in AREA_OF if AREA_OF[c] is area) for area in PLAN.areas.values()}
EVERYWHERE = frozenset(CELLS)
INDOORS = frozenset(cell for cell, area in AREA_OF.items() if area.indoors)
OUTDOORS = EVERYWHERE - INDOORS
BLUE = frozenset(cell for cell, area in AREA_OF.items() if area.blue)
DOORS = frozenset(frozenset(door.split("-")) for area in PLAN.areas.values() for door in area.doors)
CORNERS, GRATES, STARTS = PLAN.corners, PLAN.grates, PLAN.starts
SPACES = {deck: frozenset(cells) for deck, cells in PLAN.spaces.items()}
DECK_AT = {cell: deck for deck, cells in PLAN.spaces.items() for cell in cells}
LANDMARKS = STARTS | PLAN.landmarks
HELLMOUTH, SCHOOL_HELP = LANDMARKS["Hellmouth"], LANDMARKS["school Help"]

TOUCHING: Links = {
    cell: tuple(CELL_AT[x + dx, y + dy] for dx, dy in DIRECTIONS if (x + dx, y + dy) in CELL_AT)
    for cell, (x, y) in XY.items()
}
ADJACENT: Links = {
    cell: tuple(near for near in around if _KEYS[near] == _KEYS[cell] or frozenset((cell, near)) in DOORS)
    for cell, around in TOUCHING.items()
}
BESIDE = {cell: frozenset(around) for cell, around in ADJACENT.items()}


@cache
def links(sewers: bool = False, ghost: bool = False) -> Links:
    """Where one step can lead."""
    steps = dict(TOUCHING if ghost else ADJACENT)
    for grate in GRATES if sewers else ():
        steps[grate] += tuple(exit_ for exit_ in GRATES if exit_ != grate)
    return steps


def spread(
    sources: Collection[str], steps: int, ways: Links, closed: Cells = NOWHERE, dead_ends: Cells = NOWHERE
) -> tuple[dict[str, int], dict[str, str]]:
    """Each cell within `steps`, nearest first: how far it is, and the cell before it."""
    cost = dict.fromkeys(sources, 0)
    came: dict[str, str] = {}
    edge = list(sources)
    for step in range(1, steps + 1):
        reached = []
        for cell in edge:
            for near in ways[cell]:
                if near not in cost and near not in closed:
                    cost[near] = step
                    came[near] = cell
                    if near not in dead_ends:
                        reached.append(near)
        if not (edge := reached):
            break
    return cost, came


def trace(came: Mapping[str, str], end: str) -> list[str]:
    """The cells entered on the way to `end`."""
    path = []
    while end in came:
        path.append(end)
        end = came[end]
    return path[::-1]


@lru_cache(maxsize=2048)
def distances(goal: Cells, sewers: bool = False, ghost: bool = False) -> Mapping[str, int]:
    """Steps from every cell to the nearest cell of `goal`, on an empty board."""
    return dict.fromkeys(CELLS, FAR) | spread(sorted(goal), FAR, links(sewers, ghost))[0]


@cache
def outward(cell: str) -> Mapping[str, int]:
    """Every cell by its steps from this one, nearest first."""
    return spread([cell], FAR, ADJACENT)[0]


def lines_from(cell: str, length: int) -> Iterator[list[str]]:
    """The straight runs of cells that no wall or fence cuts."""
    for dx, dy in DIRECTIONS:
        line = [cell]
        while len(line) <= length:
            x, y = XY[line[-1]]
            ahead = CELL_AT.get((x + dx, y + dy), "")
            if ahead not in BESIDE[line[-1]]:
                break
            line.append(ahead)
        yield line[1:]


def area_name(cell: str) -> str:
    return AREA_OF[cell].name if cell in AREA_OF else "street"


def where(cell: str) -> str:
    return f"{cell}, {area_name(cell)}"


def only(cell: str) -> Cells:
    return frozenset((cell,))
