"""Puts a character's sheet together."""

import re
from collections.abc import Iterator
from typing import Any

from rules.games.open_table.action_lines import words
from rules.games.open_table.rules.sheet.field_names import SIX_ABILITIES
from rules.games.open_table.sheet_files import own_format
from rules.games.open_table.sheet_files.beyond import features, spells, totals, weapons
from rules.games.open_table.sheet_files.beyond.character import Character, Custom
from rules.games.open_table.sheet_files.drafts import COINS, Draft, Need, short
from rules.games.open_table.sheet_files.nodes import Node

SOURCE = "D&D Beyond"
_SIZES = {2: "Tiny", 3: "Small", 4: "Medium", 5: "Large", 6: "Huge", 7: "Gargantuan"}
_DEFENCES = {"resistance": "Resistances", "immunity": "Immunities", "vulnerability": "Vulnerabilities"}
# In the order of the site's ids for a defence that is set by hand.
_DEFENDED = "bludgeoning piercing slashing lightning thunder poison cold radiant fire necrotic acid psychic"
_AGAINST_DAMAGE = 2
# Headings of the site's builder, and what other fields show.
_NO_TRAIT = re.compile(
    r".*Ability Score.*|Core .* Traits|.*Proficiencies|Hit Points|Equipment|Age|Size|Speed|Alignment|Languages"
    r"|Creature Type|Skills|Feat|Spellcasting|.* Subclass|Extra Attack|Activate .*|Increase .* scores.*"
)


def character_in(raw: dict[str, Any]) -> Node | None:
    """The site has wrapped it in different ways over the years, and so do the tools that save it."""
    for _ in range(3):
        if "baseHitPoints" in raw or ("classes" in raw and "modifiers" in raw):
            return Node(raw, SOURCE)
        raw = next((raw[key] for key in ("data", "character", "ddb") if isinstance(raw.get(key), dict)), {})
    return None


def _class_name(each: Node) -> str:
    subclass = each["subclassDefinition"]["name"].text
    return f"{each['definition']['name'].text} {each['level'].number()}" + (
        f" ({subclass})" if subclass else ""
    )


def _add_basics(draft: Draft, c: Character) -> None:
    root = c.root
    draft.words("Name", draft.name)
    draft.listing("Class", map(_class_name, c.classes))
    draft.words("Race", short(root["race"]["fullName"].text))
    draft.words("Background", short(root["background"]["definition"]["name"].text), Need.SPARE)
    draft.put("Level", c.level)
    draft.track("Hp", totals.hit_points(c), root["removedHitPoints"].number())
    draft.put("Temp Hp", root["temporaryHitPoints"].number(0) or "")
    draft.put("AC", totals.armour_class(c))
    draft.bonus("Init", totals.initiative(c))
    draft.put("Speed", totals.speed(c))
    draft.words(
        "Size",
        _SIZES.get(root["race"]["sizeId"].number(), short(next(iter(c.subtypes("size")), "")).capitalize()),
    )
    draft.bonus("Prof", c.proficiency)
    dice: dict[int, list[Node]] = {}
    for each in sorted(c.classes, key=lambda each: not each["isStartingClass"]):
        dice.setdefault(each["definition"]["hitDice"].number(0, 100) or 8, []).append(each)
    for at, (sides, classes) in enumerate(dice.items()):
        most, used = (sum(each[key].number() for each in classes) for key in ("level", "hitDiceUsed"))
        draft.track(f"Hit Dice d{sides}" if at else "Hit Dice", most, used, f"d{sides}")


def _add_checks(draft: Draft, c: Character) -> None:
    for number, name in enumerate(SIX_ABILITIES, 1):
        draft.put(name, f"{c.scores[number]} ({c.bonus_of(number):+})")
    for number, name in enumerate(SIX_ABILITIES, 1):
        draft.bonus(f"{name} Save", totals.save(c, number))
    for name, (ability, _) in totals.SKILLS.items():
        bonus = totals.skill(c, name)
        is_plain = bonus == c.bonus_of(ability) and name != "Perception"
        draft.bonus(name, bonus, Need.DERIVED if is_plain else Need.CORE)
    for name, bonus in totals.custom_skills(c):
        draft.bonus(name, bonus, Need.USEFUL)


