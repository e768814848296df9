"""What a fight keeps besides the numbers on the sheets."""

from typing import Literal

from msgspec import field

from rules.games.open_table.state.conditions import Edge, Harm
from rules.kit import Saved, UserText
from rules.kit.ranges import Count


class Affliction(Saved, omit_defaults=True):
    """A condition that an action gives, and how long it lasts."""

    name: UserText
    rounds: int | None = None
    until: tuple[Edge, Literal["user", "target"]] | None = None


class Effect(Saved, omit_defaults=True):
    """What an action does to one sheet, once its dice and the sheet's defences have had their say."""

    target: str
    damage: int | None = None
    critical: bool = False
    healing: int | None = None
    temp_hp: int | None = None
    afflictions: list[Affliction] = field(default_factory=list)
    concentration: bool = False
    # Of an attack: its roll's number, and how far it beat the AC.
    roll: int = 0
    margin: int = 0
    melee: bool = False


class Hit(Saved, omit_defaults=True):
    """An attack that a reaction may still answer."""

    by: UserText
    effect: Effect
    harm: Harm
    round: int
    gave: list[UserText] = field(default_factory=list)  # The conditions that were new.
    earlier: bool = False  # It was taken before the sheet's present turn began.


class Fight(Saved, omit_defaults=True):
    """One sheet's part, which only its keeper and the GM may see."""

    order: str = ""  # The id of the turn order that all this belongs to.
    turn: str = ""  # The turn that it is taking, as `Character.turn` names it.
    actions: Count = 0  # Used this turn, as are the attacks.
    attacks: Count = 0
    reacted: bool = False  # Since its last turn began.
    hits: list[Hit] = field(default_factory=list)
    recharging: list[UserText] = field(default_factory=list)


class FightRules(Saved, omit_defaults=True):
    """What the GM has changed since the game was opened. Empty leaves the game's option in force."""

    system: Literal["", "none", "5e", "pf2e"] = ""
    approval: Literal["", "off", "on"] = ""
