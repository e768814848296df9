"""The dungeon in cross-section: a row of rooms for each floor, joined by stairs."""

from collections.abc import Iterator
from functools import partial

from rules.games.dungeon.content.printed import CAST
from rules.games.dungeon.rules import layout, stacks, wording
from rules.games.dungeon.state import ENTRANCE, DungeonGame, Hero, Room
from rules.kit import Box, Disc, Label, Line, Picture, Polygon, Shape, plural
from rules.kit.map_parts import LegendEntry, alt_text, legend, token

WIDTH, MARGIN, GAP, TOKEN = 1000, 14, 10, 18
TOP, ROOM_HEIGHT, BETWEEN, LEGEND = 70, 176, 56, 100
INK, STONE, FLOOR, LAIR = "#241f1a", "#3a342e", "#f4ead5", "#e3d3f0"
MONSTER, GOLD, STAIRS, PALE = "#b71c1c", "#f2b705", "#7fd1c7", "#f4ead5"


def draw(g: DungeonGame) -> Picture:
    state = g.state
    floors = [row for floor in range(1, layout.lair_floor(g) + 1) if (row := layout.rooms_on(state, floor))]
    pitch = min(200, (WIDTH - 2 * MARGIN + GAP) // max(map(len, floors), default=1))
    corners: dict[str, tuple[float, float]] = {}
    for at, row in enumerate(floors):
        left = (WIDTH - pitch * len(row) + GAP) / 2 - pitch * min(room.column for room in row)
        for room in row:
            corners[room.id] = (left + pitch * room.column, TOP + BETWEEN + at * (ROOM_HEIGHT + BETWEEN))
    bottom = TOP + len(floors) * (ROOM_HEIGHT + BETWEEN) + BETWEEN
    shapes: list[Shape] = [*_entrance(g), *_stairways(g, corners, pitch - GAP)]
    for room in state.rooms.values():
        shapes += _room(g, room, *corners[room.id], pitch - GAP)
    return Picture(WIDTH, bottom + LEGEND, (*shapes, *_legend(g, bottom)), _alt(g), STONE)


def _token(hero: Hero, x: float, y: float, *, active: bool = False) -> list[Shape]:
    outline, stroke = (GOLD, 4) if active else ("#ffffff", 2)
    fill = CAST[hero.name].colour
    return token(
        x, y, hero.name[0], radius=TOKEN, size=28, fill=fill, ink="#ffffff", outline=outline, stroke=stroke
    )


def _entrance(g: DungeonGame) -> Iterator[Shape]:
    yield Box(290, MARGIN, 420, TOP - MARGIN, "#cfe8c4", radius=10)
    yield Label(304, 42, ENTRANCE, 30, INK, bold=True)
    for at, hero in enumerate(hero for hero in g.state.heroes.values() if hero.room == ENTRANCE):
        yield from _token(hero, 470 + 42 * at, 42, active=hero is g.state.active)


def _stairways(g: DungeonGame, corners: dict[str, tuple[float, float]], width: int) -> Iterator[Shape]:
    tops = [(WIDTH / 2, float(TOP), 1)]
    tops += [
        (corners[room.id][0] + width / 2, corners[room.id][1] + ROOM_HEIGHT, room.floor + 1)
        for room in g.state.rooms.values()
        if room.stairs
    ]
    for x, y, floor in tops:
        below = corners.get(layout.room_id(floor, 0))
        end, middle, foot = below[0] + width / 2 if below else x, y + BETWEEN * 0.4, y + BETWEEN - 2
        yield Line(((x, y), (x, middle), (end, middle), (end, foot - 12)), STAIRS, 8)
        yield Polygon(((end - 16, foot - 18), (end + 16, foot - 18), (end, foot)), STAIRS)


def _room(g: DungeonGame, room: Room, x: float, y: float, width: int) -> Iterator[Shape]:
    colour = LAIR if room.floor == layout.lair_floor(g) else FLOOR
    if room.column:
        door = x + width if room.column < 0 else x - GAP
        yield Box(door - 2, y + 70, GAP + 4, 36, colour)
    yield Box(x, y, width, ROOM_HEIGHT, colour, radius=10)
    special = "*" if g.content.rooms[room.card].effect else ""
    yield Label(x + 10, y + 22, room.id + special, 32, INK, bold=True)
    if room.stack:
        xykon = room is stacks.xykon_room(g)
        yield Box(x + 6, y + 46, 48, 42, "#000000" if xykon else MONSTER, "#39e639" if xykon else None, 4, 6)
        yield Label(x + 30, y + 67, str(len(room.stack)), 32, "#ffffff", "centre", bold=True)
    if room.pile:
        yield from token(
            x + 83, y + 67, str(len(room.pile)), radius=22, size=30, fill=GOLD, ink=INK, outline=INK
        )
    across = max(3, width // 38)
    for at, hero in enumerate(hero for hero in g.state.heroes.values() if hero.room == room.id):
        place = (x + 20 + 36.5 * (at % across), y + 114 + 39 * (at // across))
        yield from _token(hero, *place, active=hero is g.state.active)


_SYMBOLS = (
    LegendEntry(lambda x, y: [Box(x - 15, y - 14, 30, 28, MONSTER, radius=5)], "monsters", 54, 128),
    LegendEntry(
        lambda x, y: [Box(x - 15, y - 14, 30, 28, "#000000", "#39e639", 3, 5)], "with Xykon", 54, 153
    ),
    LegendEntry(lambda x, y: [Disc(x, y, 15, GOLD)], "loot", 50, 71),
    LegendEntry(
        lambda x, y: [Polygon(((x - 16, y - 10), (x + 16, y - 10), (x, y + 12)), STAIRS)],
        "stairs     * special     west is left",
        50,
        434,
    ),
)


def _legend(g: DungeonGame, y: float) -> Iterator[Shape]:
    row = partial(legend, right=WIDTH, row_height=48, size=28, ink=PALE)
    heroes = [
        LegendEntry(partial(_token, hero), hero.name, 48, 30 + 14 * len(hero.name))
        for hero in g.state.heroes.values()
    ]
    yield from row(_SYMBOLS, left=6, y=y + 22)
    yield from row(heroes, left=8, y=y + 70)


def _alt(g: DungeonGame) -> str:
    parts = ["Map of the dungeon.", *(f"{hero.name}: {hero.room}." for hero in g.state.heroes.values())]
    for floor in range(1, layout.lair_floor(g) + 1):
        row = sorted(layout.rooms_on(g.state, floor), key=lambda room: room.column)
        if row:
            parts.append(
                f"{layout.floor_name(g, floor).capitalize()}, west to east: {', '.join(map(_alt_room, row))}."
            )
    return alt_text(parts)


def _alt_room(room: Room) -> str:
    facts = [plural(len(room.stack), "monster")] if room.stack else []
    facts += wording.loot_and_stairs(room)
    return f"{room.id} ({', '.join(facts)})" if facts else room.id
