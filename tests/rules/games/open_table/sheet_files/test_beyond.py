"""D&D Beyond's characters. Each expected total is worked by the rules of 5e."""

import pytest

from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.sheet_files import own_format
from rules.games.open_table.srd import spells as srd
from tests.rules.games.open_table.sheet_files.samples import (
    CLASS_FEATURE,
    armour,
    beyond,
    dice,
    feature,
    item,
    knight,
    levels,
    lines,
    mod,
    read,
    spell,
    trained,
    weapon,
)

SHIELD, PLATE = armour("Shield", 2, 4), armour("Plate", 18, 3)
NIMBLE = (10, 18, 16, 10, 14, 8)
MONKS, BARBARIANS = (mod("set", "unarmored-armor-class", statId=ability) for ability in (5, 3))
MARTIAL = trained("martial-weapons")
PLUS_ONE = mod("bonus", "armor-class", 1)


@pytest.mark.parametrize("wrap", ["{}", "data", "character", "ddb character"])
def test_a_character_is_found_in_any_wrapper(wrap):
    file = knight()
    for key in reversed(wrap.strip("{}").split()):
        file = {"success": True, key: file}
    sheet = lines(file)
    assert [sheet[name] for name in ("Hp", "AC", "Init", "Prof", "Str", "Str Save", "Dex Save")] == [
        *("46/46", "17", "+2", "+3", "16 (+3)", "+6", "+2")
    ]
    assert sheet["Longsword"] == "+6 to hit, 1d8+3 slashing, 2 attacks"
    assert sheet["Second Wind"] == "heals 1d10+5, bonus action, self, costs Second Wind uses"
    assert sheet["Second Wind uses"] == "1/1 per short rest"
    assert (sheet["Hit Dice"], sheet["Hit Dice d6"]) == ("5/5 d10", "1/1 d6")
    assert (sheet["Resistances"], sheet["Gold"], sheet["Silver"], sheet["Athletics"]) == (
        "fire",
        "12",
        "4",
        "+4",
    )


def belt(**how):
    return item("Belt", mod("set", "strength-score", 21, restriction="if not already higher"), **how)


@pytest.mark.parametrize(
    ("given", "score"),
    [
        ({"race": [mod("bonus", "strength-score", 2)], "feat": [mod("bonus", "strength-score", 1)]}, 19),
        ({"of_class": [mod("bonus", "strength-score", 2)] * 3}, 20),
        (
            {
                "of_class": [
                    mod("bonus", "strength-score", 8),
                    mod("bonus", "ability-score-maximum", 4, statId=1),
                ]
            },
            24,
        ),
        ({"bonusStats": [{"id": 1, "value": 1}]}, 17),
        ({"inventory": [belt(attuned=True)]}, 21),
        ({"inventory": [belt(attuned=False)]}, 16),
        ({"inventory": [belt(attuned=True, equipped=False)]}, 16),
        ({"inventory": [belt(isConsumable=True)]}, 16),
        ({"inventory": [belt(attuned=True)], "overrideStats": [{"id": 1, "value": 9}]}, 9),
        (
            {
                "race": [mod("bonus", "strength-score", 2)],
                "feat": [mod("bonus", "strength-score", 1, componentId=7)],
                "feats": [{"definition": {"id": 7, "name": "Soldier Ability Score Improvements"}}],
            },
            17,
        ),
    ],
)
def test_a_score(given, score):
    assert lines(beyond(**given))["Str"].startswith(f"{score} ")


def test_hit_points():
    draconic = mod("bonus", "hit-points-per-level", 1, componentId=9, componentTypeId=CLASS_FEATURE)
    classes = levels("Fighter", 2, 10), levels("Sorcerer", 3, 6, feature("Resilience", 9), first=False)
    tough = [mod("bonus", "hit-points-per-level", 2)]
    both = beyond(*classes, of_class=[draconic], feat=tough, baseHitPoints=20, removedHitPoints=7)
    assert lines(both)["Hp"] == "36/43"  # 20, 10 from Con, 10 from Tough and 3 as a sorcerer.
    assert lines(both | {"preferences": {"hitPointType": 1}})["Hp"] == "44/51"  # Fixed: 10 + 6 + 3 × 4.
    assert lines(both | {"overrideHitPoints": 30})["Hp"] == "23/30"


