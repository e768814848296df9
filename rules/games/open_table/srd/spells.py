"""The SRD's spells as lines of a sheet, with a caster's own numbers."""

import re
from dataclasses import dataclass, replace
from functools import cache

from rules.games.open_table.action_lines.model import Damage, SheetAction
from rules.games.open_table.action_lines.reading import read
from rules.kit import data_bytes

DC, ATTACK, MODIFIER = "Spell DC", "Spell Attack", "Spell Mod"
AGAIN = " (again)"  # Ends the name of a lasting spell's later uses, which cost nothing.
_CANTRIP_STEPS = (5, 11, 17)
_RENAMED = {"bigbys hand": "arcane hand", "mordenkainens sword": "arcane sword"}


@dataclass(frozen=True, slots=True)
class Caster:
    """A line names the field, such as `@{Spell DC}`, for a number that is not known."""

    dc: int | None = None
    attack: int | None = None
    modifier: int | None = None
    level: int = 1


@cache
def lines() -> dict[str, str]:
    rows = data_bytes("rules.games.open_table.srd", "data/spells.txt").decode().splitlines()
    return {name: line for name, _, line in (row.partition(": ") for row in rows if not row.startswith("#"))}


def _key(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold())))


@cache
def _by_key() -> dict[str, str]:
    return {_key(name): name for name in lines() if not name.endswith(AGAIN)}


def names() -> list[str]:
    return list(_by_key().values())


def named(name: str) -> str | None:
    """The SRD's name for a spell. It drops the wizard from such as Melf's Acid Arrow."""
    key = _RENAMED.get(_key(name), _key(name))
    return _by_key().get(key) or _by_key().get(_key(re.sub(r"^\w+['’]s ", "", name)))


def needs(name: str) -> list[str]:
    """The caster's numbers that a spell uses."""
    return [field for field in (DC, ATTACK, MODIFIER) if f"@{{{field}}}" in lines()[name]]


def level_of(name: str) -> int:
    found = re.search(r"(?:Slots|level) ([0-9])", lines()[name])
    return int(found[1]) if found else 0


def _filled(line: str, caster: Caster) -> str:
    for field, number in ((DC, caster.dc), (ATTACK, caster.attack), (MODIFIER, caster.modifier)):
        if number is not None:
            added = f"{number:+}" if number or field == ATTACK else ""
            line = line.replace(f"+@{{{field}}}", added).replace(f"@{{{field}}}", str(max(0, number)))
    return line


def _grown(name: str, action: SheetAction, level: int) -> SheetAction:
    """A cantrip gains a die, or a beam, at each of three levels."""
    count = 1 + sum(level >= step for step in _CANTRIP_STEPS)
    if name == "Eldritch Blast":
        return replace(action, times=count)

    def more(damage: tuple[Damage, ...]) -> tuple[Damage, ...]:
        return tuple(replace(each, dice=f"{count}{each.dice[1:]}") for each in damage)

    save = action.save and replace(action.save, damage=more(action.save.damage))
    return replace(action, damage=more(action.damage), save=save)


def lines_for(name: str, caster: Caster) -> dict[str, SheetAction]:
    """The spell's line by its name, and that of its later uses if it has any. Empty if it is not known."""
    made = {}
    if known := named(name):
        for each in (known, known + AGAIN):
            if each in lines() and (action := read(_filled(lines()[each], caster))):
                made[each] = action if level_of(known) else _grown(known, action, caster.level)
    return made
