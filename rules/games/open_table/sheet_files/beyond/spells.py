"""The spells that roll dice, and the numbers that they are cast with."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.games.open_table.action_lines import words
from rules.games.open_table.action_lines.model import Cost, Damage, Save, SheetAction, Upcast
from rules.games.open_table.rules.sheet.field_names import SIX_ABILITIES
from rules.games.open_table.sheet_files.beyond import features, slots
from rules.games.open_table.sheet_files.beyond.character import CHA, INT, WIS, Character, dice_of, slug
from rules.games.open_table.sheet_files.drafts import Draft, Need, with_bonus
from rules.games.open_table.sheet_files.nodes import Node
from rules.games.open_table.srd import spells as srd

MOST_SPELLS = 400
_REVISED_BOOKS = ("145", "148")  # The 2024 handbook and its free rules.
_MORE_DICE = 15  # A `typeId` of what a higher level adds.


def _casting_ability(owner: Node) -> int:
    kinds = (owner["definition"], owner["subclassDefinition"])
    if not any(kind["canCastSpells"] for kind in kinds):
        return 0
    return next(
        (kind["spellCastingAbilityId"].number(0, 6) for kind in kinds if kind["spellCastingAbilityId"]), 0
    )


def _caster(c: Character, ability: int, class_name: str = "") -> srd.Caster:
    bonus, kind = c.bonus_of(ability), slug(class_name)
    dc = 8 + c.proficiency + bonus + c.total("spell-save-dc", f"{kind}-spell-save-dc")
    return srd.Caster(
        dc, c.proficiency + bonus + c.total("spell-attacks", f"{kind}-spell-attacks"), bonus, c.level
    )


def _dice(modifier: Node, spell: Node, caster: srd.Caster) -> tuple[str, Upcast | None]:
    dice, upcast = dice_of(modifier["die"]), None
    for step in modifier["atHigherLevels"]["higherLevelDefinitions"].each(20):
        more, level = dice_of(step["dice"]), step["level"].number(0)
        if more and not spell["level"]:
            dice = more if level <= caster.level else dice
        elif more and step["typeId"].number() == _MORE_DICE and not upcast:
            is_scaled = "spelllevel" not in (
                spell["scaleType"].text,
                modifier["atHigherLevels"]["scaleType"].text,
            )
            upcast = Upcast(more, every=max(1, level)) if is_scaled else None
    return dice and with_bonus(dice, (caster.modifier or 0) * bool(modifier["usePrimaryStat"])), upcast


def _first_effect(spell: Node) -> tuple[str, Node | None]:
    """Its kind is blank if the caster chooses it. Later dice are mostly alternatives, so they are left."""
    effects = [
        each
        for each in spell["modifiers"].each(50)
        if each["type"].keyword == "damage"
        or each["subType"].keyword == "hit-points"
        or (each["subType"].keyword == "temporary-hit-points" and not each["restriction"])
    ]
    if not effects:
        return "", None
    kinds = {
        each["subType"].keyword for each in effects if dice_of(each["die"]) == dice_of(effects[0]["die"])
    }
    return effects[0]["subType"].text if len(kinds) < 3 else "", effects[0]


def _from_its_dice(spell: Node, caster: srd.Caster) -> SheetAction | None:
    kind, modifier = _first_effect(spell)
    if not modifier or spell["asPartOfWeaponAttack"]:
        return None
    dice, upcast = _dice(modifier, spell, caster)
    reach, level = spell["range"], spell["level"].number(0, 9)
    made = SheetAction(
        costs=(Cost(f"Slots {level}"),) if level else (),
        upcast=upcast,
        area=features.area_of(reach["aoeType"], reach["aoeValue"]),
        range=reach["rangeValue"].number(0, 10**7) or None,
        traits=(
            *(("concentration",) if spell["concentration"] else ()),
            *features.timing(spell["activation"]),
        ),
    )
    damage, against = (
        (Damage(dice, kind if kind in words.KINDS else ""),),
        spell["saveDcAbilityId"].number(0, 6),
    )
    if not dice:
        return None
    if "hit-points" in kind:
        return replace(made, temp_hp=dice) if "temp" in kind else replace(made, heals=dice)
    made = replace(made, traits=("magical", *made.traits))
    if spell["requiresAttackRoll"]:
        return replace(made, to_hit=f"{caster.attack or 0:+}", damage=damage, area=None)
    if spell["requiresSavingThrow"] and against:
        is_half = re.search("half (?:as much|the) damage|half damage", str(spell["description"].value)[:9000])
        return replace(
            made, save=Save(str(caster.dc), SIX_ABILITIES[against - 1], "half" if is_half else "none", damage)
        )
    return None


def _first_dice(action: SheetAction) -> str:
    damage = action.damage or (action.save.damage if action.save else ())
    return re.split("[-+]", damage[0].dice if damage else action.heals or action.temp_hp)[0]


def _when_hurt(name: str, action: SheetAction) -> dict[str, SheetAction]:
    if name != "Toll the Dead" or not action.save:
        return {}
    damage = tuple(replace(each, dice=each.dice.replace("d8", "d12")) for each in action.save.damage)
    return {f"{name} (hurt)": replace(action, save=replace(action.save, damage=damage))}


def _lines(c: Character, spell: Node, caster: srd.Caster) -> dict[str, SheetAction]:
    name, own = spell["name"].text, _from_its_dice(spell, caster)
    known = srd.lines_for(name, caster)
    books = [spell["sourceId"].id, *(each["sourceId"].id for each in spell["sources"].each(50))]
    may_differ = spell["isHomebrew"] or any(book in _REVISED_BOOKS for book in books)
    if own and (not known or (may_differ and _first_dice(own) != _first_dice(next(iter(known.values()))))):
        return {name: own} | _when_hurt(name, own)
    if (
        name == "Eldritch Blast"
        and name in known
        and (extra := c.total("bonus-damage", kind="eldritch-blast"))
    ):
        beam = known[name]
        known[name] = replace(
            beam, damage=(replace(beam.damage[0], dice=with_bonus(beam.damage[0].dice, extra)),)
        )
    return {name + each.removeprefix(srd.named(name) or ""): action for each, action in known.items()}


def _is_ready(entry: Node, *, prepares: bool) -> bool:
    return bool(
        not prepares or entry["prepared"] or entry["alwaysPrepared"] or not entry["definition"]["level"]
    )


def _known(c: Character, usual: srd.Caster) -> Iterator[tuple[Node, srd.Caster, bool]]:
    """Each spell, with its caster's numbers and whether it can be cast today."""
    by_id = {each["id"].id: each for each in c.classes}
    for group in c.root["classSpells"].each(20):
        owner = by_id.get(group["characterClassId"].id, c.classes[0])
        ability, entries = _casting_ability(owner), group["spells"].each(MOST_SPELLS)
        caster = _caster(c, ability, owner["definition"]["name"].text) if ability else usual
        prepares = bool(owner["definition"]["spellPrepareType"]) and any(each["prepared"] for each in entries)
        yield from ((entry, caster, _is_ready(entry, prepares=prepares)) for entry in entries)
    for source in ("class", "race", "background", "feat"):
        for entry in c.root["spells"][source].each(MOST_SPELLS):
            ability = entry["spellCastingAbilityId"].number(0, 6)
            yield (
                entry,
                _caster(c, ability) if ability and c.bonus_of(ability) != usual.modifier else usual,
                True,
            )


