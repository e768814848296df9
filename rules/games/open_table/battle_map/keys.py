"""The names under which a map's events are stored. No value may ever change."""

from enum import StrEnum


class MapDraw(StrEnum):
    MAP = "map"


class MapTopic(StrEnum):
    LAID = "map-laid"
    CHANGED = "map-changed"
    PLACED = "map-placed"
    REVEALED = "map-revealed"
    MOVE = "map-move"
