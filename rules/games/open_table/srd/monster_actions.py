"""A monster's actions, reactions, legendary actions and spells, as the lines of a sheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from rules.games.open_table.action_lines.model import Cost, Damage, Save, SheetAction, Use
from rules.games.open_table.rules.sheet.field_names import SIX_ABILITIES
from rules.games.open_table.rules.sheet.values import usual_bonus
from rules.games.open_table.srd import action_text, shape, spells
from rules.kit import typed

LEGENDARY = "Legendary Actions"
LONGEST_NAME = 40
MOST_ROUTINES = 3
_MAGIC_WEAPONS = ("Magic Weapons", "Angelic Weapons", "Hellish Weapons")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass
class Repertoire:
    actions: dict[str, SheetAction] = field(default_factory=dict)
    tracks: dict[str, str] = field(default_factory=dict)  # What the actions cost.
    left: list[str] = field(default_factory=list)  # Actions that no line can say.
    other_spells: list[str] = field(default_factory=list)

    def add(self, name: str, action: SheetAction) -> None:
        unique, number = name, 1
        while unique in self.actions:
            number += 1
            unique = f"{name} ({number})"
        self.actions[unique] = action

    def limited(self, name: str, action: SheetAction, usage: shape.Usage | None) -> SheetAction:
        if usage and usage.type == "recharge on roll":
            return replace(action, recharge=usage.min_value)
        if usage and usage.type in ("per day", "recharge after rest"):
            self.tracks[f"{name} uses"] = uses_of(usage)
            return replace(action, costs=(Cost(f"{name} uses"),))
        return action


def uses_of(usage: shape.Usage) -> str:
    return f"{usage.times}/{usage.times}" + (" per short rest" if usage.type == "recharge after rest" else "")


def short_name(name: str) -> str:
    """Without a remark such as "(Costs 2 Actions)", or a mark that would end a field's name."""
    return typed.tidy(re.sub(r"[:,;@{}()]", " ", name.partition(" (")[0]))[:LONGEST_NAME].strip() or "Unnamed"


def _from_numbers(ability: shape.Ability) -> SheetAction:
    """What the keys beside the description say."""
    parts = [
        each.choice.options[0] if each.choice and each.choice.options else each for each in ability.damage
    ]
    dc = ability.dc or next((each.dc for each in parts if each.dc), None)
    is_attack = ability.attack_bonus is not None and bool(ability.attack_bonus or (parts and not ability.dc))
    on_hit: list[Damage] = []
    on_failure: list[Damage] = []
    for each in parts:
        kind = each.damage_type.name.lower() if each.damage_type else ""
        if each.damage_dice:
            damage = Damage(
                each.damage_dice.replace(" ", ""), kind if kind in action_text.KINDS.split("|") else ""
            )
            (on_failure if each.dc or (dc and not is_attack) else on_hit).append(damage)
    save = None
    if dc and (against := dc.dc_type.name[:3].capitalize()) in SIX_ABILITIES:
        save = Save(
            str(dc.dc_value), against, "half" if dc.success_type == "half" else "none", tuple(on_failure)
        )
    return SheetAction(
        to_hit=f"{ability.attack_bonus:+}" if is_attack else "", damage=tuple(on_hit), save=save
    )


def _ways(ability: shape.Ability) -> dict[str, SheetAction]:
    """The description comes first: it has the riders, and where the two differ it is the one that is right."""
    ways, numbers = action_text.read(ability.desc), _from_numbers(ability)
    if not ways:
        is_unread = not re.search("saving throw|attack against", ability.desc)
        return {"": numbers} if is_unread and (numbers.to_hit or numbers.save or numbers.damage) else {}
    usual = ways[""]
    if usual.to_hit and not (usual.damage or usual.save or usual.inflicts):
        ways[""] = replace(usual, damage=numbers.damage, save=numbers.save)
    return ways


def _choices(ability: shape.Ability) -> list[shape.Ability]:
    """Breath Weapons and Roar hold several actions, a paragraph each."""
    lead, *paragraphs = ability.desc.split("\n")
    headed = [re.fullmatch(r"((?:[A-Z]\w+ ){1,2}[A-Z]\w+)\. (.*DC.*)", each) for each in paragraphs]
    found = [shape.Ability(each[1], f"{lead} {each[2]}") for each in headed if each]
    return found[:10] if len(found) > 1 else [ability]


def _add_ability(made: Repertoire, ability: shape.Ability, *, is_magical: bool) -> None:
    own = short_name(ability.name)
    for choice in _choices(ability):
        name, ways = short_name(choice.name), _ways(choice)
        made.left += [] if ways else [name]
        for way, action in ways.items():
            if is_magical and action.to_hit and "magical" not in action.traits:
                action = replace(action, traits=(*action.traits, "magical"))
            made.add(f"{name} ({way})" if way else name, made.limited(own, action, ability.usage))


def _attack_named(made: Repertoire, part: shape.Part) -> str:
    name = short_name(part.action_name)
    return next((each for each in (name, name.removesuffix("s"), f"{name}s") if each in made.actions), name)


def _count(part: shape.Part, ability: shape.Ability, monster: shape.Monster) -> int:
    if f"can also make a {part.action_name.lower()} attack" in ability.desc:
        return 1
    if str(part.count).isascii() and str(part.count).isdigit():
        return max(1, min(20, int(part.count)))
    heads = re.search(r"has (\w+) heads", " ".join(trait.desc for trait in monster.special_abilities))
    return _NUMBERS.index(heads[1]) + 1 if heads and heads[1] in _NUMBERS else 1


