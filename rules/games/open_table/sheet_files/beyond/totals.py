"""Hit points, armour class, speed, saves and skills."""

from collections.abc import Iterator

from rules.games.open_table.sheet_files.beyond.character import (
    ABILITIES,
    CHA,
    CON,
    DEX,
    INT,
    STR,
    WIS,
    Character,
    Custom,
    Modifier,
    slug,
)
from rules.games.open_table.sheet_files.nodes import Node

# Each with its ability, and the site's id for it.
SKILLS = {
    "Acrobatics": (DEX, 3),
    "Animal Handling": (WIS, 11),
    "Arcana": (INT, 6),
    "Athletics": (STR, 2),
    "Deception": (CHA, 16),
    "History": (INT, 7),
    "Insight": (WIS, 12),
    "Intimidation": (CHA, 17),
    "Investigation": (INT, 8),
    "Medicine": (WIS, 13),
    "Nature": (INT, 9),
    "Perception": (WIS, 14),
    "Performance": (CHA, 18),
    "Persuasion": (CHA, 19),
    "Religion": (INT, 10),
    "Sleight of Hand": (DEX, 4),
    "Stealth": (DEX, 5),
    "Survival": (WIS, 15),
}
LIGHT, MEDIUM, HEAVY, SHIELD = range(1, 5)
UNTRAINED, HALF, PROFICIENT, EXPERT = range(1, 5)
_ARMOUR_TYPES = {"Light Armor": LIGHT, "Medium Armor": MEDIUM, "Heavy Armor": HEAVY, "Shield": SHIELD}
_MOVEMENTS = {
    "walk": "walking",
    "fly": "flying",
    "swim": "swimming",
    "climb": "climbing",
    "burrow": "burrowing",
}
_FIXED = 1  # A `hitPointType`.
_MOVEMENT_IDS = {1: "walk", 2: "burrow", 3: "climb", 4: "fly", 5: "swim"}


