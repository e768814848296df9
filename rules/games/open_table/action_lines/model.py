"""What an action's line says. Dice and numbers stay as notation, since they may name fields: `1d8+@Str`."""

from dataclasses import dataclass
from typing import Literal

Shape = Literal["cone", "line", "burst", "cube", "emanation"]
Trait = Literal[
    "melee",
    "ranged",
    "magical",
    "silvered",
    "adamantine",
    "agile",
    "concentration",
    "reaction",
    "bonus action",
    "self",
]


@dataclass(frozen=True, slots=True)
class Damage:
    dice: str
    kind: str = ""  # In lower case. It was typed, so make it `UserText` before it is stored.


@dataclass(frozen=True, slots=True)
class Until:
    edge: Literal["start", "end"]
    whose: Literal["user", "target"]  # Whose next turn.


@dataclass(frozen=True, slots=True)
class Inflicted:
    name: str  # With any value: "Frightened 2".
    rounds: int | None = None
    until: Until | None = None


@dataclass(frozen=True, slots=True)
class Save:
    dc: str
    against: str  # An ability, such as "Dex", or "Fortitude", "Reflex" or "Will".
    on_success: Literal["none", "half", "basic"] = "none"
    damage: tuple[Damage, ...] = ()
    inflicts: tuple[Inflicted, ...] = ()


@dataclass(frozen=True, slots=True)
class Cost:
    """`Slots 1` is one of the field Slots 1 if the sheet has that, and else 1 of the field Slots."""

    words: str


@dataclass(frozen=True, slots=True)
class Upcast:
    """What each `every` levels above the action's own add."""

    dice: str = ""  # To its first damage, or to its healing.
    times: int = 0
    every: int = 1


@dataclass(frozen=True, slots=True)
class Area:
    shape: Shape
    feet: int  # A burst's radius, a cube's side, or a cone's or line's length.
    width: int = 5  # Of a line.


@dataclass(frozen=True, slots=True)
class Use:
    """One part of a multiattack: another action of the same sheet."""

    name: str
    times: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class SheetAction:
    to_hit: str = ""  # The bonus, with its sign.
    damage: tuple[Damage, ...] = ()  # On a hit. With no `to_hit`, it always lands.
    inflicts: tuple[Inflicted, ...] = ()  # Likewise.
    save: Save | None = None  # With `to_hit`, only a target that is hit makes it.
    heals: str = ""
    temp_hp: str = ""
    times: int = 1  # Attacks, rays or darts.
    uses: tuple[Use, ...] = ()
    costs: tuple[Cost, ...] = ()
    level: int | None = None  # A spell's level or rank, where no cost of `Slots N` gives it.
    upcast: Upcast | None = None
    recharge: int = 0  # The lowest face of a d6 that brings it back.
    area: Area | None = None
    reach: int | None = None  # In feet, as are the ranges.
    range: int | None = None
    long_range: int | None = None
    traits: tuple[Trait, ...] = ()
    crits_from: int = 20
    deadly: int = 0  # Pathfinder's traits, by the sides of their die.
    fatal: int = 0
    ac_bonus: int = 0  # A reaction's, such as Shield.
    halves: bool = False  # A reaction that halves the damage just taken.
    blocks: str = ""  # A reaction that takes this much off it.
    remarks: tuple[str, ...] = ()  # The parts of the line that are left to the GM.
