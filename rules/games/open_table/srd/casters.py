"""The numbers with which a sheet casts spells."""

import re
from collections.abc import Sequence

from rules.games.open_table.rules.sheet import abilities, field_names, fields, lookup
from rules.games.open_table.srd.spells import ATTACK, DC, MODIFIER, Caster
from rules.games.open_table.state import Field

BASE_DC = 8
_NAMES = {
    DC: (DC, "Spell Save DC", "Save DC", "Spellcasting DC"),
    ATTACK: (ATTACK, "Spell Attack Bonus", "Spell Attack Modifier", "Spell Atk"),
    MODIFIER: (MODIFIER, "Spell Modifier", "Spellcasting Modifier", "Spellcasting Mod"),
}
_ABILITY_FIELDS = ("Spell Ability", "Spellcasting Ability", "Spellcasting", "Casting Ability")
_CLASSES = {
    **dict.fromkeys(("wizard", "artificer"), "Int"),
    **dict.fromkeys(("cleric", "druid", "ranger"), "Wis"),
    **dict.fromkeys(("bard", "paladin", "sorcerer", "warlock"), "Cha"),
}


def _number(held: Sequence[Field], *names: str) -> int | None:
    # By exact name, since the usual names drop a last word such as Mod or Bonus.
    wanted = set(map(field_names.usual, names))
    found = (field for field in held if field.amount is not None and field_names.usual(field.name) in wanted)
    return next((field.amount for field in found), None)


def _words(held: Sequence[Field], *names: str) -> str:
    found = (field for name in names for field in fields.alike(held, name))
    return " ".join(item for field in found for item in field.items).casefold()


def _level(held: Sequence[Field]) -> int | None:
    in_classes = sum(map(int, re.findall(r"\b[0-9]{1,2}\b", _words(held, "Class", "Class and Level"))))
    return _number(held, "Level") or in_classes or None


def _ability(held: Sequence[Field]) -> tuple[str, int] | None:
    """The one that the sheet names, or that its class casts with."""
    named = {word.capitalize() for word in re.findall(r"\b(?:int|wis|cha)", _words(held, *_ABILITY_FIELDS))}
    classes = _words(held, "Class", "Class and Level")
    named = named or {ability for name, ability in _CLASSES.items() if name in classes}
    if len(named) != 1 or not (field := lookup.by_usual_name(held, ability := named.pop())):
        return None
    bonus = abilities.bonus(field)
    return (ability, bonus) if bonus is not None and abs(bonus) < 100 else None


def of(held: Sequence[Field]) -> tuple[Caster, dict[str, str]]:
    """With how each number that the sheet lacks was worked out."""
    dc, attack, modifier = (_number(held, *names) for names in _NAMES.values())
    level, how = _level(held), {}
    proficiency = _number(held, "Prof") or (2 + (level - 1) // 4 if level else None)
    if modifier is None and (ability := _ability(held)):
        modifier = ability[1]
        how[MODIFIER] = f"{modifier:+}, from {ability[0]}"
    if attack is None and dc is not None:
        attack = dc - BASE_DC
        how[ATTACK] = f"{attack:+}, from {DC}"
    if attack is None and modifier is not None and proficiency:
        attack = modifier + proficiency
        how[ATTACK] = f"{attack:+}, from a modifier of {modifier:+} and proficiency {proficiency:+}"
    if dc is None and attack is not None:
        dc = BASE_DC + attack
        how[DC] = f"{dc}, from {BASE_DC} and a spell attack of {attack:+}"
    if modifier is None and attack is not None and proficiency:
        modifier = attack - proficiency
        how[MODIFIER] = f"{modifier:+}, from a spell attack of {attack:+} less proficiency {proficiency:+}"
    return Caster(dc, attack, modifier, level or 0), how
