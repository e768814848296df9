"""The picture of Sunnydale: people, vampires and pawns on the town plan. None depends on colour alone."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial

from rules.games.scoobies.content.loading import load, story
from rules.games.scoobies.content.model import BOSS, TRIBUTE_TO_RISE
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.state import TownGame
from rules.games.scoobies.views import town_plan
from rules.games.scoobies.views.status import headline
from rules.games.scoobies.views.town_plan import BLOOD, BOTTOM, INK, LAMP, NIGHT, TYPE, WHITE, WIDTH
from rules.kit import Disc, Icon, Label, Picture, Polygon, Shape, map_parts
from rules.kit.map_parts import LegendEntry

PAWN, KEY_PAWN, SMALL_ICON = 28, 18, 32
UNLIT, NEST, TRAIL = "#7b7e94", "#b8303c", "#ffe14a"
NIGHTMARE_WORLD, CROWN = "🌀", "👑"
# By kind of place: where its pawns begin and end, and where its count of vampires is, from its centre.
_ROOM = {
    "streets": (0, 78, (130, -3)),
    "underground": (-40, 4, (46, 0)),
    "hub": (0, 104, (160, 0)),
    "hellmouth": (0, 340, (424, 6)),
}
_ROOM_AT_A_BUILDING = -24, 22, (31, -19)
_CLOSEST = 15  # Pawns nearer together than this would hide each other.

Pawns = tuple[tuple[str, int], ...]  # Each name, and how many of it.


def draw(g: TownGame) -> Picture:
    town = g.state
    pawns, vampires = defaultdict[str, Counter[str]](Counter), Counter(town.vampires)
    bosses = {monster.place for monster in town.monsters if monster.kind == BOSS}
    for scooby in town.living:
        pawns[scooby.place][scooby.name] += 1
    for monster in town.monsters:
        vampires[monster.place] += monster.crew + (monster.kind == BOSS)
        if monster.place and monster.kind != BOSS:
            pawns[monster.place][monster.kind] += 1

    shapes: list[Shape] = [*town_plan.ground()]
    for site, people in town.people.items():
        shapes += town_plan.building(site, LAMP if people else NEST if vampires[site] else UNLIT)
    shapes += [*_trail(tuple(town.last_route)), *town_plan.signs()]
    shapes += _scores(board.human_count(g), board.vampire_count(g), town.tribute)
    for place, here in pawns.items():
        shapes += _pawns(place, tuple(here.items()))
    for site in town.nightmare_worlds:
        x, y = town_plan.spots()[site]
        shapes += _nightmare_world(x + 31, y + 13)
    for place in g.content.places:
        if town.people.get(place) or vampires[place]:
            shapes += _counts(place, town.people.get(place, 0), vampires[place], place in bosses)

    shown = {name for here in pawns.values() for name in here}
    names = tuple(name for name in (*g.content.characters, *g.content.species) if name in shown)
    legend, height = _legend(names, bool(bosses), bool(town.nightmare_worlds))
    return Picture(WIDTH, height, (*shapes, *legend), _alt_text(g), NIGHT)


@lru_cache(maxsize=32)
def _trail(route: tuple[str, ...]) -> tuple[Shape, ...]:
    *earlier, last = town_plan.legs(route) if route else [[]]
    shapes = [shape for leg in earlier for shape in map_parts.trail(leg, TRAIL, width=12)]
    return (*shapes, *map_parts.trail(last, TRAIL, width=12, short=PAWN))


def _scores(humans: int, vampires: int, tribute: int) -> Iterator[Shape]:
    """Along the top. They also serve as the key to the two kinds of count."""
    yield from _people(46, 32, humans, 28)
    yield Label(82, 32, "people", 28, WHITE, bold=True)
    yield from _vampires(216, 30, vampires, 25)
    yield Label(252, 32, "vampires", 28, WHITE, bold=True)
    yield Label(596, 32, "Master's victims", TYPE, WHITE, "right")
    for drop in range(TRIBUTE_TO_RISE):
        yield Disc(616 + 21 * drop, 33, 9, *((BLOOD, WHITE) if drop < tribute else (None, "#8b8fa8")))


def _people(x: float, y: float, count: int, radius: int = 17) -> list[Shape]:
    return map_parts.token(x, y, str(count), radius=radius, size=TYPE + 3, fill=WHITE, ink=INK, outline=INK)


def _vampires(x: float, y: float, count: int, half: int = 19) -> list[Shape]:
    """A red plate with two fangs."""
    jaw = half * 0.8
    outline = (
        *((-half, -jaw), (half, -jaw), (half, jaw), (half - 6, jaw + 11), (half - 12, jaw)),
        *((12 - half, jaw), (6 - half, jaw + 11), (-half, jaw)),
    )
    plate = Polygon(tuple((x + dx, y + dy) for dx, dy in outline), BLOOD, WHITE, 2)
    return [plate, Label(x, y, str(count), TYPE + 3, WHITE, "centre", bold=True)]


def _nightmare_world(x: float, y: float) -> list[Shape]:
    return [Disc(x, y, 17, "#e3d4ff", INK), Icon(x, y, NIGHTMARE_WORLD, SMALL_ICON)]


@lru_cache(maxsize=512)
def _counts(place: str, people: int, vampires: int, has_boss: bool) -> tuple[Shape, ...]:
    (x, y), (_, _, (aside, down)) = town_plan.spots()[place], _room(place)
    shapes = _people(x + aside, y + down, people) if people else []
    if vampires:
        shapes += _vampires(x + aside, y + down + (34 if people else 0), vampires)
    return (*shapes, Icon(x - 6, y - 30, CROWN, SMALL_ICON)) if has_boss else tuple(shapes)


def _room(place: str) -> tuple[int, int, tuple[int, int]]:
    return _ROOM.get(load().places[place].kind, _ROOM_AT_A_BUILDING)


@lru_cache(maxsize=256)
def _pawns(place: str, pawns: Pawns) -> tuple[Shape, ...]:
    """The first is on top. Those that there is no room for become a number."""
    (x, y), (first, last, _) = town_plan.spots()[place], _room(place)
    shown = pawns[: (last - first) // _CLOSEST + 1]
    step = min(2 * PAWN + 6, (last - first) / max(len(shown) - 1, 1))
    shapes: list[Shape] = []
    for index, (name, count) in reversed(list(enumerate(shown))):
        shapes += _pawn(name, PAWN, x + first + index * step, y - 2)
        if count > 1:
            shapes.append(
                Label(x + first + index * step, y + 16, f"×{count}", TYPE, WHITE, bold=True, halo=INK)
            )
    if hidden := sum(count for _, count in pawns[len(shown) :]):
        shapes.append(Label(x + last, y + 14, f"+{hidden}", TYPE, WHITE, bold=True, halo=INK))
    return tuple(shapes)


def _pawn(name: str, radius: int, x: float, y: float) -> list[Shape]:
    """A monster's has spikes."""
    if name in load().characters:
        return map_parts.pawn(x, y, story().face(name), radius)
    turns = ((radius * (1.0 if n % 2 else 1.28), n * math.pi / 10) for n in range(20))
    spikes = Polygon(tuple((x + r * math.cos(a), y + r * math.sin(a)) for r, a in turns), "#ff4d4d", INK, 1)
    return [spikes, *map_parts.pawn(x, y, story().face(name), radius, rim=INK)[1:]]


