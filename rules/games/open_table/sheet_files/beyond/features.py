"""Limited uses, and the features that roll dice."""

import re
from dataclasses import replace

from rules.games.open_table.action_lines.model import Area, Cost, Damage, Save, Shape, SheetAction, Trait
from rules.games.open_table.rules.sheet.field_names import SIX_ABILITIES
from rules.games.open_table.sheet_files.beyond import weapons
from rules.games.open_table.sheet_files.beyond.character import CON, DEX, STR, Character, dice_of
from rules.games.open_table.sheet_files.drafts import Draft, Need, short, with_bonus
from rules.games.open_table.sheet_files.nodes import Node

MOST_FEATURES = 150
# By the site's ids, from 1.
_DAMAGE_KINDS = [
    "bludgeoning",
    "piercing",
    "slashing",
    "necrotic",
    "acid",
    "cold",
    "fire",
    "lightning",
    "thunder",
    "poison",
    "psychic",
    "radiant",
    "force",
]
_SHAPES: dict[str, Shape] = {
    "1": "cone",
    "2": "cube",
    "3": "burst",
    "4": "line",
    "5": "burst",
    "Cone": "cone",
    "Cube": "cube",
    "Square": "cube",
    "Cylinder": "burst",
    "Line": "line",
    "Sphere": "burst",
    "Emanation": "emanation",
}
_TIMING: dict[int, tuple[Trait, ...]] = {3: ("bonus action",), 4: ("reaction",)}
_SHORT_REST = ("1", "Short Rest")
_RESTS = (*_SHORT_REST, "2", "3", "Long Rest", "Dawn")


def timing(activation: Node) -> tuple[Trait, ...]:
    return _TIMING.get(activation["activationType"].number(), ())


def area_of(kind: Node, feet: Node) -> Area | None:
    return Area(_SHAPES[kind.id], feet.number(0)) if kind.id in _SHAPES and feet.number(0) else None


def limit(draft: Draft, c: Character, name: str, limited: Node, need: Need) -> tuple[Cost, ...]:
    """Adds the track of a limited use, and gives its cost. One that no rest refills is left to the player."""
    if limited["resetType"].id not in _RESTS or (most := c.uses(limited)) <= 0:
        return ()
    name = short(name)
    track = name if re.search(r" (?:Points|Dice|Pool)$", name) else f"{name} uses"
    unit = "per short rest" if limited["resetType"].id in _SHORT_REST else ""
    draft.track(track, most, limited["numberUsed"].number(), unit, need)
    return (Cost(track),)


def _damage(node: Node, dice: str, bonus: int) -> tuple[Damage, ...]:
    kind = node["damageTypeId"].number()
    return (
        Damage(with_bonus(dice, bonus), _DAMAGE_KINDS[kind - 1] if 0 < kind <= len(_DAMAGE_KINDS) else ""),
    )


def _rolled(c: Character, node: Node, dice: str, ability: int, how_far: int) -> SheetAction | None:
    """`how_far` is 1 for a melee attack, 2 for a ranged one, and 0 for what is no attack."""
    reach = node["range"] if isinstance(node["range"].value, dict) else node
    traits = timing(node["activation"] or node)
    if how_far:
        usual = weapons.unarmed_ability(c) if node["isMartialArts"] else STR if how_far == 1 else DEX
        bonus = max(map(c.bonus_of, [ability or usual, *[usual] * bool(node["isMartialArts"])]))
        to_hit = bonus + c.proficiency * bool(node["isProficient"]) + node["toHitBonus"].number()
        dice = weapons.with_martial_arts(c, dice) if node["isMartialArts"] else dice
        return SheetAction(
            to_hit=f"{node['fixedToHit'].number() or to_hit:+}",
            damage=_damage(node, dice, bonus + node["damageBonus"].number()),
            range=reach["range"].number(0) or None if how_far == 2 else None,
            traits=traits,
        )
    if (against := node["saveStatId"].number(0, 6)) and node["damageTypeId"]:
        dc = node["fixedSaveDc"].number(0) or 8 + c.proficiency + c.bonus_of(ability or CON)
        is_half = "half" in node["saveSuccessDescription"].text.lower() or "Breath" in node["name"].text
        damage = _damage(node, dice, node["damageBonus"].number())
        return SheetAction(
            save=Save(str(dc), SIX_ABILITIES[against - 1], "half" if is_half else "none", damage),
            area=area_of(reach["aoeType"], reach["aoeSize"]),
            traits=traits,
        )
    return None


def _by_name(c: Character, name: str, dice: str) -> SheetAction | None:
    """Common features whose numbers the file holds only in its prose."""
    level = c.features[name][1] if name in c.features else c.level
    match name.replace("’", "'"):
        case "Second Wind":
            return SheetAction(heals=f"1d10+{level}", traits=("bonus action", "self"))
        case "Sneak Attack":
            return SheetAction(damage=(Damage(dice or f"{(level + 1) // 2}d6"),))
        case "Uncanny Dodge":
            return SheetAction(halves=True, traits=("reaction",))
        case "Stone's Endurance":
            return SheetAction(blocks=with_bonus("1d12", c.bonus_of(CON)), traits=("reaction",))
        case "Deflect Missiles":
            return SheetAction(
                blocks=with_bonus("1d10", c.bonus_of(DEX) + level), traits=("ranged", "reaction")
            )
    return None


def _flurry(draft: Draft, c: Character) -> None:
    strike = weapons.unarmed(c)
    for points in filter(draft.has, ("Ki Points", "Focus Points")):
        flurry = replace(strike, times=2, costs=(Cost(points),), traits=(*strike.traits, "bonus action"))
        draft.action("Flurry of Blows", flurry)


def add_to(draft: Draft, c: Character) -> None:
    listed = [node for _, group in c.root["actions"].pairs()[:10] for node in group][:MOST_FEATURES]
    unread = []
    for node in listed:
        whole, dice = node["name"].text, dice_of(node["dice"])
        name, ability = whole.rpartition(": ")[2], node["abilityModifierStatId"].number(0, 6)
        action = _by_name(c, name, dice)
        if dice and not action and name not in ("Unarmed Strike", "Flurry of Blows"):
            action = _rolled(c, node, dice, ability, node["attackTypeRange"].number())
            unread += [] if action else [name]
        costs = limit(draft, c, name, node["limitedUse"], Need.CORE if action else Need.USEFUL)
        if action:
            draft.action(name, replace(action, costs=costs))
    for name in c.features:
        if not draft.has(name) and name != "Second Wind" and (action := _by_name(c, name, "")):
            draft.action(name, action)
    _flurry(draft, c)
    for node in c.root["customActions"].each()[:MOST_FEATURES]:
        count, sides = node["diceCount"].number(0, 100), node["diceType"].number(0, 1000)
        if count and sides:
            dice = with_bonus(f"{count}d{sides}", node["fixedValue"].number())
            action = _rolled(c, node, dice, node["statId"].number(0, 6), node["rangeId"].number())
            draft.action(node["name"].text, action or SheetAction(damage=_damage(node, dice, 0)))
    draft.leave("Dice to roll by hand", unread)
