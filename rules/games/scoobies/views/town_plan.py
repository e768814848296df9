"""Where everything lies in the picture of Sunnydale, and all of the picture that never changes."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from rules.games.scoobies.content.loading import load
from rules.games.scoobies.content.model import Hood
from rules.kit import Box, Disc, Icon, Label, Line, Polygon, Shape

Point = tuple[float, float]

WIDTH, TYPE, ICON = 900, 25, 50
TOP, LOT, HOOD_HEIGHT, HOOD_GAP, STREET = 64, 100, 240, 12, 42
HOOD_WIDTH, LEFTS = 4 * LOT, (30, 470)
GROUND = TOP + 3 * (HOOD_HEIGHT + HOOD_GAP)
CHAMBERS, TUNNEL, DEPTHS, BOTTOM = GROUND + 68, GROUND + 140, GROUND + 204, GROUND + 270
NIGHT, ROAD, EARTH, CAVE = "#12152b", "#4d5266", "#3a2719", "#1a110c"
WHITE, INK, LAMP, BLOOD = "#ffffff", "#15131c", "#ffe9a8", "#d3202f"
# Ground and roofs, for each hood in printed order.
_COLOURS = (
    *(("#43301f", "#f0973e"), ("#1d3d2c", "#62c777"), ("#42222e", "#ee7f96")),
    *(("#173650", "#5cb4f0"), ("#30264f", "#ad8cf2"), ("#3d3a1a", "#e6cd45")),
)


def _corner(hood: Hood) -> Point:
    column, row = hood.cell
    return LEFTS[column], TOP + row * (HOOD_HEIGHT + HOOD_GAP)


def _street(hood: Hood) -> tuple[float, float, float]:
    """Its two ends, and its y."""
    x, y = _corner(hood)
    return x, x + HOOD_WIDTH, y + HOOD_HEIGHT / 2


@cache
def spots() -> dict[str, Point]:
    """The centre of each building and chamber. In a wider place, where the first pawn stands."""
    content = load()
    found: dict[str, Point] = {content.hub: (76, DEPTHS - 8), content.hellmouth: (400, DEPTHS - 8)}
    for hood in content.hoods.values():
        (left, top), sites = _corner(hood), list(hood.sites)
        found[hood.name] = left + 246, top + HOOD_HEIGHT / 2
        for y, row in ((top + 72, [*sites[:3], hood.cemetery]), (top + 184, [*sites[3:], *hood.annexes])):
            found |= {place: (left + LOT * (column + 0.5), y) for column, place in enumerate(row)}
        column, level = hood.cell
        found[hood.underground] = 80 + 148 * (3 * column + level), CHAMBERS
    return found


def _road(start: Hood, end: Hood) -> list[Point]:
    """From one hood's street to another's: round the edge of town, or across its middle."""
    (left, right, y), (to_left, to_right, to_y) = _street(start), _street(end)
    if left == to_left:
        edge = 14 if left == LEFTS[0] else WIDTH - 14
        return [(edge, y), (edge, to_y)]
    if y == to_y:
        return []
    return [(right + 8, y), (to_left - 8, to_y)] if left < to_left else [(left - 8, y), (to_right + 8, to_y)]


def legs(route: Sequence[str]) -> list[list[Point]]:
    """A route as lines on the picture. Going underground, or coming up, starts a new one."""
    content, where = load(), spots()
    found = [[where[route[0]]]]
    for here, there in pairwise(route):
        kinds = {content.places[place].kind: place for place in (here, there)}
        if set(kinds) == {"streets"}:
            found[-1] += _road(content.hoods[here], content.hoods[there])
        elif set(kinds) == {"streets", "underground"}:
            street, shaft = where[kinds["streets"]], (where[kinds["underground"]][0], GROUND - 12)
            end, start = (street, shaft) if here == kinds["streets"] else (shaft, street)
            found[-1].append(end)
            found.append([start])
        elif "streets" in kinds:
            door = where[there if here == kinds["streets"] else here][0], where[kinds["streets"]][1]
            found[-1].append(door)
        elif "underground" in kinds:
            found[-1] += [(where[place][0], TUNNEL) for place in (here, there)]
        if there not in content.hoods or there == route[-1]:
            found[-1].append(where[there])
    return found


@cache
def ground() -> tuple[Shape, ...]:
    """All that lies under the trail of the last move."""
    hoods = load().hoods
    shapes: list[Shape] = []
    for hood, (soil, _) in zip(hoods.values(), _COLOURS, strict=True):
        shapes.append(Box(*_corner(hood), HOOD_WIDTH, HOOD_HEIGHT, soil, radius=22))
    roads = [
        [spots()[hood.name], *_road(hood, hoods[other]), spots()[other]]
        for hood in hoods.values()
        for other in hood.links
        if other > hood.name
    ]
    shapes += [Line(tuple(road), ROAD, 20) for road in roads]
    for hood in hoods.values():
        left, _, y = _street(hood)
        shapes.append(Box(left, y - STREET / 2, HOOD_WIDTH, STREET, ROAD, radius=8))
        shapes += [Box(left + x, y - 1, 20, 3, "#c9c39a") for x in range(226, HOOD_WIDTH - 20, 36)]
    shapes += [Line(tuple(road[1:-1]), "#c9c39a", 1) for road in roads if road[2:]]
    return (*shapes, *_underground())


def _underground() -> Iterator[Shape]:
    content, where = load(), spots()
    yield Box(0, GROUND, WIDTH, BOTTOM - GROUND, EARTH)
    yield Box(0, GROUND - 2, WIDTH, 7, "#3f7a45")
    (hub_x, hub_y), (x, y) = where[content.hub], where[content.hellmouth]
    chambers = [where[hood.underground][0] for hood in content.hoods.values()]
    passages: list[tuple[Point, Point]] = [((each, CHAMBERS), (each, TUNNEL)) for each in chambers]
    passages += [
        ((min(chambers) - 8, TUNNEL), (max(chambers) + 8, TUNNEL)),
        ((hub_x, TUNNEL), (hub_x, hub_y)),
    ]
    yield from (Line(passage, CAVE, 18) for passage in (*passages, ((hub_x, hub_y), (x, y))))
    for each, (_, roof) in zip(chambers, _COLOURS, strict=True):
        yield Box(each - 70, GROUND + 12, 140, 112, CAVE, roof, 2, 24)
    yield Box(hub_x - 56, hub_y - 36, 250, 100, CAVE, radius=36)
    for grow, colour in ((12, "#6e1414"), (4, "#e2531d"), (-2, "#5a0710")):
        yield Box(x - 70 - grow, y - 30 - grow, 540 + 2 * grow, 90 + 2 * grow, colour, radius=44 + grow)
    for tooth in range(int(x) - 30, int(x) + 430, 32):
        yield Polygon(((tooth, y - 29), (tooth + 22, y - 29), (tooth + 11, y - 12)), "#f4e6cf")
    for flame in range(int(x) + 170, int(x) + 430, 42):
        yield Icon(flame, y + 36, content.places[content.hellmouth].icon, ICON)


@cache
def signs() -> tuple[Shape, ...]:
    """Names, and the places that never change their looks."""
    content, where = load(), spots()
    shapes: list[Shape] = []
    for hood, (_, roof) in zip(content.hoods.values(), _COLOURS, strict=True):
        left, _, street = _street(hood)
        shapes.append(Label(left + 10, street, hood.name, 28, WHITE, bold=True, halo=ROAD))
        x, y = where[hood.cemetery]
        shapes.append(Box(x - 42, y - 34, 84, 58, "#56705c", "#1c231e", 3, 12))
        shapes += [Icon(x + aside, y - 4, content.places[hood.cemetery].icon, ICON) for aside in (-17, 17)]
        shapes += [shape for annex in hood.annexes for shape in building(annex, "#b9b4c7")]
        for place in (*hood.sites, *hood.annexes, hood.cemetery):
            x, y = where[place]
            y += 39 if y > street else -54  # Away from the street, where pawns would cover it.
            shapes.append(Label(x, y, content.places[place].short, TYPE, WHITE, "centre", fit=LOT - 2))
        if not hood.annexes:
            x, y = where[hood.cemetery][0], where[[*hood.sites][-1]][1]
            grounds = content.places[hood.name].icon if hood is content.school else "🌳"
            shapes.append(Disc(x, y + 2, 34, "#ffffff22"))
            shapes.append(Icon(x, y + 2, grounds, ICON))
        x, y = where[hood.underground]
        shapes.append(Label(x, y - 39, content.places[hood.name].short, TYPE, roof, "centre", fit=130))
        shapes.append(Label(x, y + 39, content.places[hood.underground].short, TYPE, WHITE, "centre"))
    for place, aside, bold in ((content.hub, 69, False), (content.hellmouth, 50, True)):
        x, y = where[place]
        shapes.append(Label(x + aside, y + 43, content.places[place].short, TYPE, WHITE, "centre", bold))
    return tuple(shapes)


@cache
def building(place: str, walls: str) -> tuple[Shape, ...]:
    content, (x, y) = load(), spots()[place]
    _, roof = _COLOURS[list(content.hoods).index(content.places[place].hood)]
    return (
        Box(x - 31, y - 24, 62, 48, walls),
        Polygon(((x - 38, y - 23), (x - 22, y - 39), (x + 22, y - 39), (x + 38, y - 23)), roof),
        Icon(x, y, content.places[place].icon, ICON),
    )
