"""Which fields of a sheet are actions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rules.games.open_table.action_lines import details, multiattack, reading, writing
from rules.games.open_table.action_lines.model import SheetAction
from rules.games.open_table.rules.sheet import field_names, values
from rules.games.open_table.state import Field
from rules.kit import UserText, typed

_MAY_BE_ACTIONS = ("att", "melee", "ranged", "touch", "dodge", "parry")
_EXTRA_DAMAGE = re.compile(
    r"sneak attack|(?:divine )?smite|hunter s mark|hex$"
)  # Whose bare dice are damage.
_HEALING = re.compile(r"\bhealing\b|^cure \w*\s?wounds")
_NO_ACTION = re.compile(
    r"(?:notes?|loot|inventory|equipment|traits|features|background|backstory|description)$"
)


def of(fields: Sequence[Field]) -> dict[str, tuple[Field, SheetAction]]:
    """By name, in the sheet's order. Each part of a multiattack is the exact name of another of them."""
    found: dict[str, tuple[Field, SheetAction]] = {}
    for field in fields:
        is_line = field.items and field.most is None and field.layout == "line"
        if is_line and (action := read(field.name, line_of(field))):
            found.setdefault(field.name, (field, action))
    single = {name: action for name, (_, action) in found.items() if not action.uses}
    for name in [name for name in found if name not in single]:
        field, action = found[name]
        if whole := multiattack.resolved(action, single):
            found[name] = (field, whole)
        else:
            del found[name]
    return found


def line_of(field: Field) -> str:
    """`+5 to hit, 1d8+3` is kept as a number with words after it, so that `Warhammer +1` raises the bonus."""
    words = ", ".join(field.items)
    return words if field.amount is None else f"{field.amount:{'+' if field.signed else ''}} {words}"


def is_add_on(name: str) -> bool:
    """Such as Sneak Attack, whose damage is added to another action's."""
    return bool(_EXTRA_DAMAGE.match(field_names.untrimmed(name)))


def may_name_one(name: str) -> bool:
    usual = field_names.untrimmed(name)
    return usual in _MAY_BE_ACTIONS or not (field_names.is_known(name) or _NO_ACTION.match(usual))


@lru_cache(maxsize=8192)
def read(name: str, value: str) -> SheetAction | None:
    """The name has its say: `Gear` is no action, and `Fire Breath (Recharge 5-6)` recharges."""
    if not may_name_one(name):
        return None
    usual = field_names.untrimmed(name)
    action = reading.read(value) or (reading.read(f"{value} damage") if is_add_on(name) else None)
    if not action and _HEALING.search(usual) and re.match("[0-9]*d(?:4|6|8|10|12)", value):
        action = reading.read(f"heals {value}")
    if multiattack.NAME.match(name) and not (action and (action.uses or action.to_hit)):
        return multiattack.read(value)
    if not action:
        return None
    plain = typed.normalise(name)
    if not action.recharge and (found := re.search(details.RECHARGE, plain, re.IGNORECASE)):
        action = replace(action, recharge=int(found["face"]))
    if action.times == 1 and (found := re.search(r"^([2-9]) ?[x×]? [^\W0-9]|[ (][x×]([2-9])\)?$", plain)):
        action = replace(action, times=int(found[1] or found[2]))
    return action


def as_field(name: UserText, action: SheetAction, *, is_builtin: bool = False) -> Field:
    """`is_builtin`: no word of the action was typed or uploaded."""
    field = values.read_value(name, writing.write(action))
    field.items = [UserText.builtin(item) for item in field.items] if is_builtin else field.items
    return field
