"""The names under which its rolls, events and news are stored. No value may ever change."""

from enum import StrEnum


class RollKey(StrEnum):
    DEATH_SAVE = "death-save"
    CONCENTRATION = "concentration"
    PERSISTENT_DAMAGE = "persistent-damage"
    PERSISTENT_CHECK = "persistent-check"
    HIT_DIE = "hit-die"


class EventTopic(StrEnum):
    HEALTH = "health"
    DEATH_SAVE = "death-save"
    CONCENTRATION = "concentration"
    PERSISTENT_DAMAGE = "persistent-damage"
    RESTED = "rested"
    GIFT = "gift"
    COMPANION = "companion"


class NewsKind(StrEnum):
    """Those of the topic `health` are also the names of their beats."""

    FALLS = "falls"
    SLAIN = "slain"
    DIES = "dies"
    KILLED_OUTRIGHT = "killed-outright"
    WORSENS = "worsens"
    STABLE = "stable"
    WAKES = "wakes"
    RETURNS = "returns"
    CONCENTRATION_CHECK = "concentration-check"
