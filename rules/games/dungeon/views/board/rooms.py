"""An explored room, and what is in it."""

import textwrap
from functools import lru_cache
from typing import NamedTuple

from rules.games.dungeon.views.board.plan import LINE, PAWN, ROOMY, ROW, SLAB, WALL, Frame, Point
from rules.games.dungeon.views.board.scenery import GOLD, INK, PALE, TYPE, Shapes
from rules.kit import Box, Disc, Face, Icon, Label, Line, Shape

ICON, SMALL_ICON = 54, 34
DANGER = "#c62828"
_STONE, _LAIR = ("#efdcb2", "#dcc596", "#7c6446"), ("#dcc6ee", "#c8aee0", "#5e3f7d")


class Decor(NamedTuple):
    id: str
    name: str
    short_name: str
    icon: str
    special: bool
    lair: bool
    has_west_door: bool


def _name_lines(decor: Decor, width: float) -> list[str]:
    if width < ROOMY:
        return [decor.short_name]
    letters = int(width / 11)
    first, *rest = textwrap.wrap(decor.name, letters, break_long_words=False) or [""]
    if len(" ".join(rest)) > letters + 2 and decor.short_name != decor.name:
        return [decor.short_name]
    return [first, " ".join(rest)] if rest else [first]


def _upper_row(frame: Frame) -> float:
    return frame.y + 4 + LINE * (2 if frame.width >= ROOMY else 1) + ROW / 2


@lru_cache(maxsize=256)
def room(frame: Frame, decor: Decor) -> Shapes:
    x, y, width, _ = frame
    (wall, brick, slab), floor = _LAIR if decor.lair else _STONE, frame.bottom - SLAB
    shapes: list[Shape] = [
        Box(*frame, wall, radius=10),
        Box(x + width * 0.52, floor - 46, 30, 12, brick, radius=2),
        Box(x + width * 0.52 - 18, floor - 31, 30, 12, brick, radius=2),
        Box(x, floor, width, SLAB, slab),
        Label(x + 5, floor + SLAB / 2, decor.id, 28, "#ffffff", bold=True),
        Icon(x + min(width * 0.26, 44), _upper_row(frame), decor.icon, ICON),
    ]
    if decor.has_west_door:
        shapes.append(Box(x - WALL - 1, floor - 46, WALL + 2, 46, brick))
    if decor.special:
        shapes.append(Icon(x + 50, floor + SLAB / 2, "⭐", 24))
    for at, line in enumerate(_name_lines(decor, width)):
        shapes.append(Label(frame.centre, y + 18 + LINE * at, line, TYPE, INK, "centre", True, width - 6))
    return tuple(shapes)


@lru_cache(maxsize=64)
def cracks(frame: Frame) -> Shapes:
    """On a room that may fall next."""
    x, y = frame.x + frame.width * 0.78, _upper_row(frame) - 22
    crack = ((x + 14, y - 6), (x - 4, y + 12), (x + 8, y + 24), (x - 10, y + 46))
    return Box(*frame, "#e5393522", DANGER, 5, 10), Line(crack, INK, 4)


@lru_cache(maxsize=128)
def loot(frame: Frame, count: int) -> Shapes:
    """A heap of gold, with its size on it."""
    x, base = frame.x + frame.width - (40 if frame.width >= ROOMY else 22), frame.bottom - 2
    half = 34 if frame.width >= ROOMY else 24
    coins = ((-half + 9, -9), (half - 9, -9), (-half / 2 + 2, -21), (half / 2 - 2, -21), (0, -28))
    return (
        *(Disc(x + dx, base + dy, 10, GOLD, "#8a5a00") for dx, dy in coins),
        Disc(x, base - 14, 14, GOLD),
        Label(x, base - 15, str(count), 28, INK, "centre", True),
    )


def _shares_the_floor(frame: Frame, heroes: int) -> bool:
    """Whether monsters have room to stand beside the heroes."""
    return heroes > 0 and frame.width >= (heroes + 1) * (2 * PAWN + 6)


@lru_cache(maxsize=128)
def monsters(frame: Frame, face: Face, count: int, heroes: int, *, boss: bool) -> Shapes:
    """The top one, on a square so that it is not taken for a hero, and how many there are."""
    x = frame.x + frame.width - PAWN - (10 if frame.width >= ROOMY else 2)
    y = frame.standing if _shares_the_floor(frame, heroes) else _upper_row(frame)
    fill, rim = ("#b57be0", GOLD) if boss else ("#ffd9d0", DANGER)
    shapes: list[Shape] = [
        Box(x - PAWN, y - PAWN, 2 * PAWN, 2 * PAWN, fill, rim, 4, 10),
        Icon(x, y, face.icon, ICON),
    ]
    if boss:
        shapes.append(Icon(x, y - PAWN - 2, "👑", SMALL_ICON))
    if count > 1:
        shapes.append(Disc(x - PAWN + 2, y + PAWN - 10, 15, DANGER, PALE))
        shapes.append(Label(x - PAWN + 2, y + PAWN - 10, str(count), TYPE, "#ffffff", "centre", True))
    return tuple(shapes)


def pawn_places(frame: Frame, heroes: int, *, with_monsters: bool) -> list[Point]:
    """In a row, overlapping if they must. A crowd in a narrow room stands in two."""
    width = frame.width - (2 * PAWN + 14 if with_monsters and _shares_the_floor(frame, heroes) else 0)
    across = heroes if heroes * PAWN * 1.2 <= width else -(-heroes // 2)
    step = min(2 * PAWN + 4, (width - 2 * PAWN - 4) / max(across - 1, 1))
    left = frame.x + width / 2 - step * (across - 1) / 2
    rise = 30 if across < heroes else 0
    return [(left + step * (at % across), frame.standing - rise * (at < across)) for at in range(heroes)]
