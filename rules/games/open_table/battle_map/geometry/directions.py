"""Directions as people type them: `north`, `up left`, `NE 10ft` or `3 squares west`."""

import re

from rules.games.open_table.battle_map.geometry.cells import FEET, Cell

_SIDES = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
COMPASS: dict[str, Cell] = _SIDES | {
    first + second: (_SIDES[second][0], _SIDES[first][1])
    for first in ("north", "south")
    for second in ("east", "west")
}
_OTHER_NAMES = {"up": "north", "down": "south", "right": "east", "left": "west"}
_INITIALS = {"".join(side[0] for side in _SIDES if side in name): name for name in COMPASS}
_DISTANCE = re.compile(r"([0-9]{1,3}) ?(ft\.?|feet|'|squares?|cells?|sq)?")


def named(words: str) -> str | None:
    """Its key in `COMPASS`."""
    name = "".join(_OTHER_NAMES.get(word, word) for word in re.split("[ -]", words.casefold().strip()))
    return name if name in COMPASS else _INITIALS.get(name)


def read(words: str) -> tuple[str, int] | None:
    """A key of `COMPASS`, and feet. With no distance it is one cell."""
    found = _DISTANCE.search(words := words.casefold())
    way = (words[: found.start()] + words[found.end() :] if found else words).strip()
    unit = found and found[2]
    # "E 10" is a cell, and "E" a column.
    if not (name := named(way)) or (len(way) == 1 and not unit):
        return None
    return name, int(found[1]) * (FEET if unit and unit[0] in "sc" else 1) if found else FEET
