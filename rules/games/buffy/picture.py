"""The board as shapes."""

from collections.abc import Iterator
from functools import cache

from rules.games.buffy import board, cast, moon, turns, views
from rules.games.buffy.content import EVIL, GOOD, HELP, PROFILES, RESEARCH, WEAPON
from rules.games.buffy.routes import Reach
from rules.games.buffy.scenario import rules
from rules.games.buffy.state import UNSEEN, BuffyGame, Pawn
from rules.kit import HIDDEN, Box, Disc, Label, Line, Picture, Polygon, SeatId, Shape

CELL, LEFT, TOP = 60, 44, 116
WIDTH = LEFT + CELL * len(board.COLUMNS) + 8
BOTTOM = TOP + CELL * board.HEIGHT
HEIGHT = BOTTOM + 104
TYPE = 29
INK, PAPER, GRID, GOLD, REACH = "#20202a", "#ffffff", "#c9c6be", "#e0a800", "#ff7a00"
STREET, ROOM, HOME, GRASS, SHADE = "#e4e4e0", "#fbf0d5", "#cfe2fb", "#cfe5c3", "#e9b5ee"
REACH_INDOORS, REACH_OUTDOORS = "#ffe56b", "#ffbf73"
FADED = "#857c6c"
DECK_COLOURS = {WEAPON: "#d2382c", HELP: "#2a6fdb", RESEARCH: "#23893f", EVIL: "#15151a"}
SIDE_COLOURS = {GOOD: (PAPER, INK), EVIL: ("#7a0f2b", PAPER)}
MOON_COLOURS = {
    "New": "#20202a",
    "Waxing": "#9a9aa8",
    "Full": "#fffbe0",
    "Waning": "#9a9aa8",
    "Sunrise": "#ffb000",
}


def _corner(cell: str) -> tuple[int, int]:
    x, y = board.XY[cell]
    return LEFT + x * CELL, TOP + y * CELL


def _centre(cell: str) -> tuple[int, int]:
    x, y = _corner(cell)
    return x + CELL // 2, y + CELL // 2


def _tile(cell: str, fill: str) -> Box:
    return Box(*_corner(cell), CELL, CELL, fill, GRID, 1)


@cache
def _floor() -> tuple[Shape, ...]:
    def colour(cell: str) -> str:
        if cell in board.INDOORS:
            return HOME if cell in board.BLUE else ROOM
        return GRASS if cell in board.AREA_OF else STREET

    return tuple(_tile(cell, colour(cell)) for cell in board.CELLS)


def _walls() -> Iterator[Shape]:
    for cell, (x, y) in board.XY.items():
        left, top = _corner(cell)
        far = (left + CELL, top + CELL)
        for near, start in (((x + 1, y), (left + CELL, top)), ((x, y + 1), (left, top + CELL))):
            beyond = board.CELL_AT.get(near)
            if not beyond or board.area_name(beyond) == board.area_name(cell):
                continue
            if beyond in board.BESIDE[cell]:
                yield Line((start, far), "#b9822c", 2)
            elif cell in board.INDOORS or beyond in board.INDOORS:
                yield Line((start, far), INK, 7)
            else:
                yield Line((start, far), "#4c7a3a", 6)
    yield Box(LEFT, TOP, WIDTH - LEFT - 8, BOTTOM - TOP, None, INK, 4)


def _space(x: float, y: float, deck: str) -> Iterator[Shape]:
    yield Box(x - 19, y - 22, 38, 44, DECK_COLOURS[deck], radius=6)
    yield Label(x, y, deck[0], TYPE, PAPER, "centre", bold=True)


def _grate(x: float, y: float) -> Iterator[Shape]:
    yield Disc(x, y, 20, "#85858d", INK)
    for offset in (-9, 0, 9):
        yield Line(((x + offset, y - 14), (x + offset, y + 14)), INK, 3)


def _hellmouth(x: float, y: float) -> Iterator[Shape]:
    yield Disc(x, y, 23, "#ff5a1f", "#7a0f2b", 5)
    yield Disc(x, y, 9, INK)


def _gem(x: float, y: float) -> Iterator[Shape]:
    yield Polygon(((x, y - 24), (x + 22, y), (x, y + 24), (x - 22, y)), GOLD, INK)


def _legend() -> Iterator[Shape]:
    for index, deck in enumerate(DECK_COLOURS):
        yield from _space(LEFT + 22 + index * 240, BOTTOM + 30, deck)
        yield Label(LEFT + 52 + index * 240, BOTTOM + 30, deck, TYPE, INK)
    y = BOTTOM + 78
    for index, (mark, name) in enumerate(((_gem, "Artifact"), (_grate, "Sewer"), (_hellmouth, "Hellmouth"))):
        yield from mark(LEFT + 22 + index * 240, y)
        yield Label(LEFT + 52 + index * 240, y, name, TYPE, INK)
    yield Box(LEFT + 723, y - 19, 38, 38, HOME, INK)
    yield Label(LEFT + 772, y, "Invite only", TYPE, INK)


