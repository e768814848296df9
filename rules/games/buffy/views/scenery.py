"""The parts of the picture that never change: the town by night, its card spaces and the legend."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import groupby

from rules.games.buffy.content import board
from rules.games.buffy.content.basics import EVIL
from rules.games.buffy.content.cards import HELP, RESEARCH, WEAPON
from rules.kit import Box, Disc, Icon, Label, Line, Shape
from rules.kit.map_parts import GridLayout, LegendEntry, Symbol, legend

CELL, LEFT, TOP, ROW = 52, 42, 94, 46
LAYOUT = GridLayout(board.GRID, LEFT, TOP, CELL)
WIDTH = LAYOUT.right + 14
LEGEND_Y = LAYOUT.bottom + 32
TYPE, SMALL_ICON, ICON = 25, 36, 48
NIGHT, STREET, INK, PALE, GOLD = "#14111f", "#353850", "#211a2b", "#ece7f5", "#ffc933"
WALL, FENCE, DOOR = "#0b0912", "#b7c4b0", "#c98a3a"
HOME_ICON = "🏠"
_DECKS = {
    WEAPON: ("#e2564a", "🗡️"),
    HELP: ("#4a90ec", "🤝"),
    RESEARCH: ("#3fb565", "📖"),
    EVIL: ("#a066e0", "🦇"),
}


def _runs(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The first number and the length of each unbroken run."""
    for _, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]):
        found = [number for _, number in run]
        yield found[0], len(found)


def cover(cells: Iterable[str], colour: str) -> Iterator[Box]:
    for y, row in groupby(sorted(board.GRID.xy(cell)[::-1] for cell in cells), lambda yx: yx[0]):
        for x, length in _runs(x for _, x in row):
            yield Box(LEFT + x * CELL, TOP + y * CELL, length * CELL - 0.5, CELL - 0.5, colour)


def _road_marks() -> Iterator[Shape]:
    """A dash on each cell of a street that runs between buildings."""

    def is_street(x: int, y: int) -> bool:
        cell = board.GRID.cell_at(x, y)
        return bool(cell) and cell not in board.AREA_OF

    for cell in board.CELLS:
        (x, y), (middle_x, middle_y) = board.GRID.xy(cell), LAYOUT.centre(cell)
        across = is_street(x - 1, y) + is_street(x + 1, y)
        down = is_street(x, y - 1) + is_street(x, y + 1)
        if is_street(x, y) and not (across and down):
            dx, dy = (11, 0) if across else (0, 11)
            yield Line(((middle_x - dx, middle_y - dy), (middle_x + dx, middle_y + dy)), "#8d8a78", 3)


@cache
def ground() -> tuple[Shape, ...]:
    width, height = LAYOUT.right - LEFT, LAYOUT.bottom - TOP
    shapes: list[Shape] = [Box(LEFT, TOP, width, height, STREET), *_road_marks()]
    for area in board.PLAN.areas.values():
        shapes += cover(board.AREAS[area.name], area.floor)
    shapes += [Line(((x, TOP), (x, LAYOUT.bottom)), "#80809048", 1) for x in range(LEFT, LAYOUT.right, CELL)]
    shapes += [Line(((LEFT, y), (LAYOUT.right, y)), "#80809048", 1) for y in range(TOP, LAYOUT.bottom, CELL)]
    return tuple(shapes)


