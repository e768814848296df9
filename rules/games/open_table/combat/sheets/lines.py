"""The actions that a sheet has, and what sort each is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.games.open_table.action_lines.model import SheetAction
from rules.games.open_table.combat import rulebooks
from rules.games.open_table.rules import systems
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import sheet_actions
from rules.games.open_table.state import Character, TabletopGame
from rules.kit import SeatId, UserText

USUAL_ATTACK = UserText.builtin("Attack")
_SLOT = re.compile(r"\bslots?\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    name: UserText
    action: SheetAction
    is_public: bool = True


def of(g: TabletopGame, seat: SeatId | None, sheet: Character) -> dict[str, Line]:
    """Those that this seat may read, by name in lower case. The system's common actions come last."""
    found = {
        name.casefold(): Line(field.name, action, field.visibility == "public")
        for name, (field, action) in sheet_actions.of(people.readable(seat, sheet)).items()
    }
    for name, action in rulebooks.of(g).common_actions.items():
        found.setdefault(name.casefold(), Line(UserText.builtin(name), action))
    return found


def across(seat: SeatId, sheets: Sequence[Character]) -> list[Line]:
    """Every action of these sheets, for matching names. What copies share is read once."""
    distinct = {
        (field.name, *field.items): field
        for sheet in sheets
        for field in people.readable(seat, sheet)
        if field.items
    }
    return [Line(field.name, action) for field, action in sheet_actions.of(list(distinct.values())).values()]


def named(held: dict[str, Line], name: str) -> Line | None:
    """`Attack` is a sheet's multiattack, or else its first attack that costs nothing."""
    if (line := held.get(name.casefold())) or name.casefold() != USUAL_ATTACK.casefold():
        return line
    free = [line for line in held.values() if not (line.action.costs or line.action.recharge)]
    attacks = (line for line in free if line.action.to_hit and "reaction" not in line.action.traits)
    return next((line for line in free if line.action.uses), None) or next(attacks, None)


def parts(held: dict[str, Line], line: Line) -> list[Line]:
    """What a multiattack uses, in order. Any other action is its own only part."""
    uses = line.action.uses
    return [held[use.name.casefold()] for use in uses for _ in range(use.times)] if uses else [line]


def is_spell(action: SheetAction) -> bool:
    return action.level is not None or any(_SLOT.search(cost.words) for cost in action.costs)


def is_harmful(action: SheetAction) -> bool:
    return bool(action.to_hit or action.save or action.damage or action.uses)


def is_melee(action: SheetAction) -> bool:
    """A weapon that can also be thrown counts as held."""
    return bool("melee" in action.traits or action.reach) or not ("ranged" in action.traits or action.range)


def is_extra_damage(action: SheetAction) -> bool:
    return bool(action.damage) and not (action.to_hit or action.save or action.uses or action.times > 1)


def answers_a_hit(g: TabletopGame, action: SheetAction) -> bool:
    """A bonus to AC that is not called a reaction is still taken for one, except where shields are raised."""
    if action.halves or action.blocks or not action.ac_bonus:
        return bool(action.halves or action.blocks)
    lasts = {"concentration", "bonus action"}.intersection(action.traits) or systems.of(
        g
    ) == systems.PATHFINDER
    return "reaction" in action.traits or not lasts
