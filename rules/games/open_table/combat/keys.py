"""The names under which a fight's rolls and events are stored. No value may ever change."""

from enum import StrEnum


class FightRoll(StrEnum):
    ATTACK = "attack"
    BONUS = "attack-bonus"
    SAVE = "save"
    DAMAGE = "damage"
    HEALING = "healing"
    RECHARGE = "recharge"


class FightTopic(StrEnum):
    ATTACK = "attack"
    USE = "use"
    SAVE = "save"
    EFFECT = "effect"
    NOTE = "fight-note"
    REACTION = "reaction"
    APPROVAL = "approval"
    SETTINGS = "fight-settings"