def _from_hit_dice(c: Character) -> int:
    """With fixed hit points the site ignores `baseHitPoints`, which may then be levels out of date."""
    given = c.root["baseHitPoints"].needed(0, 9999)
    dice = [(each["definition"]["hitDice"].number(0, 100), each) for each in c.classes]
    if c.root["preferences"]["hitPointType"].number() != _FIXED or not all(sides for sides, _ in dice):
        return given
    first = next((sides for sides, each in dice if each["isStartingClass"]), dice[0][0])
    return first - (first // 2 + 1) + sum((sides // 2 + 1) * each["level"].number() for sides, each in dice)


def hit_points(c: Character) -> int:
    if overridden := c.root["overrideHitPoints"].number(0):
        return overridden
    each_level = sum(each.value * each.levels for each in c.all("bonus", "hit-points-per-level"))
    # An item's bonus of this kind is what it heals.
    flat = sum(each.value for each in c.always("bonus", "hit-points") if not each.item)
    rolled = _from_hit_dice(c) + c.root["bonusHitPoints"].number()
    return max(1, rolled + c.bonus_of(CON) * c.level + each_level + flat)


def _armour_type(item: Node) -> int:
    kind = item["definition"]
    return kind["armorTypeId"].number() or _ARMOUR_TYPES.get(kind["type"].text, 0)


def worn(c: Character, *types: int) -> list[Node]:
    return [item for item in c.inventory if item["equipped"] and _armour_type(item) in types]


def _armour_value(c: Character, item: Node) -> int:
    own = (each for each in c.granted_by(item) if each.node["type"].keyword == "bonus" and not each.only_when)
    magic = sum(each.value for each in own if each.node["subType"].keyword == "armor-class")
    return item["definition"]["armorClass"].number() + magic


def _armoured(c: Character, item: Node) -> int:
    raised = (*c.all("set", "ac-max-dex-armored-modifier"), *c.all("set", "ac-max-dex-modifier"))
    dex, cap = c.bonus_of(DEX), max([2, *(each.value for each in raised)])
    from_dex = {LIGHT: dex, MEDIUM: min(dex, cap), HEAVY: 0}[_armour_type(item)]
    return _armour_value(c, item) + from_dex + c.total("armored-armor-class")


def _unarmoured(c: Character, *, has_shield: bool) -> Iterator[int]:
    """Each way of working it out. They never add up."""
    dex = c.bonus_of(DEX)
    yield 10 + dex
    counts_dex = not c.has("ignore", "unarmored-dex-ac-bonus")
    caps = [each.value for each in c.all("set", "ac-max-dex-modifier") if each.node["value"].is_given]
    for each in c.all("set", "unarmored-armor-class"):
        if not (has_shield and each.ability == WIS):  # A monk's needs a free arm.
            yield 10 + min([dex, *caps]) * counts_dex + each.value + c.bonus_of(each.ability)
    yield from (each.value for each in c.all("set", "minimum-base-armor"))


def armour_class(c: Character) -> int:
    if overridden := c.custom(Custom.AC).number():
        return overridden
    shield = max((_armour_value(c, item) for item in worn(c, SHIELD)), default=0)
    if armour := worn(c, LIGHT, MEDIUM, HEAVY)[:20]:
        base = max(_armoured(c, item) for item in armour)
    else:
        # An item's bonus for going unarmoured, as of Bracers of Defense, needs a free arm too.
        extras = (each for each in c.all("bonus", "unarmored-armor-class") if not (shield and each.item))
        base = max(_unarmoured(c, has_shield=bool(shield))) + sum(map(c.worth, extras))
    others = (
        each for each in c.always("bonus", "armor-class") if not (each.item and _armour_type(each.item))
    )
    in_off_hand = any(item["equipped"] and c.custom(Custom.OFF_HAND, item["id"].id) for item in c.inventory)
    two_weapons = sum(each.value for each in c.all("bonus", "dual-wield-armor-class")) * in_off_hand
    by_hand = c.custom(Custom.AC_MAGIC).number() + c.custom(Custom.AC_MISC).number()
    return (
        (c.custom(Custom.AC_BASE).number() or base)
        + shield
        + sum(map(c.worth, others))
        + two_weapons
        + by_hand
    )


def _speeds(c: Character, subtype: str) -> list[Modifier]:
    """A walking speed's restriction is only that a higher one stands."""
    return c.all("set", subtype) if subtype.endswith("walking") else c.always("set", subtype)


def speed(c: Character) -> str:
    natural, is_heavy = c.root["race"]["weightSpeeds"]["normal"], bool(worn(c, HEAVY))
    extra = c.total("speed")
    extra += sum(
        each.value for each in c.all("bonus", "speed") if "heavy armor" in each.only_when and not is_heavy
    )
    if not worn(c, LIGHT, MEDIUM, HEAVY, SHIELD):
        extra += sum(each.value for each in c.all("bonus", "unarmored-movement"))
    by_hand = {
        _MOVEMENT_IDS.get(each["movementId"].number()): each["distance"] for each in c.root["customSpeeds"]
    }
    feet: dict[str, int] = {}
    for mode, word in _MOVEMENTS.items():
        # One that is set with no value equals the walking speed.
        granted = [each.value or feet.get("walk", 0) - extra for each in _speeds(c, f"innate-speed-{word}")]
        base = max([natural[mode].number(), *granted]) or 30 * (mode == "walk")
        fixed = [each.value or feet.get("walk", 0) for each in _speeds(c, f"speed-{word}")]
        total = max([base and base + extra + c.total(f"speed-{word}"), *fixed])
        feet[mode] = by_hand[mode].number() if by_hand.get(mode) else total
    return ", ".join(
        [f"{feet.pop('walk')} ft", *(f"{mode} {far} ft" for mode, far in feet.items() if far > 0)]
    )


def _trained(c: Character, training: int) -> int:
    return {HALF: c.proficiency // 2, PROFICIENT: c.proficiency, EXPERT: 2 * c.proficiency}.get(training, 0)


def _check(c: Character, name: str, ability: int, training: int = 0) -> int:
    """`training` is what the player has set by hand."""
    checks = (name, "ability-checks", f"{ABILITIES[ability - 1]}-ability-checks")
    if training:
        trained = _trained(c, training)
    elif c.has("expertise", name) or c.has("twice-proficiency", name):
        trained = 2 * c.proficiency
    elif c.has("proficiency", name):
        trained = c.proficiency
    elif c.has("half-proficiency-round-up", *checks):
        trained = (c.proficiency + 1) // 2
    else:
        trained = c.proficiency // 2 * c.has("half-proficiency", *checks)
    return c.bonus_of(ability) + trained + c.total(*checks)


def initiative(c: Character) -> int:
    return _check(c, "initiative", DEX)


def skill(c: Character, name: str) -> int:
    ability, number = SKILLS[name]
    if (overridden := c.custom(Custom.SKILL, number)).is_given:
        return overridden.number()
    ability = c.custom(Custom.SKILL_ABILITY, number).number(0, 6) or ability
    by_hand = c.custom(Custom.SKILL_MISC, number).number() + c.custom(Custom.SKILL_MAGIC, number).number()
    training = c.custom(Custom.SKILL_TRAINING, number).number()
    return _check(c, slug(name), ability, training) + c.total("skill-checks") + by_hand


def custom_skills(c: Character) -> Iterator[tuple[str, int]]:
    for each in c.root["customProficiencies"].each(200):
        if each["type"].number() == 1:  # The others are tools and languages.
            worked = c.bonus_of(each["statId"].number()) + _trained(c, each["proficiencyLevel"].number())
            worked += each["magicBonus"].number() + each["miscBonus"].number()
            yield each["name"].text, each["override"].number() or worked


def save(c: Character, ability: int) -> int:
    if (overridden := c.custom(Custom.SAVE, ability)).is_given:
        return overridden.number()
    names = (f"{ABILITIES[ability - 1]}-saving-throws", "saving-throws")
    training = c.custom(Custom.SAVE_TRAINING, ability).number() or PROFICIENT * c.has("proficiency", *names)
    by_hand = c.custom(Custom.SAVE_MISC, ability).number() + c.custom(Custom.SAVE_MAGIC, ability).number()
    # A paladin's aura counts, though the site marks it as holding only while they are conscious.
    aura = sum(
        max(1, c.worth(each)) for each in c.all("bonus", names[1]) if each.only_when and each.ability == CHA
    )
    return c.bonus_of(ability) + _trained(c, training) + c.total(*names) + aura + by_hand