@cache
def _fixtures() -> tuple[Shape, ...]:
    shapes = [*_walls(), *_hellmouth(*_centre(board.HELLMOUTH)), *_legend()]
    for cell, deck in board.DECK_AT.items():
        shapes += _space(*_centre(cell), deck)
    for grate in board.GRATES:
        shapes += _grate(*_centre(grate))
    for area in board.PLAN.areas.values():
        row = [_centre(cell) for cell in board.AREAS[area.name] if int(cell[1:]) == area.sign_row]
        middle, fit = sum(x for x, _ in row) / len(row), len(row) * CELL - 8
        shapes.append(
            Label(middle, row[0][1] - 8, area.sign or area.name, TYPE, "#5d5445", "centre", fit=fit)
        )
    for x, column in enumerate(board.COLUMNS):
        shapes.append(Label(LEFT + (x + 0.5) * CELL, TOP - 20, column, TYPE, INK, "centre", bold=True))
    for y in range(board.HEIGHT):
        shapes.append(Label(LEFT - 6, TOP + (y + 0.5) * CELL, str(y + 1), TYPE, INK, "right", bold=True))
    return tuple(shapes)


def _moon_track(g: BuffyGame) -> Iterator[Shape]:
    for space, phase in enumerate(moon.TRACK):
        x = LEFT + 22 + space * 54
        yield Disc(x, 38, 18, MOON_COLOURS[phase], INK)
        if space == g.state.moon:
            yield Disc(x, 38, 28, None, "#d2382c", 7)
    yield Label(WIDTH - 10, 38, moon.title(g.state.moon), 34, INK, "right", bold=True)


def _token(g: BuffyGame, pawn: Pawn) -> Iterator[Shape]:
    token = cast.profile(g, pawn).token
    fill, ink = SIDE_COLOURS[pawn.side]
    if pawn.cell == HIDDEN:
        if cell := rules(g).last_seen(g, pawn):
            yield Label(*_centre(cell), f"{token}?", TYPE, "#8a2be2", "centre", bold=True)
        return
    x, y = _centre(pawn.cell)
    if g.state.active and g.state.active.pawn == pawn.id:
        yield Disc(x, y, 35, REACH)
    yield Disc(x, y, 28, fill, "#b266ff" if UNSEEN in pawn.marks else INK, 6 if UNSEEN in pawn.marks else 3)
    yield Label(x, y, token, TYPE + 1, ink, "centre", bold=True, fit=50)
    if pawn.artifact:
        yield Polygon(((x + 22, y - 33), (x + 33, y - 22), (x + 22, y - 11), (x + 11, y - 22)), GOLD, INK)


def _reach(g: BuffyGame, viewer: SeatId | None) -> list[str]:
    active = g.state.active
    if not active or active.moved or active.over or viewer not in turns.turn_of(g):
        return []
    return Reach(g, pawn).stops if (pawn := g.state.alive(active.pawn)) else []


def draw(g: BuffyGame, viewer: SeatId | None) -> Picture:
    shapes = list(_floor())
    stops = _reach(g, viewer)
    shapes += [_tile(cell, REACH_INDOORS if cell in board.INDOORS else REACH_OUTDOORS) for cell in stops]
    for cell in (cell for cells in rules(g).shaded(g) for cell in sorted(cells)):
        x, y = _corner(cell)
        inset = 6 if cell in stops else 1
        shapes.append(Box(x + inset, y + inset, CELL - 2 * inset, CELL - 2 * inset, SHADE))
    shapes += (*_fixtures(), *_moon_track(g))
    for who in rules(g).marked_starts:
        x, y = _centre(board.STARTS[who])
        shapes += (Disc(x, y, 25, None, FADED), Label(x, y, PROFILES[who].token, TYPE, FADED, "centre"))
    for corner in g.state.corners:
        shapes += _gem(*_centre(corner))
    for pawn in sorted(g.state.living(), key=lambda pawn: pawn.cell != HIDDEN):
        shapes += _token(g, pawn)
    pawns = "; ".join(f"{cast.name(g, p)} ({p.side}) at {views.whereabouts(p)}" for p in g.state.living())
    marked = f" The {len(stops)} cells in reach are yellow indoors and orange outdoors." if stops else ""
    alt = f"Map of Sunnydale. {moon.title(g.state.moon)}. {pawns}.{marked}"
    return Picture(WIDTH, HEIGHT, tuple(shapes), alt[:1024])
