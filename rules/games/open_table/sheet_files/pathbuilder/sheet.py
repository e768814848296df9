"""Puts a build's sheet together."""

import re
from collections.abc import Iterator
from typing import Any

from rules.games.open_table.sheet_files import own_format
from rules.games.open_table.sheet_files.drafts import COINS, Draft, Need, short
from rules.games.open_table.sheet_files.nodes import Node
from rules.games.open_table.sheet_files.pathbuilder import spells, strikes
from rules.games.open_table.sheet_files.pathbuilder.build import (
    ABILITIES,
    SAVES,
    SKILLS,
    Build,
    key,
    without_spaces,
)

SOURCE = "Pathbuilder"
MOST_FAMILIARS = 2
_SIZES = ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan")


def build_in(raw: dict[str, Any]) -> Node | None:
    build = raw.get("build", raw)
    if isinstance(build, dict) and {"ancestry", "keyability"} & build.keys():
        return Node(without_spaces(build), SOURCE)
    return None


def _add_basics(draft: Draft, b: Build) -> None:
    draft.words("Name", draft.name)
    draft.listing("Class", (b["class"].text, b["dualClass"].text))
    draft.listing("Ancestry", (b["ancestry"].text, b["heritage"].text))
    draft.words("Background", short(b["background"].text), Need.SPARE)
    draft.put("Level", b.level)
    draft.track("Hp", b.hit_points())
    draft.put("AC", b.armour_class())
    draft.bonus("Init", b.initiative())
    draft.put("Speed", f"{b.attribute('speed') + b.attribute('speedBonus')} ft")
    draft.words("Size", _SIZES[b["size"].number(0, len(_SIZES) - 1)] if b["size"].is_given else "")
    if rank := b.rank("classDC"):
        ability = b.bonuses.get(key(b["keyability"].text), 0)
        draft.put("Class DC", 10 + b.trained(rank) + ability + b.modifiers("Class DC"))


def _add_checks(draft: Draft, b: Build) -> None:
    for name in ABILITIES:
        draft.bonus(name.capitalize(), b.bonuses[name])
    for name in SAVES:
        draft.bonus(name, b.save(name))
    draft.bonus("Perception", b.perception())
    for name, ability in SKILLS.items():
        draft.bonus(name, b.skill(name, ability, b.rank(name)))
    for lore in b["lores"].each(100):
        name = f"{lore.at(0).text.removesuffix(' Lore')} Lore"
        draft.bonus(name, b.skill(name, "int", lore.at(1).number(0, 8)), Need.USEFUL)
    if b.armour and not b.armour_kind:
        draft.leave("Any check penalty of", [b.armour["name"].text])


def _add_resistances(draft: Draft, b: Build) -> None:
    listed = [each.text.lower() for each in b["resistances"]]
    is_read = re.compile(r"[a-z ]{3,30} [0-9]{1,2}").fullmatch
    draft.listing("Resistances", filter(is_read, listed))
    draft.leave("Resistances with no amount", (each for each in listed if not is_read(each)))


def _things(b: Build) -> Iterator[tuple[str, int]]:
    for each in (*b["weapons"], *b["armor"]):
        if key(each["prof"].text) != "unarmed" and key(each["display"].text) != "unarmored":
            yield each["display"].text or each["name"].text, each["qty"].number(0) or 1
    yield from ((each.at(0).text, each.at(1).number(0, 10**9)) for each in b["equipment"])


def _familiar(b: Build, pet: Node) -> own_format.FiledSheet:
    """All its numbers follow from its master's."""
    draft = Draft(pet["name"].text or "Familiar")
    abilities = [each.text for each in pet["abilities"].each(50)]
    draft.put("Level", b.level)
    draft.track("Hp", (7 if "Tough" in abilities else 5) * b.level)
    draft.put("AC", b.armour_class())
    draft.put(
        "Speed", f"{40 if 'Fast Movement' in abilities else 25} ft" + ", fly 25 ft" * ("Flier" in abilities)
    )
    draft.words("Size", "Tiny")
    for name in SAVES:
        draft.bonus(name, b.save(name))
    for name in ("Perception", "Acrobatics", "Stealth"):
        draft.bonus(name, b.level + max(3, spells.best_bonus(b)))
    draft.listing("Traits", abilities)
    sheet = draft.sheet()
    sheet.npc = True
    return sheet


def read(root: Node) -> own_format.Reading:
    b = Build(root)
    draft = Draft(b["name"].text)
    _add_basics(draft, b)
    _add_checks(draft, b)
    _add_resistances(draft, b)
    strikes.add_to(draft, b)
    spells.add_to(draft, b)
    draft.gear(_things(b), {coin: b["money"][coin].number(-(10**9), 10**9) for coin in COINS})
    spoken = (each.text for each in b["languages"])
    draft.listing("Languages", (name for name in spoken if name != "None selected"), Need.SPARE)
    draft.listing("Traits", (name for name in (*b.feats, *b.specials) if not draft.has(name)))
    pets = [*b["familiars"], *b["pets"]]
    is_familiar = [key(pet["type"].text) == "familiar" for pet in pets]
    familiars = [pet for pet, is_one in zip(pets, is_familiar, strict=True) if is_one][:MOST_FAMILIARS]
    others = [pet["name"].text for pet, is_one in zip(pets, is_familiar, strict=True) if not is_one]
    draft.leave("Companions whose numbers are not in the file (/table npc companion adds one)", others)
    sheets = [draft.sheet(), *(_familiar(b, pet) for pet in familiars)]
    return own_format.Reading("Pathbuilder", own_format.file_of("pf2e", sheets), draft.left)
