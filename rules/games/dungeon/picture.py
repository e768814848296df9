"""The dungeon in cross-section: a row of rooms for each floor, joined by stairs."""

from collections.abc import Iterator

from rules.games.dungeon import layout, stacks
from rules.games.dungeon.printed import CAST
from rules.games.dungeon.state import ENTRANCE, DungeonGame, Hero, Room
from rules.kit import Box, Disc, Label, Line, Picture, Polygon, Shape, plural

WIDTH, MARGIN, GAP, TOKEN = 1000, 14, 10, 18
TOP, ROOM_HEIGHT, BETWEEN, LEGEND = 70, 176, 56, 100
INK, STONE, FLOOR, LAIR = "#241f1a", "#3a342e", "#f4ead5", "#e3d3f0"
MONSTER, GOLD, STAIRS, PALE = "#b71c1c", "#f2b705", "#7fd1c7", "#f4ead5"
MOST_ALT = 1024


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


def _token(hero: Hero, x: float, y: float, *, active: bool = False) -> Iterator[Shape]:
    yield Disc(x, y, TOKEN, CAST[hero.name].colour, GOLD if active else "#ffffff", 4 if active else 2)
    yield Label(x, y, hero.name[0], 28, "#ffffff", "centre", bold=True)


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
    special = "*" * bool(g.content.rooms[room.card].effect)
    yield Label(x + 10, y + 22, room.id + special, 32, INK, bold=True)
    if room.stack:
        xykon = room is stacks.xykon_room(g)
        yield Box(x + 6, y + 46, 48, 42, "#000000" if xykon else MONSTER, "#39e639" if xykon else None, 4, 6)
        yield Label(x + 30, y + 67, str(len(room.stack)), 32, "#ffffff", "centre", bold=True)
    if room.pile:
        yield Disc(x + 83, y + 67, 22, GOLD, INK)
        yield Label(x + 83, y + 67, str(len(room.pile)), 30, INK, "centre", bold=True)
    across = max(3, width // 38)
    for at, hero in enumerate(hero for hero in g.state.heroes.values() if hero.room == room.id):
        place = (x + 20 + 36.5 * (at % across), y + 114 + 39 * (at // across))
        yield from _token(hero, *place, active=hero is g.state.active)


def _legend(g: DungeonGame, y: float) -> Iterator[Shape]:
    yield Box(MARGIN + 4, y + 8, 30, 28, MONSTER, radius=5)
    yield Label(60, y + 22, "monsters", 28, PALE)
    yield Box(200, y + 8, 30, 28, "#000000", "#39e639", 3, 5)
    yield Label(242, y + 22, "with Xykon", 28, PALE)
    yield Disc(420, y + 22, 15, GOLD)
    yield Label(445, y + 22, "loot", 28, PALE)
    yield Polygon(((525, y + 12), (557, y + 12), (541, y + 34)), STAIRS)
    yield Label(566, y + 22, "stairs     * special     west is left", 28, PALE)
    x = MARGIN + TOKEN
    for hero in g.state.heroes.values():
        yield from _token(hero, x, y + 70)
        yield Label(x + 24, y + 70, hero.name, 28, PALE)
        x += 78 + 14 * len(hero.name)


def _alt(g: DungeonGame) -> str:
    parts = ["Map of the dungeon.", *(f"{hero.name}: {hero.room}." for hero in g.state.heroes.values())]
    for floor in range(1, layout.lair_floor(g) + 1):
        row = sorted(layout.rooms_on(g.state, floor), key=lambda room: room.column)
        if row:
            parts.append(
                f"{layout.floor_name(g, floor).capitalize()}, west to east: {', '.join(map(_alt_room, row))}."
            )
    alt = " ".join(parts)
    return alt if len(alt) <= MOST_ALT else alt[: MOST_ALT - 1] + "…"


def _alt_room(room: Room) -> str:
    facts = [plural(len(room.stack), "monster")] * bool(room.stack) + [f"{len(room.pile)} loot"] * bool(
        room.pile
    )
    facts += ["stairs"] * room.stairs
    return room.id + f" ({', '.join(facts)})" * bool(facts)
