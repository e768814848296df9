"""The shape of a system's rules. Each system fills in one `Rulebook`, and nothing else asks which it is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from typing import Literal

from rules.games.open_table.action_lines.model import SheetAction
from rules.games.open_table.rules.sheet.field_names import SIX_ABILITIES

ATTACK, AC, DC, NEAR, FAR = "attack", "ac", "dc", "near", "far"
ADVANTAGE, DISADVANTAGE = 1, -1
ALWAYS = 99  # A margin that no bonus to AC can overcome.
HALF = Fraction(1, 2)


class Degree(IntEnum):
    FUMBLE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL = 3


@dataclass(frozen=True, slots=True)
class Verdict:
    degree: Degree
    margin: int  # How much higher the AC or DC could have been, with the roll still a success.


@dataclass(frozen=True, slots=True)
class Shift:
    """A bonus or penalty. Where they do not stack, each kind has its best bonus and its worst penalty."""

    to: tuple[str, ...]  # `ATTACK`, `AC`, `DC`, or saves by name.
    amount: int
    kind: Literal["status", "circumstance"]
    per_value: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class ConditionRule:
    # On its bearer's `ATTACK` and saves by name, and on attacks at its bearer from `NEAR` and `FAR`.
    edges: Mapping[str, int] = field(default_factory=dict)
    shifts: tuple[Shift, ...] = ()
    fails: tuple[str, ...] = ()
    from_value: int = 0
    stops_actions: bool = False
    needs_actions: bool = False  # It lapses while its bearer cannot act.
    critical_from_near: bool = False
    resists_all: bool = False


@dataclass(frozen=True, slots=True)
class Met:
    """The defences that one type of damage meets, each with its value."""

    resistance: int | None
    weakness: int | None


def _plainly(natural: int, total: int, against: int, crits_from: int = 20) -> Verdict:
    return Verdict(Degree.SUCCESS if total >= against else Degree.FAILURE, total - against)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulebook:
    """The defaults are those of a table with no system."""

    judge_attack: Callable[[int, int, int, int], Verdict] = _plainly
    judge_save: Callable[[int, int, int], Verdict] = _plainly
    naturals: tuple[int, ...] = ()  # The faces that have a rule of their own.
    critical_doubles: Literal["dice", "total"] = "dice"
    # The share of the damage that each degree of a save leaves, where a success halves it.
    shares: tuple[Fraction | int, ...] = (1, 1, HALF, HALF)
    least_damage: int = 0
    defend: Callable[[int, Met], int] | None = None
    conditions: Mapping[str, ConditionRule] = field(default_factory=dict)
    bonuses_stack: bool = True
    saves: tuple[str, ...] = SIX_ABILITIES
    other_saves: Mapping[str, str] = field(default_factory=dict)  # What another system's saves are here.
    saves_use_abilities: bool = True
    magic_resistance: bool = False
    long_range_edge: int = 0
    attack_penalties: tuple[int, ...] = (0,)  # For a turn's first attack, its second, and so on.
    agile_penalties: tuple[int, ...] = (0,)
    actions_a_turn: int | None = None
    common_actions: Mapping[str, SheetAction] = field(default_factory=dict)  # Open to every sheet.
