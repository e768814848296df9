"""Resistances, immunities and weaknesses, as sheets list them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.games.open_table.combat import rulebooks
from rules.games.open_table.combat.rulebooks.model import Met, Rulebook
from rules.games.open_table.combat.sheets import standing
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.rules.statuses import condition_names
from rules.games.open_table.state import Character, TabletopGame

PHYSICAL = ("bludgeoning", "piercing", "slashing")
TYPES = (
    *PHYSICAL,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
    *("bleed", "electricity", "mental", "sonic", "spirit", "vitality", "void"),
)
# The traits that get past a defence, by the words that say so.
_BYPASSES = {
    "magical": r"non-?\s?magic|except[^)]*magic",
    "silvered": r"(?:non-?\s?|n[’']t |not |except[^)]*)silver",
    "adamantine": r"(?:non-?\s?|n[’']t |not |except[^)]*)adamantine",
}
_EXCEPT = re.compile(r"except[^)]*")


@dataclass(frozen=True, slots=True)
class _Defence:
    words: frozenset[str]
    unless: frozenset[str]
    value: int


@lru_cache(maxsize=512)
def _read(items: tuple[str, ...]) -> tuple[_Defence, ...]:
    found = []
    for clause in re.split(r";(?![^(]*\))", ", ".join(items).casefold()):
        # In "piercing and slashing from nonmagical attacks" the last words hold for every physical type.
        listed, _, source = clause.partition(" from ")
        for item in re.split(r",(?![^(]*\))", listed):
            words = set(condition_names.words(_EXCEPT.sub("", item)))
            words |= {*PHYSICAL, "bleed"} if "physical" in words else set()
            said = f"{item} {source}" if words.intersection(PHYSICAL) else item
            unless = {trait for trait, form in _BYPASSES.items() if re.search(form, said)}
            unless.update(re.findall(r"\w+", " ".join(_EXCEPT.findall(item))))
            words |= {"silvered"} if "silver" in words else set()
            value = re.search(r"[0-9]{1,4}", item)
            found.append(
                _Defence(frozenset(words - unless), frozenset(unless), int(value[0]) if value else 0)
            )
    return tuple(found)


def _listed(sheet: Character, *names: str) -> list[_Defence]:
    held = (field for name in names for field in fields.alike(sheet.fields, name))
    return [defence for field in held for defence in _read(tuple(map(str, field.items)))]


def _best(defences: list[_Defence], marks: set[str]) -> int | None:
    return max((d.value for d in defences if d.words & marks and not d.unless & marks), default=None)


def against(
    book: Rulebook, sheet: Character, amounts: dict[str, int], traits: set[str]
) -> tuple[int, list[str]]:
    """What is left of this damage, by type, and a word for each sort of defence that it met."""
    if not book.defend:
        return sum(amounts.values()), []
    immunities, resistances = _listed(sheet, "Immunities"), _listed(sheet, "Resistances")
    weaknesses = _listed(sheet, "Vulnerabilities", "Weaknesses")
    if any(held.rule.resists_all for held in standing.conditions(book, sheet)):
        resistances.append(_Defence(frozenset(["all"]), frozenset(), 0))
    total, why = 0, []
    for at, (kind, amount) in enumerate(each for each in amounts.items() if each[1] > 0):
        marks = {"all", *kind.split(), *traits}
        if _best(immunities, marks) is not None:
            why.append("immune")
            continue
        # A weakness to a material counts once, however many types of damage the weapon deals.
        met = Met(_best(resistances, marks), _best(weaknesses, marks - traits if at else marks))
        total += book.defend(amount, met)
        why += ["resisted"] * (met.resistance is not None) + ["a weak spot"] * (met.weakness is not None)
    if "immune" in why and total:
        why = ["immune to some" if word == "immune" else word for word in why]
    return total, list(dict.fromkeys(why))


def left_of(g: TabletopGame, sheet: Character, kind: str, amount: int) -> int:
    """Of damage that no weapon deals, such as a lingering fire."""
    return against(rulebooks.of(g), sheet, {kind: amount}, set())[0]


def is_immune_to(book: Rulebook, sheet: Character, condition: str) -> bool:
    named = [word for word in condition_names.words(condition) if word.isalpha()]
    # Immunity to fire covers Persistent fire.
    words = set(named[1:2] if named[:1] == ["persistent"] else named[:1])
    listed = _listed(sheet, "Condition Immunities", "Immunities") if book.defend and words else []
    return any(words <= defence.words for defence in listed)
