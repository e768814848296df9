"""The skies and the floating island that the pictures are drawn on."""

from functools import cache

from rules.games.anima.content.adventures import Sky
from rules.kit import Box, Disc, Icon, Polygon, Shape

WIDTH = 840
BANDS = 14
# The top of the sky, its foot, and the island's turf.
_COLOURS: dict[Sky, tuple[str, str, str]] = {
    "dawn": ("#4a4f9e", "#ffc79a", "#6fae62"),
    "day": ("#2672c4", "#bfe6fa", "#67b85a"),
    "dusk": ("#33265f", "#f08f62", "#6b8f57"),
    "night": ("#0d1233", "#34478c", "#3d6b62"),
    "storm": ("#1d2433", "#687893", "#55706a"),
    "snow": ("#47658f", "#cfdfee", "#f4f8fc"),
    "cave": ("#170f2b", "#54408a", "#7a6aa6"),
}
_SPECKLED = ("night", "snow", "cave")


def _mix(first: str, second: str, share: float) -> str:
    parts = ((int(first[at : at + 2], 16), int(second[at : at + 2], 16)) for at in (1, 3, 5))
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in parts)


@cache
def sky(name: Sky, height: int) -> tuple[Shape, ...]:
    top, foot, _ = _COLOURS[name]
    band = height / BANDS
    shapes: list[Shape] = [
        Box(0, n * band, WIDTH, band + 1, _mix(top, foot, n / (BANDS - 1))) for n in range(BANDS)
    ]
    if name in _SPECKLED:
        shapes += [
            Disc(n * n * 37 % WIDTH, 110 + n * 53 % (height - 110), 2 + n % 2, "#ffffffaa") for n in range(36)
        ]
    if name != "cave":
        cloud = _mix(foot, "#ffffff", 0.3)
        shapes += [Disc(x, height + 14 - x * 7 % 30, 62, cloud) for x in range(10, WIDTH + 60, 82)]
    return tuple(shapes)


@cache
def island(name: Sky, icons: tuple[str, str, str], ground: int) -> tuple[Shape, ...]:
    """With its landmark in the middle. `ground` is the height of its turf."""
    middle, turf = WIDTH / 2, _COLOURS[name][2]
    rock = [(-250, 0), (250, 0), (190, 46), (120, 58), (60, 100), (0, 84), (-50, 116), (-120, 62), (-200, 44)]
    shade = [(60, 0), (250, 0), (190, 46), (120, 58), (60, 100), (0, 84)]
    return (
        Disc(middle, ground - 72, 104, "#ffffff40"),
        Polygon(tuple((middle + x, ground + y) for x, y in rock), "#5d4a52"),
        Polygon(tuple((middle + x, ground + y) for x, y in shade), "#473842"),
        Box(middle - 262, ground - 10, 524, 24, turf, radius=12),
        Icon(middle, ground - 74, icons[0], 170),
        Icon(middle - 170, ground - 46, icons[1], 96),
        Icon(middle + 170, ground - 46, icons[2], 96),
    )
