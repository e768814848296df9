"""The names that games commonly give to fields, and which of them mean the same."""

import re
from functools import lru_cache

SIX_ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")  # Of the d20 games, as a sheet spells them.
ABILITIES = ("str", "dex", "con", "int", "wis", "cha", "siz", "app", "pow", "edu", "wil")
# In each group the names mean the same, and the first stands for them all.
_NUMBERS = """
str, strength; dex, dexterity; con, constitution; int, intelligence; wis, wisdom; cha, charisma, chr;
siz; app; pow; edu, education; wil; hp, hit points, hitpoints, hit point, health, hit protection;
temp hp, temporary hp, temp hit points, temporary hit points, thp;
max hp, hp max, maximum hp, max hit points, hit point maximum; hd, hit dice, hit die;
ac, armor class, armour class; armor, armour; touch; flat footed; thac0;
init, initiative, ini; speed, spd; move, mv, mov, movement; pace; parry; toughness; dodge; build;
fort, fortitude, fort save, fortitude save; ref, reflex, ref save, reflex save; will, will save;
perception, perc; passive perception; bab, base atk, base attack; cmb; cmd;
prof, proficiency, pb, proficiency bonus, prof bonus; cr, challenge, challenge rating;
xp, exp, experience, experience points; level, lvl, lv; ml, morale;
san, sanity; luck; mp, magic points; db, damage bonus; gold
"""
_LISTS = "skills; saves, saving throws; senses; abilities, ability scores, attributes, stats, characteristics"
_WORDS = """
languages; resistances, damage resistances; immunities, damage immunities; condition immunities;
vulnerabilities, damage vulnerabilities; weaknesses; gear; items; feats; melee; ranged;
att, atk, attacks; dmg, damage; al, alignment; sv, save; na; tt
"""


def _groups(listed: str) -> dict[str, str]:
    groups = ([name.strip() for name in group.split(",")] for group in listed.split(";"))
    return {name: group[0] for group in groups for name in group}


NUMBERS, LISTS, WORDS = _groups(_NUMBERS), _groups(_LISTS), _groups(_WORDS)
_KNOWN = NUMBERS | LISTS | WORDS
_TOTALS = (
    "hp",
    "temp hp",
    "max hp",
    "ac",
    "armor",
    "touch",
    "flat footed",
    "thac0",
    "cmd",
    "passive perception",
    "speed",
    "move",
    "xp",
    "level",
    "cr",
    "mp",
    "gold",
)
_SAVE = re.compile(r"(.+) (?:saves?|saving throws?|st)")
_TRIMMINGS = re.compile(r"^(?:current|cur|total) | (?:mod|modifier|bonus|score|check|roll|current|total)$")
_QUALIFIERS = frozenset(("passive", "save", "saving", "temp", "temporary", "max", "maximum", "dc"))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())


@lru_cache(maxsize=4096)
def usual(name: str) -> str:
    """`dex` for Dexterity and DEX, `dex save` for Dexterity Saving Throw. Any other name is only folded."""
    words = _words(name)
    folded = " ".join(words) or name
    if words and (initials := "".join(words)) in _KNOWN:  # A.C., Hitpoints
        return _KNOWN[initials]
    if folded not in _KNOWN and (save := _SAVE.fullmatch(folded)):
        return f"{_KNOWN.get(save[1], save[1])} save"
    if len(words) == 2 and (both := {_KNOWN.get(word) for word in words}) != {None} and len(both) == 1:
        return _KNOWN[words[0]]  # Strength (STR)
    return _KNOWN.get(folded, folded)


@lru_cache(maxsize=4096)
def untrimmed(name: str) -> str:
    """As `usual`, and `dex` for Dex Mod or `hp` for Current HP."""
    head, bracket, _ = name.partition(" (")
    if bracket and usual(head) not in ABILITIES and not _QUALIFIERS.intersection(_words(name)):
        name = head  # Init (Dex), but not Wisdom (Insight).
    return usual(name) if usual(name) in _KNOWN else usual(_TRIMMINGS.sub("", " ".join(_words(name))) or name)


def is_stat(name: str) -> bool:
    return untrimmed(name) in NUMBERS


def is_total(name: str) -> bool:
    """In `AC: 16 (+2)` the bonus is part of the number, and no modifier for rolls."""
    return untrimmed(name) in _TOTALS


def is_known(name: str) -> bool:
    return untrimmed(name) in _KNOWN


def is_ability(name: str) -> bool:
    return usual(name) in ABILITIES


def is_bonus(name: str) -> bool:
    return name.casefold().rstrip(".").endswith(("mod", "modifier", "bonus"))


def are_different(typed: str, name: str) -> bool:
    """However alike they look: Init is not Int, nor Con Concentration, nor Perception the passive one."""
    if not is_stat(typed):
        return False
    if _QUALIFIERS.intersection(_words(name)).difference(_words(typed)):
        return True
    if is_stat(name):
        return untrimmed(name) != untrimmed(typed) and not usual(name).startswith(usual(typed))
    return is_ability(typed) and usual(typed) not in map(usual, _words(name)[:1])
