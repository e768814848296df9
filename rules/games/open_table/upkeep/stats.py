"""The few numbers of a d20 sheet that health and rests use."""

import re

from rules.games.open_table.rules.sheet import abilities, lookup
from rules.games.open_table.state import Character, Field


def _number(field: Field | None) -> int | None:
    dice = lookup.as_dice(field) if field else None
    found = re.fullmatch(r"(?:1?d20 ?(?=[-+]))?([-+]?[0-9]{1,12})", dice or "")
    return int(found[1]) if found else None


def number(sheet: Character, name: str) -> int | None:
    return _number(lookup.by_usual_name(sheet.fields, name))


def con_bonus(sheet: Character) -> int | None:
    field = lookup.by_usual_name(sheet.fields, "Con")
    return abilities.bonus(field) if field else None


def con_save(sheet: Character) -> int:
    save = number(sheet, "Con Save")
    return con_bonus(sheet) or 0 if save is None else save