def _edges() -> Iterator[Shape]:
    """Doors, fences and walls, in that order, with neighbouring lengths joined into one."""
    strokes = {DOOR: 3, FENCE: 4, WALL: 8}
    found: dict[tuple[str, bool, int], list[int]] = {}
    for cell in board.CELLS:
        x, y = board.GRID.xy(cell)
        for upright, beyond in ((True, board.GRID.cell_at(x + 1, y)), (False, board.GRID.cell_at(x, y + 1))):
            if beyond and board.area_name(beyond) != board.area_name(cell):
                indoors = cell in board.INDOORS or beyond in board.INDOORS
                colour = DOOR if beyond in board.BESIDE[cell] else WALL if indoors else FENCE
                line, along = (x + 1, y) if upright else (y + 1, x)
                if indoors or colour == FENCE:  # A gate is a plain gap.
                    found.setdefault((colour, upright, line), []).append(along)
    for colour, upright, line in sorted(found, key=lambda key: strokes[key[0]]):
        overhang = 0 if colour == DOOR else strokes[colour] / 2
        for first, length in _runs(found[colour, upright, line]):
            ends = (first * CELL - overhang, (first + length) * CELL + overhang)
            points = [(line * CELL, end) if upright else (end, line * CELL) for end in ends]
            yield Line(tuple((LEFT + x, TOP + y) for x, y in points), colour, strokes[colour])
    yield Box(LEFT - 4, TOP - 4, LAYOUT.right - LEFT + 8, LAYOUT.bottom - TOP + 8, None, "#6d5a8c", 4, 6)


def _space(x: float, y: float, deck: str) -> Iterator[Shape]:
    colour, icon = _DECKS[deck]
    yield Box(x - 18, y - 21, 36, 42, colour, PALE, 2, 6)
    yield Icon(x, y, icon, SMALL_ICON)


def _grate(x: float, y: float) -> Iterator[Shape]:
    yield Disc(x, y, 17, "#8b90a3", WALL)
    for offset, half in ((-8, 9), (0, 12), (8, 9)):
        yield Line(((x + offset, y - half), (x + offset, y + half)), WALL, 3)


def gem(x: float, y: float) -> Iterator[Shape]:
    yield Disc(x, y, 20, GOLD, INK)
    yield Icon(x, y + 1, "💎", SMALL_ICON)


def _home(x: float, y: float) -> Iterator[Shape]:
    yield Box(x - 19, y - 19, 38, 38, board.AREA_OF[min(board.BLUE)].floor, radius=4)
    yield Icon(x, y, HOME_ICON, SMALL_ICON)


def _hellmouth() -> Iterator[Shape]:
    x, y = LAYOUT.centre(board.HELLMOUTH)
    yield Disc(x, y, 23, "#3d0714", "#e5391f", 4)
    yield Icon(x, y - 1, "🔥", SMALL_ICON)
    yield Label(x + 20, y + 40, "Hellmouth", TYPE - 1, "#8f1424", "right")


def _signs() -> Iterator[Shape]:
    for area in board.PLAN.areas.values():
        row = [LAYOUT.centre(cell) for cell in board.AREAS[area.name] if int(cell[1:]) == area.sign_row]
        middle, fit = sum(x for x, _ in row) / len(row), len(row) * CELL - 10
        ink = INK if area.indoors else PALE
        yield Label(middle, row[0][1] - 4, area.sign or area.name, TYPE, ink, "centre", True, fit)
        for cell in area.icon_cells:
            yield Icon(*LAYOUT.centre(cell), HOME_ICON if area.blue else area.icon, ICON)


def _legend() -> list[Shape]:
    symbols: list[tuple[Symbol, str, int]] = [
        (partial(_space, deck=deck), deck, width)
        for deck, width in zip(_DECKS, (88, 52, 98, 42), strict=True)
    ]
    symbols += [(gem, "Artifact", 82), (_grate, "Sewer", 66), (_home, "Invite only", 112)]
    entries = [LegendEntry(symbol, name, 47, width) for symbol, name, width in symbols]
    return legend(entries, left=8, right=WIDTH, y=LEGEND_Y, row_height=ROW, size=TYPE - 1, ink=PALE)


@cache
def fixtures() -> tuple[Shape, ...]:
    """All that stands on the ground, and so goes over any tint."""
    shapes = [*_edges(), *_signs(), *_hellmouth(), *_legend(), *LAYOUT.labels(TYPE + 2, PALE)]
    for cell, deck in board.DECK_AT.items():
        shapes += _space(*LAYOUT.centre(cell), deck)
    for grate in board.GRATES:
        shapes += _grate(*LAYOUT.centre(grate))
    return tuple(shapes)
