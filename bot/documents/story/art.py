"""The pictures that every game has: portraits, and banners for its big moments."""

from functools import lru_cache

from rules.engine import Box, Disc, Face, Icon, Picture, Polygon, Shape

PORTRAIT = 128
BANNER = 720, 220
RAYS = 7


def shade(colour: str, light: float) -> str:
    """Below 1 it is darker, and above 1 it is nearer to white."""
    parts = (int(colour[at : at + 2], 16) for at in (1, 3, 5))
    mixed = (part * light if light <= 1 else part + (255 - part) * (light - 1) for part in parts)
    return "#" + "".join(f"{round(part):02x}" for part in mixed)


@lru_cache(maxsize=512)
def portrait(face: Face, name: str) -> Picture:
    shapes: list[Shape] = [Disc(64, 64, 55, shade(face.colour, 1.55)), Icon(64, 64, face.icon, 112)]
    if face.badge:
        shapes += [Disc(103, 103, 23, "#ffffff", shade(face.colour, 0.55), 3), Icon(103, 103, face.badge, 40)]
    return Picture(PORTRAIT, PORTRAIT, tuple(shapes), name, face.colour)


def banner(face: Face, icon: str, alt: str) -> Picture:
    """The character in the middle, between two signs of what happened."""
    width, height = BANNER
    x, y, dark = width / 2, height / 2, shade(face.colour, 0.3)
    shapes: list[Shape] = []
    for ray in range(RAYS):
        top = y + (ray - RAYS / 2 + 0.25) * 170
        for edge in (0, width):
            shapes.append(Polygon(((x, y), (edge, top), (edge, top + 85)), shade(face.colour, 0.42)))
    shapes += [Disc(x, y, 132, f"{face.colour}44"), Disc(x, y, 100, shade(face.colour, 1.55), face.colour, 8)]
    shapes.append(Icon(x, y, face.icon, 180))
    for side in (x - 235, x + 235) if icon else ():
        shapes += [Disc(side, y, 58, shade(face.colour, 1.75), face.colour, 4), Icon(side, y, icon, 92)]
    shapes.append(Box(0, 0, width, height, None, face.colour, 4))
    return Picture(width, height, tuple(shapes), alt, dark)
