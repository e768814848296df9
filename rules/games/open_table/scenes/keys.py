"""The names under which its draws and events are stored. No value may ever change."""

from enum import StrEnum


class DrawKey(StrEnum):
    SCENE = "scene"


class EventTopic(StrEnum):
    SCENE = "scene"
