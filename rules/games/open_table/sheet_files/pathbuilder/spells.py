"""Spell DCs, slots and focus. An export only names its spells, so the common ones' dice are kept here."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from rules.games.open_table.action_lines.model import Damage, SheetAction
from rules.games.open_table.action_lines.reading import read
from rules.games.open_table.sheet_files.drafts import Draft, with_bonus
from rules.games.open_table.sheet_files.nodes import Node
from rules.games.open_table.sheet_files.pathbuilder.build import Build, key
from rules.kit import load_toml

MOST_SPELLS = 150  # Of one class.


@dataclass(frozen=True)
class _Casting:
    bonus: int  # Of its ability.
    attack: int
    spells: list[str]
    is_innate: bool = False


def _casters(b: Build) -> list[Node]:
    return b["spellCasters"].each(20)


def _names(caster: Node) -> Iterator[str]:
    """Those that are prepared, if the export says which."""
    prepared = [each for each in caster["prepared"].each(20) if each["list"]]
    for rank in prepared or caster["spells"].each(20):
        yield from (name.text for name in rank["list"].each(100))


def _castings(b: Build) -> Iterator[_Casting]:
    for caster in _casters(b):
        bonus = b.bonuses.get(key(caster["ability"].text), 0)
        rank = caster["proficiency"].number(0, 8) or b.rank(f"casting{caster['magicTradition'].text}")
        yield _Casting(
            bonus,
            bonus + b.trained(rank),
            list(dict.fromkeys(_names(caster)))[:MOST_SPELLS],
            bool(caster["innate"]),
        )
    for tradition, abilities in b["focus"].pairs()[:10]:
        for _, focus in abilities.pairs()[:6] if key(tradition) != "focuspoints" else ():
            bonus = focus["abilityBonus"].number()
            attack = bonus + b.trained(focus["proficiency"].number(0, 8)) + focus["itemBonus"].number()
            names = (*focus["focusCantrips"].each(100), *focus["focusSpells"].each(100))
            yield _Casting(bonus, attack, [name.text for name in names])


def best_bonus(b: Build) -> int:
    return max((each.bonus for each in _castings(b)), default=0)


def _add_slots(draft: Draft, b: Build) -> None:
    """Those of every class are pooled. An innate spell takes none."""
    slots = Counter[int]()
    for caster in _casters(b):
        if not caster["innate"]:
            slots.update({rank: count.number(0, 99) for rank, count in enumerate(caster["perDay"].each(11))})
    for rank in range(1, 11):
        draft.track(f"Slots {rank}", slots[rank])
    by_casters = sum(caster["focusPoints"].number() for caster in _casters(b))
    points = b["focusPoints"].number() or b["focus"]["focusPoints"].number() or by_casters
    draft.track("Focus", min(points, 3))


@cache
def lines() -> dict[str, str]:
    return load_toml(__package__, "spells.toml", dict[str, str])


def _heightened(spell: SheetAction, level: int) -> SheetAction:
    """A cantrip or a focus spell is always of the highest rank that its caster has."""
    assert spell.upcast
    added = ((level + 1) // 2 - 1) // spell.upcast.every * int(spell.upcast.dice.partition("d")[0])

    def more(dice: str) -> str:
        return re.sub("^[0-9]+", lambda count: str(int(count[0]) + added), dice)

    def harder(damage: tuple[Damage, ...]) -> tuple[Damage, ...]:
        return tuple(replace(each, dice=more(each.dice)) for each in damage)

    save = spell.save and replace(spell.save, damage=harder(spell.save.damage))
    return replace(spell, damage=harder(spell.damage), save=save, heals=more(spell.heals), upcast=None)


def _action(b: Build, name: str, casting: _Casting) -> SheetAction | None:
    line = lines().get(name, "")
    if "Slots" in line and casting.is_innate:
        return None
    mod = with_bonus("", casting.bonus)
    spell = read(line.format(dc=10 + casting.attack, attack=f"{casting.attack:+}", mod=mod))
    return _heightened(spell, b.level) if spell and "Slots" not in line else spell


def add_to(draft: Draft, b: Build) -> None:
    if not (castings := sorted(_castings(b), key=lambda each: -each.attack)):
        return
    draft.put("Spell DC", 10 + castings[0].attack)
    draft.bonus("Spell Attack", castings[0].attack)
    draft.bonus("Spell Mod", castings[0].bonus)
    _add_slots(draft, b)
    others = []
    for casting in castings:
        for name in casting.spells:
            if not draft.has(name) and (action := _action(b, name, casting)):
                draft.action(name, action)
            elif not draft.has(name):
                others.append(name)
    draft.listing("Other Spells", others)
    draft.leave("Spells that are only named", others)
