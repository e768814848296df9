"""Conditions, and what a blow did."""

from typing import Literal

from msgspec import field

from rules.kit import Saved, UserText
from rules.kit.ranges import Count

Edge = Literal["start", "end"]
Health = Literal["", "unhurt", "hurt", "bloodied", "down"]


class Expiry(Saved, omit_defaults=True):
    """The start or end of a turn of the sheet `whose`."""

    edge: Edge
    whose: str
    begun: bool = False  # That turn is under way.
    round: int = 0  # While they have no place in an order: the round that it ends with instead.


class Condition(Saved, omit_defaults=True):
    name: UserText
    rounds: int | None = None
    until: Expiry | None = None
    held_by: str = ""  # The sheet whose concentration keeps it up.
    spell: UserText | None = None  # What is concentrated on.


class DeathSaves(Saved, omit_defaults=True):
    """A sheet has these while it is dying. Pathfinder counts in the condition Dying instead."""

    successes: Count = 0
    failures: Count = 0


class Harm(Saved, omit_defaults=True):
    """Damage or healing, with what is needed to take it back. Its Hp are as secret as the sheet's."""

    amount: int = 0
    is_healing: bool = False
    before: int | None = None  # None if the sheet has no Hp, or is dead.
    after: int | None = None
    absorbed: int = 0  # By Temp Hp.
    health: Health = ""
    # As they were before it, if it could change them.
    conditions: list[Condition] | None = None
    death_saves: DeathSaves | None = None
    turn: str = ""  # The one that they had yet to take that round.
    held: list[tuple[str, Condition]] = field(default_factory=list)


class News(Saved, omit_defaults=True):
    """What follows from a blow. It waits, within one move, for the blow's own line."""

    kind: str
    number: int = 0