def _add_spell(draft: Draft, c: Character, entry: Node, caster: srd.Caster, *, has_slots: bool) -> bool:
    """Says whether it has a line."""
    spell = entry["definition"]
    level, lines = spell["level"].number(0, 9), _lines(c, spell, caster)
    for at, (name, action) in enumerate(lines.items()):
        if level and not at and (entry["usesSpellSlot"].value is False or not has_slots):
            costs = features.limit(draft, c, name, entry["limitedUse"], Need.CORE)
            name += " (no slot)" * draft.has(name)
            action = replace(action, costs=costs, level=level, upcast=None)
        draft.action(name, action, Need.SPARE if at else Need.USEFUL)
    return bool(lines)


def add_to(draft: Draft, c: Character) -> None:
    casters = sorted(filter(_casting_ability, c.classes), key=lambda each: -each["level"].number())
    if casters:
        usual = _caster(c, _casting_ability(casters[0]), casters[0]["definition"]["name"].text)
        draft.put("Spell DC", usual.dc or 0)
        draft.bonus("Spell Attack", usual.attack or 0)
        draft.bonus("Spell Mod", usual.modifier or 0)
        slots.add_to(draft, c, casters)
    else:
        usual = _caster(c, max((INT, WIS, CHA), key=c.bonus_of))
    others, unprepared, foreign = [], [], []
    has_slots = draft.has("Slots 1") or draft.has("Pact Slots")
    # Cantrips and then the highest first, as the last are dropped from a full sheet.
    known = sorted(
        list(_known(c, usual))[:MOST_SPELLS],
        key=lambda each: (-(each[0]["definition"]["level"].number() or 10), not each[0]["usesSpellSlot"]),
    )
    for entry, caster, is_ready in known:
        name = entry["definition"]["name"].text
        if not is_ready:
            unprepared.append(name)
        elif not _add_spell(draft, c, entry, caster, has_slots=has_slots):
            others.append(name)
        elif not srd.named(name):
            foreign.append(name)
    draft.leave("Effects beyond their first dice", foreign)
    draft.listing("Other Spells", others)
    draft.listing("Not Prepared", (name for name in unprepared if not draft.has(name)), Need.SPARE)
    draft.leave(
        "Spells cast from items", (each["definition"]["name"].text for each in c.root["spells"]["item"])
    )
    if any(each["definition"]["knowsAllSpells"] and each["subclassDefinition"] for each in casters):
        draft.left.append(
            "A subclass's own spells, if the file lacks them. /table spell add takes their names"
        )
