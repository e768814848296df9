"""The map of Sunnydale. Every piece has a shape of its own, so none depends on colour."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from rules.games.scoobies.content.model import BOSS, Hood
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.state import TownGame
from rules.games.scoobies.views.status import headline
from rules.kit import Box, Label, Line, Picture, Polygon, Shape, map_parts
from rules.kit.map_parts import LegendEntry

WIDTH, MARGIN, GUTTER, TOP = 900, 26, 28, 56
CARD = (WIDTH - MARGIN - GUTTER - 8) // 2
ROW, HEAD, TYPE, TOKEN = 34, 44, 26, 38
CARD_HEIGHT = HEAD + 8 * ROW + 6
MOST_TOKENS = 7
INK, FADED, PAPER, WHITE = "#1b1b22", "#6a6a74", "#f1ede4", "#ffffff"
PEOPLE, BLOOD, SCOOBY, STREET, EARTH = "#14508c", "#b3121f", "#ffd84a", "#d5e2f0", "#e4dccb"


def draw(g: TownGame) -> Picture:
    shapes: list[Shape] = [
        Label(WIDTH / 2, 28, str(headline(g)), 30, INK, "centre", bold=True, fit=WIDTH - 20)
    ]
    for hood in g.content.hoods.values():
        shapes += _roads(g, hood)
    for hood in g.content.hoods.values():
        shapes += _card(g, hood)
    y = TOP + 3 * (CARD_HEIGHT + GUTTER) - 12
    shapes.append(Line(((WIDTH / 4, y + HEAD / 2), (3 * WIDTH / 4, y + HEAD / 2)), FADED, 10))
    annexes = [annex for hood in g.content.hoods.values() for annex in hood.annexes]
    occupied = [annex for annex in annexes if any(_tokens(g, annex))]
    for pair in filter(None, ([g.content.hub, g.content.hellmouth], occupied)):
        for column, place in enumerate(pair):
            x = MARGIN + column * (CARD + GUTTER)
            shapes.append(Box(x, y, CARD, HEAD, WHITE if place in annexes else EARTH, INK, radius=8))
            shapes += _row(g, place, x, y + HEAD / 2, bold=True)
        y += HEAD + 10
    legend = _legend(g, y + 20)
    height = int(max(shape.y for shape in legend if isinstance(shape, Label))) + 28
    return Picture(WIDTH, height, (*shapes, *legend), _alt_text(g), PAPER)


def _corner(hood: Hood) -> tuple[int, int]:
    column, row = hood.cell
    return MARGIN + column * (CARD + GUTTER), TOP + row * (CARD_HEIGHT + GUTTER)


def _roads(g: TownGame, hood: Hood) -> Iterator[Shape]:
    """Drawn from centre to centre under the cards, or round the margin past a card in between."""
    for other in (g.content.hoods[name] for name in hood.links if name > hood.name):
        ends = [(x + CARD / 2, y + CARD_HEIGHT / 2) for x, y in (_corner(hood), _corner(other))]
        if abs(hood.cell[1] - other.cell[1]) > 1:
            ends[1:1] = [(MARGIN / 2 - 2, y) for _, y in ends]
        yield Line(tuple(ends), FADED, 10)


def _card(g: TownGame, hood: Hood) -> Iterator[Shape]:
    x, y = _corner(hood)
    yield Box(x, y, CARD, CARD_HEIGHT, WHITE)
    yield Box(x, y, CARD, HEAD, STREET)
    yield Box(x, y + HEAD + 6 * ROW + 4, CARD, 2 * ROW + 2, EARTH)
    yield Box(x, y, CARD, CARD_HEIGHT, None, INK)
    yield from _row(g, hood.name, x, y + HEAD / 2, bold=True)
    for index, place in enumerate((*hood.sites, hood.cemetery, hood.underground)):
        yield from _row(g, place, x, y + HEAD + 3 + ROW * (index + 0.5))


def _row(g: TownGame, place: str, left: float, y: float, *, bold: bool = False) -> Iterator[Shape]:
    """People and the name on the left; vampires, monsters and scoobies from the right."""
    x, right = left + 10, left + CARD - 4
    tokens = list(_tokens(g, place))
    if len(tokens) > MOST_TOKENS:
        tokens[MOST_TOKENS - 1 :] = [("monster", f"+{len(tokens) - MOST_TOKENS + 1}")]
    for kind, mark in tokens:
        width = _width(kind, mark)
        yield from _token(kind, mark, right - width / 2, y)
        right -= width + 3
    where, people = g.content.places[place], g.state.people.get(place)
    if people is not None:
        if people:
            yield Label(x + 14, y, str(people), TYPE + 2, PEOPLE, "centre", bold=True)
        x += 36
    if right - x > 50:
        yield Label(
            x,
            y,
            where.short,
            TYPE + 2 if bold else TYPE,
            FADED if people == 0 else INK,
            bold=bold,
            fit=right - x - 4,
        )


def _tokens(g: TownGame, place: str) -> Iterator[tuple[str, str]]:
    here = [monster for monster in g.state.monsters if monster.place == place]
    bosses = sum(monster.kind == BOSS for monster in here)
    if count := board.cubes(g, place) + bosses:
        kind = "boss" if bosses else "nest" if g.content.places[place].kind == "site" else "vampires"
        yield kind, str(count)
    if crew := sum(monster.crew for monster in here):
        yield "vampires", str(crew)
    yield from (("scooby", scooby.name[0]) for scooby in g.state.at(place))
    for mark, count in Counter(g.content.species[monster.kind].mark for monster in here).items():
        if mark:
            yield "monster", mark if count == 1 else f"{count}{mark}"
    if place in g.state.nightmare_worlds:
        yield "monster", "Nw"


def _width(kind: str, mark: str) -> int:
    return {"boss": 2 * TOKEN - 8, "scooby": TOKEN - 4}.get(kind, TOKEN + 2 + 13 * max(0, len(mark) - 2))


def _token(kind: str, mark: str, x: float, y: float) -> Iterator[Shape]:
    half, rise, ink = _width(kind, mark) / 2, ROW / 2 - 1, WHITE
    if kind == "scooby":
        yield from map_parts.token(x, y, mark, radius=rise, size=TYPE - 1, fill=SCOOBY, ink=INK, outline=INK)
        return
    if kind == "monster":
        yield Box(x - half, y - rise, 2 * half, 2 * rise, INK)
    elif kind == "vampires":
        corners = (
            (-half, 0),
            (8 - half, -rise),
            (half - 8, -rise),
            (half, 0),
            (half - 8, rise),
            (8 - half, rise),
        )
        yield Polygon(tuple((x + dx, y + dy) for dx, dy in corners), BLOOD)
    else:
        yield Box(x - half, y - rise, 2 * half, 2 * rise, WHITE, BLOOD, 4)
        ink = BLOOD
    if kind == "boss":
        yield Polygon(((x - 26, y + 9), (x - 14, y - 10), (x - 2, y + 9)), BLOOD)
        x += 14
    yield Label(x, y, mark, TYPE - 1, ink, "centre", bold=True)


def _legend(g: TownGame, y: float) -> list[Shape]:
    kinds = (g.content.species[monster.kind] for monster in g.state.monsters if monster.place)
    entries = [("vampires", "3", "vampires"), ("nest", "3", "a nest"), ("boss", "5", "with a Boss")]
    entries += [("scooby", scooby.name[0], scooby.name) for scooby in g.state.living]
    entries += dict.fromkeys(("monster", kind.mark, kind.name) for kind in kinds if kind.mark)
    if g.state.nightmare_worlds:
        entries.append(("monster", "Nw", "Nightmare World"))
    people = LegendEntry(lambda x, y: [Label(x - 8, y, "7", TYPE + 2, PEOPLE, bold=True)], "people", 28, 91)
    tokens = (
        LegendEntry(partial(_token, kind, mark), name, _width(kind, mark) + 12, 12.5 * len(name) + 8)
        for kind, mark, name in entries
    )
    return map_parts.legend(
        [people, *tokens],
        left=MARGIN - 6,
        right=WIDTH - 4,
        y=y,
        row_height=ROW + 6,
        size=TYPE,
        ink=INK,
        gap=6,
    )


def _alt_text(g: TownGame) -> str:
    """The most pressing facts first, so that a crowded board loses only the last monsters."""
    parts = [f"Map of Sunnydale. {headline(g)}."]
    parts += [f"{scooby.name} is {board.at(g, scooby.place)}." for scooby in g.state.living]
    for hood in g.content.hoods.values():
        counts = {
            "in the streets": board.cubes(g, hood.name),
            "nested": sum(board.nests(g, hood).values()),
            "in the cemetery": board.cubes(g, hood.cemetery),
            "underground": board.cubes(g, hood.underground),
        }
        vampires = ", ".join(f"{count} {where}" for where, count in counts.items() if count) or "none"
        parts.append(f"{hood.name}: {board.people_in(g, hood)} people; vampires {vampires}.")
    parts.append(f"Hellmouth guards: {board.cubes(g, g.content.hellmouth)}.")
    named = (monster for monster in g.state.monsters if monster.place and monster.kind != BOSS)
    parts += dict.fromkeys(f"{monster.kind}: {g.content.places[monster.place].short}." for monster in named)
    return map_parts.alt_text(parts, if_cut="/status has the rest.")
