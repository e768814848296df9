"""What a d20 system reads from ability scores: their bonuses, and the numbers that a sheet leaves out."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.games.open_table.rules import systems
from rules.games.open_table.rules.sheet import field_names, lookup, values
from rules.games.open_table.rules.sheet.field_names import SIX_ABILITIES
from rules.games.open_table.state import Field

HIGHEST_BARE_BONUS = 5  # No bonus runs as high as most scores do, so a bare 14 is a score.
_SAVES = {"Fortitude": "Con", "Reflex": "Dex", "Will": "Wis"}
_CHECKS = {
    systems.FIFTH_EDITION: {
        "Str": "athletics",
        "Dex": "init, acrobatics, sleight of hand, stealth",
        "Int": "arcana, history, investigation, nature, religion",
        "Wis": "animal handling, insight, medicine, perception, survival",
        "Cha": "deception, intimidation, performance, persuasion",
    },
    systems.PATHFINDER: {
        "Str": "athletics",
        "Dex": "acrobatics, stealth, thievery",
        "Int": "arcana, crafting, occultism, society",
        "Wis": "medicine, nature, religion, survival",
        "Cha": "deception, diplomacy, intimidation, performance",
        "Perception": "init",
    },
}
# For each system, the field that is rolled in place of one that a sheet lacks.
_INSTEAD = {
    system: {name: other for other, names in checks.items() for name in names.split(", ")}
    for system, checks in _CHECKS.items()
}
_INSTEAD[systems.FIFTH_EDITION] |= {f"{each.casefold()} save": each for each in SIX_ABILITIES}
_INSTEAD[systems.PATHFINDER] |= {f"{ability.casefold()} save": save for save, ability in _SAVES.items()}
_ALWAYS_ROLLED = {*(each.casefold() for each in SIX_ABILITIES), "perception"}


def bonus(field: Field) -> int | None:
    """An ability's: 2 from `14`, `14 (+2)`, `2` or `+2`."""
    if not (found := re.fullmatch(r"(?:1?d20 ?(?=[-+]))?([-+]?[0-9]{1,12})", lookup.as_dice(field) or "")):
        return None
    given = int(found[1])
    is_bare = given == field.amount and not field.signed and not field_names.is_bonus(field.name)
    return values.usual_bonus(given) if is_bare and given > HIGHEST_BARE_BONUS else given


def is_check(system: str, name: str) -> bool:
    """Whether anyone in this system can roll it, whatever their sheet lists."""
    if system == systems.NONE:
        return False
    usual = field_names.untrimmed(name)
    saves = map(field_names.usual, _SAVES if system == systems.PATHFINDER else ())
    return usual in _INSTEAD[system] or usual in _ALWAYS_ROLLED or usual in saves


def stand_in(system: str, held: Sequence[Field], name: str) -> Field | None:
    """The Dex of a 5e sheet that lists no Dex Save, Stealth or Init."""
    other = _INSTEAD.get(system, {}).get(field_names.untrimmed(name))
    return lookup.by_usual_name(held, other) if other and not lookup.by_usual_name(held, name) else None


def as_rolled(system: str, field: Field | None) -> Field | None:
    """With a system, a bare score gives a roll its bonus."""
    if field and system != systems.NONE and field_names.untrimmed(field.name).capitalize() in SIX_ABILITIES:
        given = bonus(field) if field.amount is not None else None
        return field if given is None else replace(field, amount=given, most=None, signed=True, items=[])
    return field


def for_roll(system: str, held: Sequence[Field], name: str) -> Field | None:
    return as_rolled(system, stand_in(system, held, name) or lookup.for_roll(held, name))
