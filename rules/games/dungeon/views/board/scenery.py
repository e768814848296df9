"""All that is round the rooms: the sky, the rock, stairs, the dark and rubble."""

from functools import cache, lru_cache

from rules.games.dungeon.views.board.plan import GATE_X, GROUND, MARGIN, ROCK, WIDTH, Frame
from rules.kit import Box, Disc, Icon, Label, Line, Polygon, Shape

INK, PALE, GOLD, DARK = "#2a1f17", "#f6ecd6", "#ffd23f", "#120e12"
STRATA = ("#5b4532", "#4d3d33", "#423937", "#39353b", "#32303b")
LAIR_ROCK = "#2f1d3d"
TYPE = 25
Shapes = tuple[Shape, ...]


@cache
def surface(*, falling: bool) -> Shapes:
    sky, haze, hill = ("#e9764a", "#f6b067", "#9c6a45") if falling else ("#7fc1ec", "#b9e0f5", "#86bd78")
    stone, mortar, left = "#a9a49b", "#6c675f", GATE_X - 62
    return (
        Box(0, 0, WIDTH, GROUND, sky),
        Box(0, 70, WIDTH, GROUND - 70, haze),
        Disc(850, 34, 24, "#fff0a8"),
        Polygon(((0, GROUND), (0, 84), (90, 58), (210, 96), (300, 76), (440, GROUND)), hill),
        Polygon(((440, GROUND), (590, 84), (700, 104), (810, 74), (WIDTH, 98), (WIDTH, GROUND)), hill),
        *(Icon(x, GROUND - 30, "🌲", 72) for x in (34, 92)),
        *(Box(left - 6 + 37 * at, 10, 25, 26, stone, mortar) for at in range(4)),
        Box(left - 6, 30, 136, 16, stone, mortar),
        Box(left, 44, 124, GROUND - 42, stone, mortar),
        Box(GATE_X - 32, 60, 64, 110, DARK, mortar, 4, 32),
        Box(232, 96, 8, 40, "#5d3d1e"),
        Box(156, 66, 160, 40, "#f0d9a6", "#5d3d1e", 3, 6),
        Label(236, 86, "Entrance", 30, INK, "centre", True),
    )


@lru_cache(maxsize=64)
def rock(number: int, top: float, bottom: float, *, lair: bool) -> Shapes:
    """From the floor above down to the bottom of this one, and a little further."""
    colour, upper = LAIR_ROCK if lair else STRATA[(number - 1) % len(STRATA)], top - ROCK
    edge = [(x, upper + (4 + (x * number) % 11 if number > 1 else 0)) for x in range(0, WIDTH + 1, 75)]
    shapes: list[Shape] = [Polygon((*edge, (WIDTH, bottom + 20), (0, bottom + 20)), colour)]
    for at in range(10):
        x, y = (at * 197 + number * 83) % (WIDTH - 30), upper + 18 + (at * 61) % (bottom - upper - 24)
        shapes.append(Box(x, y, 16 + at % 3 * 8, 10, "#ffffff14", radius=5))
    if number == 1:
        shapes.append(Box(0, GROUND - 2, WIDTH, 10, "#4f9a45"))
    return tuple(shapes)


@lru_cache(maxsize=64)
def stairs(head: float, foot: float, top: float) -> Shapes:
    """A shaft through the rock above `top`, with steps in it."""
    upper, way = top - ROCK, 1 if foot >= head else -1
    count = max(4, min(round(abs(foot - head) / 24), 14))
    start, run, rise = head - 28 * way, (abs(foot - head) + 28) * way / count, ROCK / count
    steps = [(start + run * (at + side), upper + rise * (at + 0.6)) for at in range(count) for side in (0, 1)]
    shaft = (
        (start, upper),
        (head + 34 * way, upper),
        (foot + 30 * way, top - 16),
        (foot + 30 * way, top + 2),
    )
    under = ((foot, top + 2), (max(start, foot - 90) if way > 0 else min(start, foot + 90), top + 2))
    return (
        Polygon((*shaft, *under), DARK),
        Polygon((*steps, *under), "#cdbb98"),
        Line((*steps, under[0]), PALE, 3),
        Polygon(((head - 13, upper - 4), (head + 13, upper - 4), (head, upper + 14)), "#5fe0d0", DARK),
    )


@lru_cache(maxsize=64)
def title(words: str, top: float, stairs_at: tuple[float, float] | None, colour: str) -> Shapes:
    """On whichever side the stairs leave more room."""
    low, high = sorted(stairs_at or (WIDTH, WIDTH))
    on_left = low - 44 >= 13 * len(words) or low > WIDTH - high
    x = MARGIN + 4 if on_left else WIDTH - MARGIN - 4
    return (Label(x, top - 21, words, 27, colour, "left" if on_left else "right", True, halo=DARK),)


@lru_cache(maxsize=128)
def unseen(frame: Frame, *, watched: bool) -> Shapes:
    x, y = frame.centre, frame.y + frame.height / 2
    room = Box(*frame, DARK, "#ffffff22", 2, 10)
    if not watched:
        return room, Label(x, y, "?", 40, "#8a7f8c", "centre", True)
    eyes = (Polygon(((x + 6 * s, y + 5), (x + 26 * s, y - 8), (x + 22 * s, y + 7)), GOLD) for s in (-1, 1))
    return room, *eyes


@lru_cache(maxsize=16)
def sealed_lair(frame: Frame, needs: str) -> Shapes:
    y = frame.y + frame.height / 2
    return (
        Box(*frame, DARK, "#a569d6", 3, 12),
        Disc(frame.x + 56, y, 34, "#8e44ad"),
        Icon(frame.x + 56, y, "💀", 54),
        Label(frame.centre + 40, y, needs, 30, PALE, "centre", True, frame.width - 120),
    )


@lru_cache(maxsize=64)
def rubble(frame: Frame) -> Shapes:
    x, _, width, height = frame
    base, peak = frame.bottom, min(height * 0.6, 90)
    outline = ((0, 0), (0, 0.4), (0.2, 0.8), (0.38, 0.6), (0.58, 1), (0.8, 0.55), (1, 0.7), (1, 0))
    heap = tuple((x + across * width, base - up * peak) for across, up in outline)
    return (
        Box(*frame, "#1d1718", radius=10),
        Polygon(heap, "#6b625c"),
        Icon(x + width * 0.3, base - 24, "🪨", 54),
        Icon(x + width * 0.7, base - peak * 0.6, "🪨", 54),
    )
