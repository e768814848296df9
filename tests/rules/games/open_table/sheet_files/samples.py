"""Files in the shapes that the sites write, made up for these tests."""

import json

from rules.engine import UserText, order
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.sheet_files import own_format, reading

FULL_CASTER = {1: [2], 2: [3], 3: [4, 2], 4: [4, 3], 5: [4, 3, 2], 20: [4, 3, 3, 3, 3, 2, 2, 1, 1]}
CLASS_FEATURE = 12168134


def mod(kind, subtype, value=None, **more):
    return {"type": kind, "subType": subtype, "value": value, "restriction": "", "statId": None, **more}


def trained(*subtypes):
    return [mod("proficiency", subtype) for subtype in subtypes]


def dice(count, sides):
    return {"diceCount": count, "diceValue": sides, "fixedValue": None}


def feature(name, number=0, level=1, scale=None):
    return {"definition": {"id": number, "name": name, "requiredLevel": level}, "levelScale": {"dice": scale}}


def levels(name, level, die, *features, first=True, casts=None, slots=FULL_CASTER, share=1):
    rules = {
        "multiClassSpellSlotDivisor": share,
        "levelSpellSlots": [slots.get(each, []) for each in range(21)],
    }
    kind = {"name": name, "hitDice": die, "canCastSpells": bool(casts), "spellCastingAbilityId": casts}
    return {
        "id": die * 100 + level,
        "level": level,
        "isStartingClass": first,
        "definition": kind | {"spellRules": rules, "spellPrepareType": 1 if name == "Wizard" else None},
        "subclassDefinition": None,
        "classFeatures": list(features),
    }


def item(name, *modifiers, equipped=True, attuned=None, **definition):
    """`attuned` is None for one that needs no attunement."""
    kind = {"id": name, "name": name, "canAttune": attuned is not None, "grantedModifiers": list(modifiers)}
    return {"id": name, "definition": kind | definition, "equipped": equipped, "isAttuned": bool(attuned)}


def armour(name, ac, weight, *modifiers, **more):
    return item(name, *modifiers, armorClass=ac, armorTypeId=weight, **more)


def weapon(name, sides, kind, *modifiers, properties=(), **more):
    listed = [{"name": each, "notes": "1d10" if each == "Versatile" else None} for each in properties]
    usual = {"attackType": 1, "categoryId": 2, "type": name, "range": 5}
    return item(name, *modifiers, damage=dice(1, sides), damageType=kind, properties=listed, **usual | more)


def spell(name, level, *modifiers, entry=None, **definition):
    kind = {"name": name, "level": level, "modifiers": list(modifiers), **definition}
    return {"definition": kind, "prepared": True, "usesSpellSlot": bool(level), **(entry or {})}


def beyond(*classes, scores=(16, 14, 14, 10, 12, 8), known=(), **more):
    """A fighter of level 5, unless classes are given. `race`, `feat` and `of_class` are modifiers."""
    classes = list(classes) or [levels("Fighter", 5, 10)]
    groups = {"race": more.pop("race", []), "class": more.pop("of_class", []), "feat": more.pop("feat", [])}
    return {
        "name": "Mira",
        "baseHitPoints": 34,
        "removedHitPoints": 0,
        "stats": [{"id": number, "value": score} for number, score in enumerate(scores, 1)],
        "race": {"fullName": "Human", "sizeId": 4, "weightSpeeds": {"normal": {"walk": 30, "fly": 0}}},
        "classes": classes,
        "modifiers": groups | {"background": [], "item": [], "condition": []},
        "inventory": [],
        "currencies": {"cp": 0, "sp": 4, "gp": 12, "ep": 0, "pp": 0},
        "classSpells": [{"characterClassId": classes[-1]["id"], "spells": list(known)}],
    } | more