@lru_cache(maxsize=32)
def _legend(names: tuple[str, ...], has_boss: bool, has_world: bool) -> tuple[tuple[Shape, ...], int]:
    """Also gives the height that the picture needs for it."""
    symbols: dict[str, map_parts.Symbol] = {name: partial(_pawn, name, KEY_PAWN) for name in names}
    if has_boss:
        symbols["Boss's nest"] = lambda x, y: [Icon(x, y, CROWN, SMALL_ICON)]
    if has_world:
        symbols["Nightmare World"] = _nightmare_world
    entries = (LegendEntry(symbol, name, 50, 12 * len(name) + 10) for name, symbol in symbols.items())
    shapes = map_parts.legend(
        entries, left=10, right=WIDTH, y=BOTTOM + 30, row_height=46, size=TYPE, ink=WHITE, gap=4
    )
    last_row = max((shape.y for shape in shapes if isinstance(shape, Label)), default=BOTTOM)
    return tuple(shapes), int(last_row) + 30


def _alt_text(g: TownGame) -> str:
    """The most pressing facts first, so that a crowded board loses only the last monsters."""
    parts = [f"Map of Sunnydale. {headline(g)}."]
    parts += [f"{scooby.name} is {board.at(g, scooby.place)}." for scooby in g.state.living]
    if g.state.last_route[1:]:
        parts.append(f"Last move: {g.state.last_route[0]} to {g.state.last_route[-1]}.")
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
    parts += dict.fromkeys(f"{monster.kind}: {monster.place}." for monster in named)
    return map_parts.alt_text(parts, if_cut="/status has the rest.")
