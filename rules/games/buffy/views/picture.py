"""The board as shapes."""

from collections.abc import Iterator
from functools import cache, partial

from rules.games.buffy.content import board
from rules.games.buffy.content.basics import EVIL, GOOD
from rules.games.buffy.content.cards import HELP, RESEARCH, WEAPON
from rules.games.buffy.content.characters import PROFILES
from rules.games.buffy.hooks import BuffyGame, scenario_of
from rules.games.buffy.rules import moon, pawns, turns
from rules.games.buffy.rules.movement.routes import Reach
from rules.games.buffy.state import UNSEEN, Pawn
from rules.games.buffy.views import status
from rules.kit import HIDDEN, Box, Disc, Label, Line, Picture, Polygon, SeatId, Shape
from rules.kit.map_parts import GridLayout, LegendEntry, Symbol, alt_text, legend, token

CELL, LEFT, TOP = 60, 44, 116
LAYOUT = GridLayout(board.GRID, LEFT, TOP, CELL)
WIDTH, HEIGHT = LAYOUT.right + 8, LAYOUT.bottom + 104
TYPE = 29
INK, PAPER, GRID_LINE, GOLD, REACH = "#20202a", "#ffffff", "#c9c6be", "#e0a800", "#ff7a00"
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


@cache
def _floor() -> tuple[Shape, ...]:
    def colour(cell: str) -> str:
        if cell in board.INDOORS:
            return HOME if cell in board.BLUE else ROOM
        return GRASS if cell in board.AREA_OF else STREET

    return tuple(LAYOUT.tile(cell, colour(cell), GRID_LINE) for cell in board.CELLS)


def _walls() -> Iterator[Shape]:
    for cell in board.CELLS:
        (x, y), (left, top) = board.GRID.xy(cell), LAYOUT.corner(cell)
        far = (left + CELL, top + CELL)
        for near, start in (((x + 1, y), (left + CELL, top)), ((x, y + 1), (left, top + CELL))):
            beyond = board.GRID.cell_at(*near)
            if not beyond or board.area_name(beyond) == board.area_name(cell):
                continue
            if beyond in board.BESIDE[cell]:
                yield Line((start, far), "#b9822c", 2)
            elif cell in board.INDOORS or beyond in board.INDOORS:
                yield Line((start, far), INK, 7)
            else:
                yield Line((start, far), "#4c7a3a", 6)
    yield Box(LEFT, TOP, LAYOUT.right - LEFT, LAYOUT.bottom - TOP, None, INK, 4)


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


def _home(x: float, y: float) -> Iterator[Shape]:
    yield Box(x - 19, y - 19, 38, 38, HOME, INK)


def _legend() -> list[Shape]:
    symbols: dict[str, Symbol] = {deck: partial(_space, deck=deck) for deck in DECK_COLOURS}
    symbols |= {"Artifact": _gem, "Sewer": _grate, "Hellmouth": _hellmouth, "Invite only": _home}
    entries = [LegendEntry(symbol, name, 60, 180) for name, symbol in symbols.items()]
    return legend(
        entries, left=LEFT - 8, right=WIDTH, y=LAYOUT.bottom + 30, row_height=48, size=TYPE, ink=INK
    )


@cache
def _fixtures() -> tuple[Shape, ...]:
    shapes = [*_walls(), *_hellmouth(*LAYOUT.centre(board.HELLMOUTH)), *_legend()]
    for cell, deck in board.DECK_AT.items():
        shapes += _space(*LAYOUT.centre(cell), deck)
    for grate in board.GRATES:
        shapes += _grate(*LAYOUT.centre(grate))
    for area in board.PLAN.areas.values():
        row = [LAYOUT.centre(cell) for cell in board.AREAS[area.name] if int(cell[1:]) == area.sign_row]
        middle, fit = sum(x for x, _ in row) / len(row), len(row) * CELL - 8
        shapes.append(
            Label(middle, row[0][1] - 8, area.sign or area.name, TYPE, "#5d5445", "centre", fit=fit)
        )
    return (*shapes, *LAYOUT.labels(TYPE, INK))


def _moon_track(g: BuffyGame) -> Iterator[Shape]:
    for space, phase in enumerate(moon.TRACK):
        x = LEFT + 22 + space * 54
        yield Disc(x, 38, 18, MOON_COLOURS[phase], INK)
        if space == g.state.moon:
            yield Disc(x, 38, 28, None, "#d2382c", 7)
    yield Label(WIDTH - 10, 38, moon.title(g.state.moon), 34, INK, "right", bold=True)


def _token(g: BuffyGame, pawn: Pawn) -> Iterator[Shape]:
    mark = pawns.profile(g, pawn).token
    fill, ink = SIDE_COLOURS[pawn.side]
    if pawn.cell == HIDDEN:
        if cell := scenario_of(g).last_seen(g, pawn):
            yield Label(*LAYOUT.centre(cell), f"{mark}?", TYPE, "#8a2be2", "centre", bold=True)
        return
    x, y = LAYOUT.centre(pawn.cell)
    if g.state.active and g.state.active.pawn == pawn.id:
        yield Disc(x, y, 35, REACH)
    outline, stroke = ("#b266ff", 6) if UNSEEN in pawn.marks else (INK, 3)
    yield from token(
        x, y, mark, radius=28, size=TYPE + 1, fill=fill, ink=ink, outline=outline, stroke=stroke, fit=50
    )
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
    shapes += [
        LAYOUT.tile(cell, REACH_INDOORS if cell in board.INDOORS else REACH_OUTDOORS, GRID_LINE)
        for cell in stops
    ]
    for cell in (cell for cells in scenario_of(g).shaded(g) for cell in sorted(cells)):
        shapes.append(LAYOUT.tile(cell, SHADE, inset=6 if cell in stops else 1))
    shapes += (*_fixtures(), *_moon_track(g))
    for who in scenario_of(g).marked_starts:
        x, y = LAYOUT.centre(board.STARTS[who])
        shapes += token(
            x, y, PROFILES[who].token, radius=25, size=TYPE, fill=None, ink=FADED, outline=FADED, bold=False
        )
    for corner in g.state.corners:
        shapes += _gem(*LAYOUT.centre(corner))
    for pawn in sorted(g.state.living(), key=lambda pawn: pawn.cell != HIDDEN):
        shapes += _token(g, pawn)
    return Picture(WIDTH, HEIGHT, tuple(shapes), alt_text(_description(g, stops)))


def _description(g: BuffyGame, stops: list[str]) -> Iterator[str]:
    yield f"Map of Sunnydale. {moon.title(g.state.moon)}."
    yield (
        "; ".join(f"{pawns.name(g, p)} ({p.side}) at {status.whereabouts(p)}" for p in g.state.living()) + "."
    )
    if stops:
        yield f"The {len(stops)} cells in reach are yellow indoors and orange outdoors."