def _set_by_hand(c: Character) -> Iterator[tuple[str, str]]:
    """Each as a modifier's type and subtype. The type is empty for one that the table cannot apply."""
    known = {
        first + at: (kind, damage)
        for first, kind in zip((1, 17, 33), _DEFENCES, strict=True)
        for at, damage in enumerate(_DEFENDED.split())
    } | {number: (kind, "force") for number, kind in enumerate(_DEFENCES, 47)}
    for each in c.root["customDefenseAdjustments"]:
        number = each["adjustmentId"].number() if each["type"].number() == _AGAINST_DAMAGE else 0
        yield known.get(number, ("", "some set by hand"))


def _add_defences(draft: Draft, c: Character) -> None:
    by_hand = list(_set_by_hand(c))
    at_times = [name for kind, name in by_hand if not kind]
    for kind, name in _DEFENCES.items():
        lasting = [each for each in c.subtypes(kind) if c.always(kind, each)]
        damage = [each for each in lasting if each in words.KINDS]
        conditions = [each for each in lasting if kind == "immunity" and each in words.CONDITIONS]
        draft.listing(name, [*damage, *(each for own, each in by_hand if own == kind)])
        draft.listing("Condition Immunities", conditions)
        at_times += [each.replace("-", " ") for each in c.subtypes(kind) if each not in damage + conditions]
    draft.leave("Defences for the GM to apply", at_times)


def _traits(c: Character) -> Iterator[str]:
    yield from (feat["definition"]["name"].text for feat in c.root["feats"])
    for _, group in c.root["options"].pairs()[:10]:
        yield from (option["definition"]["name"].text for option in group)
    shown = [feature for feature, _ in c.features.values()] + c.root["race"]["racialTraits"].each()
    yield from (each["definition"]["name"].text for each in shown if not each["definition"]["hideInSheet"])


def _add_gear(draft: Draft, c: Character) -> None:
    things = [
        (c.custom(Custom.NAME, item["id"].id).text or item["definition"]["name"].text, item["quantity"])
        for item in sorted(
            c.inventory, key=lambda item: not (item["definition"]["magic"] or item["equipped"])
        )
    ]
    listed = {name for name, _ in things}  # Newer files hold a custom item in both places.
    things += [
        (each["name"].text, each["quantity"])
        for each in c.root["customItems"]
        if each["name"].text not in listed
    ]
    counted = ((name, count.number(0, 10**9) if count.is_given else 1) for name, count in things)
    draft.gear(counted, {coin: c.root["currencies"][coin].number(-(10**9), 10**9) for coin in COINS})


def read(root: Node) -> own_format.Reading:
    c, draft = Character(root), Draft(root["name"].text)
    _add_basics(draft, c)
    _add_checks(draft, c)
    _add_defences(draft, c)
    weapons.add_to(draft, c)
    features.add_to(draft, c)
    spells.add_to(draft, c)
    _add_gear(draft, c)
    spoken = (found[0].node["friendlySubtypeName"].text for found in c.subtypes("language").values())
    draft.listing("Languages", (name for name in spoken if not name.startswith("Choose")), Need.SPARE)
    draft.listing(
        "Traits", (name for name in _traits(c) if not (_NO_TRAIT.fullmatch(name) or draft.has(name)))
    )
    draft.leave(
        "Creatures", (each["name"].text or each["definition"]["name"].text for each in root["creatures"])
    )
    if c.has("bonus", "choose-an-ability-score"):
        draft.left.append("An ability score increase that is not yet chosen on the site")
    sheet = draft.sheet()
    return own_format.Reading("D&D Beyond", own_format.file_of("5e", [sheet]), draft.left)
