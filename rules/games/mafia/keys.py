"""Strings that are stored with games."""

from enum import StrEnum

NOBODY = "nobody"  # As a target: a vote to eliminate no one, or a night's order withdrawn.


class Side(StrEnum):
    TOWN = "town"
    MAFIA = "mafia"
    ALONE = "alone"


class Fate(StrEnum):
    ALIVE = "alive"
    ELIMINATED = "eliminated"
    KILLED = "killed"
    REMOVED = "removed"


class Chat(StrEnum):
    MAFIA = "mafia"
    MASONS = "masons"
    DEAD = "dead"


class Result(StrEnum):
    TOWN = "town"
    MAFIA = "mafia"
    SERIAL_KILLER = "serial killer"
    DRAW = "draw"


class DrawKey(StrEnum):
    ROLES = "roles"
    HUNCH = "hunch"
    MOVE = "move"


class EventTopic(StrEnum):
    SET_UP = "set-up"
    ROLE = "role"
    VOTE = "vote"
    UNVOTE = "unvote"
    HAMMER = "hammer"
    DEADLINE = "deadline"
    SPARED = "spared"
    ELIMINATED = "eliminated"
    DUSK = "dusk"
    ORDER = "order"
    KILL_ORDER = "kill-order"
    CHAT = "chat"
    WELCOME = "welcome"
    FINDING = "finding"
    DAWN = "dawn"
    QUIET_NIGHT = "quiet-night"
    KILLED = "killed"
    REMOVED = "removed"
    EPITAPH = "epitaph"
    JESTER = "jester"