def _routine(
    made: Repertoire, parts: Sequence[shape.Part], ability: shape.Ability, monster: shape.Monster
) -> SheetAction:
    uses, remarks = [], []
    for part in parts:
        name = _attack_named(made, part)
        # What is not an attack has other targets, so it is used by itself.
        if name in made.actions and made.actions[name].to_hit:
            uses.append(Use(name, _count(part, ability, monster)))
            if not str(part.count).isdigit():
                remarks.append(f"the count is {short_name(str(part.count)).lower()}")
        else:
            remarks.append(f"may add {name}")
    if "If that attack hits" in ability.desc:
        remarks.append("the second needs the first to land")
    return SheetAction(uses=tuple(uses), remarks=tuple(remarks))


def _routines(made: Repertoire, ability: shape.Ability, monster: shape.Monster) -> dict[str, SheetAction]:
    """The first way to multiattack, and those that bring in another weapon."""
    options = ability.action_options.choice.options if ability.action_options else []
    found: dict[str, SheetAction] = {}
    seen: set[tuple[str, str]] = set()
    for parts in [each.items or [each] for each in options] or [ability.actions]:
        routine = _routine(made, parts, ability, monster)
        named = {use.name for use in routine.uses}
        weapons = [(name, part.type) for part in parts if (name := _attack_named(made, part)) in named]
        if (fresh := [name for name, how in weapons if (name, how) not in seen]) and len(
            found
        ) < MOST_ROUTINES:
            found.setdefault(f"Multiattack ({fresh[0]})" if found else "Multiattack", routine)
            seen.update(weapons)
    return found


def _add_legendary(made: Repertoire, ability: shape.Ability, usual: dict[str, SheetAction]) -> None:
    name, words = short_name(ability.name), ability.desc.casefold()
    action = _ways(ability).get("") if "DC" in ability.desc else None
    if not action and re.search(r"\b(?:makes|uses)\b", words):
        named = [(words.find(each.casefold()), each) for each in usual if each.casefold() in words]
        action = usual[min(named)[1]] if named else None
    if not (action := action or _ways(ability).get("")):
        made.left.append(name)
        return
    price = re.search(r"Costs ([2-9]) Actions", ability.name)
    cost = Cost(f"{LEGENDARY} {price[1]}" if price else LEGENDARY)
    made.add(
        f"{name} (legendary)" if name in (*usual, "Attack") else name,
        replace(action, costs=(*action.costs, cost)),
    )


def _caster(monster: shape.Monster, casting: shape.Spellcasting) -> spells.Caster:
    scores = dict(zip(SIX_ABILITIES, scores_of(monster), strict=True))
    modifier = usual_bonus(scores.get(casting.ability.name[:3].capitalize() if casting.ability else "", 10))
    dc = casting.dc or 8 + (monster.proficiency_bonus or 2) + modifier
    # A caster with no level of its own counts its challenge rating.
    return spells.Caster(
        dc, casting.modifier or dc - 8, modifier, casting.level or int(monster.challenge_rating or 1)
    )


def _add_spells(made: Repertoire, monster: shape.Monster, trait: shape.Ability) -> None:
    if not (casting := trait.spellcasting):
        return
    made.tracks |= {
        f"Slots {level}": f"{count}/{count}" for level, count in sorted(casting.slots.items()) if count
    }
    for spell in casting.spells:
        lines = spells.lines_for(spell.name, _caster(monster, casting))
        made.other_spells += [] if lines else [short_name(spell.name)]
        for name, action in lines.items():
            if action.costs and (spell.usage or not casting.slots):
                free = replace(action, costs=(), upcast=None)
                action = made.limited(name, free, spell.usage or trait.usage)
            made.add(name, action)


def scores_of(monster: shape.Monster) -> Iterable[int]:
    body = monster.strength, monster.dexterity, monster.constitution
    return (*body, monster.intelligence, monster.wisdom, monster.charisma)


def of(monster: shape.Monster) -> Repertoire:
    made = Repertoire()
    is_magical = any(trait.name in _MAGIC_WEAPONS for trait in monster.special_abilities)
    multiattack = next((each for each in monster.actions if short_name(each.name) == "Multiattack"), None)
    for ability in monster.actions:
        if ability is not multiattack:
            _add_ability(made, ability, is_magical=is_magical)
    usual = dict(made.actions)
    if multiattack:
        routines = _routines(made, multiattack, monster)
        made.left += [] if routines else ["Multiattack"]
        made.actions = routines | made.actions
    for ability in monster.reactions:
        if (action := _ways(ability).get("")) and (action.ac_bonus or (action.save and action.save.inflicts)):
            made.add(
                short_name(ability.name),
                replace(action, traits=action.traits if action.ac_bonus else ("reaction",)),
            )
        else:
            made.left.append(short_name(ability.name))
    for ability in monster.legendary_actions:
        made.tracks[LEGENDARY] = "3/3 per round"
        _add_legendary(made, ability, usual)
    for trait in monster.special_abilities:
        _add_spells(made, monster, trait)
        if trait.usage and trait.usage.type == "per day" and not trait.spellcasting:
            made.tracks[f"{short_name(trait.name)} uses"] = uses_of(trait.usage)
    return made