@pytest.mark.parametrize(
    ("worn", "modifiers", "ac"),
    [
        ([], [], 14),
        ([armour("Leather", 11, 1)], [], 15),
        ([armour("Half Plate", 15, 2), SHIELD], [], 19),
        ([armour("Half Plate", 15, 2)], [mod("set", "ac-max-dex-armored-modifier", 3)], 18),
        ([PLATE], [mod("bonus", "armored-armor-class", 1)], 19),
        ([], [mod("bonus", "armored-armor-class", 1)], 14),
        ([PLATE | {"equipped": False}], [], 14),
        ([PLATE, armour("Leather", 11, 1, PLUS_ONE), SHIELD, armour("Shield +1", 2, 4, PLUS_ONE)], [], 21),
        ([armour("Plate +1", 18, 3, PLUS_ONE, attuned=False)], [], 18),
        ([item("Ring", PLUS_ONE, attuned=True)] * 2, [], 15),
        ([], [MONKS], 16),
        ([SHIELD], [MONKS], 16),
        ([SHIELD], [MONKS, BARBARIANS], 19),
        ([], [mod("set", "unarmored-armor-class", 3)], 17),
        ([], [mod("set", "unarmored-armor-class", 7), mod("ignore", "unarmored-dex-ac-bonus")], 17),
        ([item("Bracers", mod("bonus", "unarmored-armor-class", 2))], [MONKS], 18),
        ([item("Bracers", mod("bonus", "unarmored-armor-class", 2)), SHIELD], [], 16),
        ([], [mod("bonus", "armor-class", 2, restriction="Against arrows")], 14),
    ],
)
def test_armour_class(worn, modifiers, ac):
    assert lines(beyond(scores=NIMBLE, inventory=worn, of_class=modifiers))["AC"] == str(ac)


def test_skills_saves_and_what_was_set_by_hand():
    by_hand = [(1, 25, None), (23, 9, "6"), (26, 3, 7), (39, 2, 6)]
    sheet = lines(
        beyond(
            of_class=[
                *trained("stealth", "perception"),
                mod("expertise", "stealth"),
                mod("half-proficiency", "ability-checks"),
                mod("half-proficiency-round-up", "strength-ability-checks"),
            ],
            feat=[mod("bonus", "initiative", 5)],
            characterValues=[{"typeId": kind, "value": value, "valueId": of} for kind, value, of in by_hand],
            customDefenseAdjustments=[{"type": 2, "adjustmentId": 7}, {"type": 2, "adjustmentId": 22}],
        )
    )
    wanted = {"Stealth": "+8", "Perception": "+4", "Nature": "+1", "Athletics": "+5", "Init": "+8"}
    wanted |= {"AC": "25", "Arcana": "+9", "History": "+3", "Cha Save": "+1"}
    assert {name: sheet[name] for name in wanted} == wanted
    assert (sheet["Resistances"], sheet["Immunities"]) == ("cold", "poison")


def test_a_second_class_gives_no_saves_and_no_feature_comes_early():
    def of_feature(number, subtype, **more):
        return mod("proficiency", subtype, componentId=number, componentTypeId=CLASS_FEATURE, **more)

    rogue = levels("Rogue", 1, 8, feature("Proficiencies", 1), feature("Slippery Mind", 2, 15), first=False)
    given = [
        of_feature(1, "dexterity-saving-throws", availableToMulticlass=False),
        of_feature(2, "wisdom-saving-throws"),
    ]
    sheet = lines(beyond(levels("Fighter", 4, 10), rogue, of_class=given))
    assert (sheet["Dex Save"], sheet["Wis Save"]) == ("+2", "+1")


MAGIC, DUELLING = mod("bonus", "magic", 1), mod("damage", "one-handed-melee-attacks", 2)
BOW = weapon("Longbow", 8, "Piercing", attackType=2, range=150, longRange=600)


@pytest.mark.parametrize(
    ("held", "modifiers", "line"),
    [
        (weapon("Pick", 8, "Piercing"), [], "+0 to hit, 1d8 piercing"),
        (weapon("Rapier", 8, "Piercing", properties=["Finesse"]), MARTIAL, "+7 to hit, 1d8+4 piercing"),
        (weapon("Pick", 8, "Piercing"), [*trained("pick"), DUELLING], "+3 to hit, 1d8+2 piercing"),
        (
            weapon("Pike", 10, "Piercing", properties=["Two-Handed", "Reach"]),
            [DUELLING],
            "+0 to hit, 1d10 piercing, reach 10 ft",
        ),
        (
            BOW,
            [*MARTIAL, mod("bonus", "ranged-weapon-attacks", 2)],
            "+9 to hit, 1d8+4 piercing, range 150/600 ft, ranged",
        ),
        (weapon("Pick", 8, "Piercing", MAGIC, magic=True), [], "+1 to hit, 1d8+1 piercing, magical"),
        (weapon("Pick", 8, "Piercing", MAGIC, attuned=False), [], "+0 to hit, 1d8 piercing"),
        (
            weapon("Pick", 8, "Piercing", mod("damage", "cold", dice=dice(1, 6))),
            [],
            "+0 to hit, 1d8 piercing plus 1d6 cold",
        ),
    ],
)
def test_a_weapon(held, modifiers, line):
    assert lines(beyond(scores=NIMBLE, inventory=[held], of_class=modifiers))[held["id"]] == line


