"""Strikes. A newer export gives their bonuses, and an older one's are worked out. Neither gives traits."""

import re
from dataclasses import replace

from rules.games.open_table.action_lines.model import Damage, SheetAction, Trait
from rules.games.open_table.sheet_files.drafts import Draft, Need, with_bonus
from rules.games.open_table.sheet_files.nodes import Node
from rules.games.open_table.sheet_files.pathbuilder.build import Build, equipment, key, rune_grade

MOST_WEAPONS = 30
_KINDS = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}
_RANKS = {"legendary": 8, "master": 6, "expert": 4, "trained": 2}
_RUNES = {
    "flaming": "fire",
    "frost": "cold",
    "shock": "electricity",
    "corrosive": "acid",
    "thundering": "sonic",
}
_EXTRA = re.compile(r"\+?([0-9]{1,2}(?:d[0-9]{1,2})?) ([a-z]{3,12})")


def _known(weapon: Node) -> str | None:
    """Its row of `equipment.toml`."""
    name = key(weapon["name"].text)
    return next((row for known, row in equipment().weapons.items() if key(known) == name), None)


def _figure(row: str, trait: str) -> int:
    found = re.search(rf"{trait} d?([0-9]+)", row)
    return int(found[1]) if found else 0


def _rank(b: Build, weapon: Node) -> int:
    name, named = key(weapon["name"].text), b["specificProficiencies"]
    special = (rank for title, rank in _RANKS.items() if name in (key(each.text) for each in named[title]))
    return max(next(special, 0), b.rank(weapon["prof"].text))


def _to_hit(b: Build, weapon: Node, row: str) -> int:
    if (given := weapon["attack"]).is_given:
        return given.number()
    strength, dexterity = b.bonuses["str"], b.bonuses["dex"]
    ability = dexterity if "range" in row else max(strength, dexterity) if "finesse" in row else strength
    return ability + b.trained(_rank(b, weapon)) + weapon["pot"].number()


def _damage_bonus(b: Build, weapon: Node, row: str) -> int:
    if (given := weapon["damageBonus"]).is_given:
        return given.number()
    bonus = b.bonuses["str"]
    if "propulsive" in row:
        bonus = min(bonus, bonus // 2) if bonus > 0 else bonus
    elif "range" in row and "thrown" not in row:
        bonus = 0
    elif "finesse" in row and (b.has("Thief Racket") or b.has("Thief")):
        bonus = max(bonus, b.bonuses["dex"])
    steps = 2 if b.has("Greater Weapon Specialization") else b.has("Weapon Specialization")
    return bonus + (rank // 2 * steps if (rank := _rank(b, weapon)) > 2 else 0)


def _extras(weapon: Node) -> tuple[list[Damage], bool]:
    """Also whether any is left out: precision damage holds only at times."""
    if not (given := weapon["extraDamage"]).is_given:
        runes = [key(rune.text) for rune in weapon["runes"].each(10)]
        return [
            Damage("1d6", kind) for rune, kind in _RUNES.items() if any(rune in each for each in runes)
        ], False
    listed = [_EXTRA.fullmatch(each.text.lower()) for each in given.each(20)]
    extras = [Damage(found[1], found[2]) for found in listed if found and found[2] != "precision"]
    return extras[:4], len(extras) < len(listed)


def _strike(b: Build, weapon: Node) -> SheetAction | None:
    row = _known(weapon) or ""
    if not (die := re.fullmatch("1?d([0-9]{1,2})", key(weapon["die"].text))):
        return None
    dice = f"{1 + rune_grade(weapon['str'])}d{die[1]}"
    kind = _KINDS.get((key(weapon["damageType"].text) or row)[:1], "")
    material = key(weapon["mat"].text)
    traits: dict[Trait, object] = {
        "ranged": "range" in row,
        "melee": "thrown" in row and "range" not in row,
        "magical": weapon["pot"].number(),
        "silvered": "silver" in material,
        "adamantine": "adamantine" in material,
        "agile": "agile" in row,
    }
    return SheetAction(
        to_hit=f"{_to_hit(b, weapon, row):+}",
        damage=(Damage(with_bonus(dice, _damage_bonus(b, weapon, row)), kind), *_extras(weapon)[0]),
        reach=10 if "reach" in row else None,
        range=_figure(row, "range") or _figure(row, "thrown") or None,
        traits=tuple(trait for trait, holds in traits.items() if holds),
        deadly=_figure(row, "deadly"),
        fatal=_figure(row, "fatal"),
    )


def _with_increments(strike: SheetAction) -> SheetAction:
    """A weapon carries for six of its range increments."""
    return replace(strike, long_range=6 * strike.range) if strike.range else strike


def add_to(draft: Draft, b: Build) -> None:
    weapons = b["weapons"].each()[:MOST_WEAPONS]
    fist = Node(
        {"name": "Fist", "prof": "unarmed", "die": "d6" if b.has("Powerful Fist") else "d4"}, b.root.source
    )
    for at, weapon in enumerate([*weapons, fist]):
        name = weapon["name"].text
        if draft.has(name) and weapon is not fist:
            name = weapon["display"].text  # The same weapon with other runes.
        if strike := _strike(b, weapon):
            draft.action(name, _with_increments(strike), Need.CORE if at < 6 else Need.SPARE)
        else:
            draft.leave("No damage die", [name])
    if b.has("Sneak Attack") and key(b["class"].text) == "rogue":
        dice = 1 + sum(b.level >= step for step in (5, 11, 17))
        draft.action("Sneak Attack", SheetAction(damage=(Damage(f"{dice}d6"),)))
    shield = key(b.shield["name"].text) if b.shield else ""
    hardness = next((each for name, each in equipment().hardness.items() if key(name) == shield), 0)
    if hardness and b.has("Shield Block"):
        draft.action("Shield Block", SheetAction(blocks=str(hardness), traits=("reaction",)))
    for what, is_left in (
        ("Check the traits and kind of damage of", lambda each: _known(each) is None),
        ("Precision and other damage that holds only at times", lambda each: _extras(each)[1]),
        ("Marked as having a larger die, so check it", lambda each: each["increasedDice"]),
        (
            "This older export has no bonuses, so these are by the core rules",
            lambda each: not each["attack"].is_given,
        ),
    ):
        draft.leave(what, (each["name"].text for each in weapons if is_left(each)))
