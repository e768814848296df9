"""Turns one monster in the SRD's JSON shape into the lines of a sheet."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.games.open_table.action_lines.writing import write
from rules.games.open_table.rules.sheet import fields, values
from rules.games.open_table.rules.sheet.field_names import SIX_ABILITIES
from rules.games.open_table.srd import action_text, monster_actions, shape
from rules.games.open_table.srd.monster_actions import short_name
from rules.games.open_table.state import Field
from rules.kit import UserText, typed

_SPECIAL_WEAPONS = {"silver": "nonsilvered ", "adamantine": "nonadamantine "}
# Defences that hold only at times, which the GM applies.
_AT_TIMES = {
    "(from stoneskin)": "resists plain weapons under Stoneskin",
    "wielded by good creatures": "vulnerable to magic piercing weapons in good hands",
    "damage from spells": "resists spells",
}


@dataclass(frozen=True)
class StatBlock:
    name: str
    lines: list[tuple[str, str]]  # Each field's name and value.
    left: list[str]  # The actions that are only named.


def _armour(monster: shape.Monster) -> str:
    if isinstance(monster.armor_class, int):
        return str(monster.armor_class)
    # Worn armour counts. A spell has yet to be cast.
    lasting = [each.value for each in monster.armor_class if each.type not in ("spell", "condition")]
    return str(max(lasting, default=monster.armor_class[0].value))


def _feet(figures: dict[str, str | int]) -> dict[str, int]:
    found = ((name, re.match("[0-9]{1,4}", str(figure))) for name, figure in figures.items())
    return {short_name(name): int(feet[0]) for name, feet in found if feet and int(feet[0])}


def _speed(monster: shape.Monster) -> str:
    if isinstance(monster.speed, str):
        return monster.speed
    speeds = _feet(monster.speed)
    if not speeds:
        return "0 ft" if monster.speed else ""
    first = "walk" if "walk" in speeds else max(speeds, key=speeds.__getitem__)
    lead = f"{speeds.pop(first)} ft" + ("" if first == "walk" else f" ({first})")
    return ", ".join([lead, *(f"{name} {feet} ft" for name, feet in speeds.items())])


def _senses(monster: shape.Monster) -> Iterator[tuple[str, str]]:
    if isinstance(monster.senses, str):
        yield "Senses", monster.senses
        return
    senses = _feet(monster.senses)
    yield "Passive Perception", str(senses.pop("passive_perception", ""))
    yield "Senses", ", ".join(f"{name} {feet} ft" for name, feet in senses.items())


def _defences(listed: Iterable[str]) -> str:
    found = []
    for words in map(str.lower, listed):
        kinds = re.findall(action_text.KINDS, words)
        if any(sign in words for sign in _AT_TIMES):
            continue
        if kinds and re.search("non-?magical", words):
            special = "".join(prefix for sign, prefix in _SPECIAL_WEAPONS.items() if sign in words)
            found += [f"nonmagical {special}{kind}" for kind in kinds]
        else:
            found.append(words)
    return ", ".join(found)


def _numbers(monster: shape.Monster) -> Iterator[tuple[str, str]]:
    yield "Hp", f"{monster.hit_points}/{monster.hit_points}"
    yield "AC", _armour(monster)
    yield "Init", f"{values.usual_bonus(monster.dexterity):+}"
    yield "Speed", _speed(monster)
    yield "Size", monster.size
    yield "Type", "swarm" if monster.type.startswith("swarm") else monster.type
    if monster.challenge_rating is not None:
        yield "CR", str(Fraction(monster.challenge_rating).limit_denominator(8))
    yield "XP", str(monster.xp or "")
    yield "Prof", f"{monster.proficiency_bonus:+}" if monster.proficiency_bonus else ""
    for ability, score in zip(SIX_ABILITIES, monster_actions.scores_of(monster), strict=True):
        yield ability, f"{score} ({values.usual_bonus(score):+})"
    for each in monster.proficiencies:
        kind, _, name = " ".join(each.proficiency.name.split()).rpartition(": ")
        yield (
            f"{name[:3].capitalize()} Save" if kind == "Saving Throw" else short_name(name),
            f"{each.value:+}",
        )
    yield from _senses(monster)
    yield "Resistances", _defences(monster.damage_resistances)
    yield "Immunities", _defences(monster.damage_immunities)
    yield "Vulnerabilities", _defences(monster.damage_vulnerabilities)
    listed = " ".join([*monster.damage_resistances, *monster.damage_vulnerabilities])
    yield "Other Defences", ", ".join(words for sign, words in _AT_TIMES.items() if sign in listed)
    conditions = (each if isinstance(each, str) else each.name for each in monster.condition_immunities)
    yield "Condition Immunities", ", ".join(conditions).lower()


def stat_block(raw: object) -> StatBlock:
    """Refuses, with the cause, what is not a monster or would not fit on a sheet."""
    monster = shape.checked(raw)
    does = monster_actions.of(monster)
    lines = [
        *_numbers(monster),
        ("Traits", ", ".join(short_name(trait.name) for trait in monster.special_abilities)),
        *((name, write(action)) for name, action in does.actions.items()),
        *does.tracks.items(),
        ("Other Actions", ", ".join(dict.fromkeys(does.left))),
        ("Other Spells", ", ".join(dict.fromkeys(does.other_spells))),
    ]
    unique: dict[str, tuple[str, str]] = {}
    for name, value in lines:
        if value := typed.tidy(value):
            name = f"{name} (action)" if name.casefold() in unique else name
            unique.setdefault(name.casefold(), (name, value))
    block = StatBlock(typed.tidy(monster.name), list(unique.values()), does.left)
    fields.check_size(_fields(block))
    return block


def _fields(block: StatBlock) -> list[Field]:
    return [values.read_value(UserText(name), value) for name, value in block.lines]


def fields_of(raw: object) -> list[Field]:
    return _fields(stat_block(raw))