def test_a_monk():
    monk = levels("Monk", 5, 8, feature("Martial Arts", scale=dice(1, 6)))
    ki = {"name": "Ki Points", "limitedUse": {"resetType": 1, "maxUses": 5, "numberUsed": 2}}
    held = weapon("Club", 4, "Bludgeoning", isMonkWeapon=True)
    given = [*trained("club"), mod("bonus", "unarmored-movement", 10)]
    sheet = lines(beyond(monk, scores=NIMBLE, inventory=[held], of_class=given, actions={"class": [ki]}))
    assert sheet["Club"] == sheet["Unarmed Strike"] == "+7 to hit, 1d6+4 bludgeoning"
    assert (sheet["Speed"], sheet["Ki Points"]) == ("40 ft", "3/5 per short rest")
    assert sheet["Flurry of Blows"].endswith("2 attacks, bonus action, costs Ki Points")


def slots(sheet):
    return [value for name, value in sheet.items() if "Slots" in name]


def test_slots_of_one_class_of_two_and_of_a_pact():
    paladin = levels("Paladin", 5, 10, casts=6, slots={5: [4, 2]}, share=2)
    wizard, warlock = levels("Wizard", 3, 6, casts=4), levels("Warlock", 3, 8, casts=6, slots={3: [0, 2]})
    assert slots(lines(beyond(paladin, spellSlots=[{"level": 1, "used": 1}]))) == ["3/4", "2/2"]
    assert slots(lines(beyond(paladin, wizard))) == ["4/4", "3/3", "2/2"]  # A caster of level 2 + 3.
    both = lines(beyond(paladin, warlock))
    assert (slots(both), both["Pact Level"]) == (["4/4", "2/2", "2/2 per short rest"], "2")


def test_spells_come_from_the_srd_or_from_their_own_dice():
    def scaled(*steps):
        return {"higherLevelDefinitions": [{"level": at, "typeId": 15, "dice": more} for at, more in steps]}

    grows = mod("damage", "cold", die=dice(1, 6), atHigherLevels=scaled((5, dice(2, 6)), (11, dice(3, 6))))
    cures = mod(
        "bonus", "hit-points", die=dice(2, 8), usePrimaryStat=True, atHigherLevels=scaled((1, dice(2, 8)))
    )
    known = [
        spell("Fireball", 3),
        spell("Rime", 0, grows, requiresSavingThrow=True, saveDcAbilityId=3),
        spell("Cure Wounds", 1, cures, sources=[{"sourceId": 145}]),
        spell("Shatter", 2, entry={"prepared": False}),
        spell("Detect Magic", 1),
    ]
    daily = {"usesSpellSlot": False, "limitedUse": {"resetType": 2, "maxUses": 1}, "spellCastingAbilityId": 6}
    innate = {"race": [spell("Hellish Rebuke", 1, entry=daily)]}
    sheet = lines(
        beyond(levels("Wizard", 5, 6, casts=4), scores=(8, 10, 10, 18, 10, 12), known=known, spells=innate)
    )
    assert (sheet["Spell DC"], sheet["Spell Attack"]) == ("15", "+7")
    assert sheet["Fireball"].startswith("DC 15 Dex save, 8d6 fire, half")
    assert sheet["Rime"] == "DC 15 Con save, 2d6 cold, magical"
    assert sheet["Cure Wounds"] == "heals 2d8+4, costs Slots 1, +2d8 per level"
    assert sheet["Hellish Rebuke"].startswith("DC 12 Dex save")
    assert sheet["Hellish Rebuke"].endswith("costs Hellish Rebuke uses")
    assert (sheet["Other Spells"], sheet["Not Prepared"]) == ("Detect Magic", "Shatter")


def test_an_archmage_fits_a_sheet_and_is_told_what_was_dropped():
    known = [spell(name, srd.level_of(name)) for name in srd.names()]
    pack = [item(f"Trinket number {number}") for number in range(200)]
    made = read(beyond(levels("Wizard", 20, 6, casts=4), known=known, inventory=pack))
    [sheet] = made.file.sheets
    fields.check_size(list(map(own_format.unfiled, sheet.fields)))
    assert {"Hp", "Slots 9", "Perception", "Fire Bolt", "Meteor Swarm", "Gear"} <= {
        f.name for f in sheet.fields
    }
    assert made.left[-1].startswith("No room on a sheet for: ")
    assert "entries of Gear" in made.left[-1]