def knight(**more):
    """One with a little of everything."""
    second_wind = {"name": "Second Wind", "limitedUse": {"resetType": 1, "maxUses": 1, "numberUsed": 0}}
    cloak = item("Cloak", mod("bonus", "armor-class", 1), attuned=True)
    usual = {
        "of_class": [*trained("martial-weapons", "strength-saving-throws"), mod("set", "extra-attacks", 1)],
        "race": [mod("resistance", "fire")],
        "inventory": [weapon("Longsword", 8, "Slashing"), armour("Chain Mail", 16, 3), cloak],
        "actions": {"class": [second_wind]},
        "known": [
            spell("Magic Missile", 1),
            spell("Frost Lash", 0, mod("damage", "cold", die=dice(1, 6)), requiresAttackRoll=True),
        ],
        "characterValues": [{"typeId": 24, "value": 1, "valueId": "2"}],
    }
    wizard = levels("Wizard", 1, 6, first=False, casts=4)
    return beyond(levels("Fighter", 5, 10, feature("Second Wind")), wizard, **usual | more)


def pathbuilder(**more):
    """A fighter of level 5."""
    ranks = {
        "classDC": 2,
        "perception": 4,
        "fortitude": 4,
        "reflex": 4,
        "will": 2,
        "martial": 4,
        "unarmed": 4,
    }
    build = {
        "name": "Tor",
        "class": "Fighter",
        "level": 5,
        "ancestry": "Dwarf",
        "size": 2,
        "keyability": "str",
        "attributes": {"ancestryhp": 10, "classhp": 10, "bonushp": 0, "bonushpPerLevel": 0, "speed": 20},
        "abilities": {"str": 19, "dex": 14, "con": 16, "int": 12, "wis": 12, "cha": 8},
        "proficiencies": ranks | {"medium": 2, "athletics": 4},
        "feats": [["Shield Block", None]],
        "lores": [["Warfare", 2]],
        "equipment": [["Torch", 5, "Invested"]],
        "money": {"cp": 0, "sp": 2, "gp": 15, "pp": 0},
        "weapons": [{"name": "Shortsword", "prof": "martial", "die": "d6", "pot": 1, "str": "striking"}],
        "armor": [{"name": "Steel Shield", "prof": "shield", "worn": True}],
        "acTotal": {"acTotal": 23},
    }
    return {"success": True, "build": build | more}


def witch(**more):
    caster = {"ability": "int", "proficiency": 2, "perDay": [5, 3, 3, 2], "magicTradition": "primal"}
    spells = [{"spellLevel": 0, "list": ["Electric Arc", "Light"]}, {"spellLevel": 3, "list": ["Fireball"]}]
    familiar = {"type": "Familiar", "name": "Familiar", "abilities": ["Tough"]}
    usual = {"spellCasters": [caster | {"spells": spells}], "focusPoints": 1, "familiars": [familiar]}
    return pathbuilder(**usual | more)


def monster(name="Bog Troll"):
    scores = {
        "strength": 18,
        "dexterity": 8,
        "constitution": 16,
        "intelligence": 5,
        "wisdom": 7,
        "charisma": 7,
    }
    club = {
        "name": "Club",
        "desc": "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) bludgeoning damage.",
        "attack_bonus": 6,
        "damage": [{"damage_type": {"name": "Bludgeoning"}, "damage_dice": "2d8+4"}],
    }
    armour_class = [{"type": "natural", "value": 13}]
    return {"name": name, "hit_points": 47, "armor_class": armour_class, "actions": [club], **scores}


def as_bytes(file):
    return file if isinstance(file, bytes) else json.dumps(file).encode()


def read(file):
    return reading.read(as_bytes(file))


def lines(file, which=0):
    made = map(own_format.unfiled, read(file).file.sheets[which].fields)
    return {field.name: str(fields.value_of(field)) for field in made}


def send(bench, actor, file, **typed):
    """As the bot does, once it has the file."""
    stored = UserText(reading.READER.read(as_bytes(file)))
    bench.move(bench.seat(actor), order("sheet import", **{"@file": stored}, **typed))


def values(sheet):
    return {field.name: str(fields.value_of(field)) for field in sheet.fields}
