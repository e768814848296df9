"""Pathbuilder's exports. Each expected total is worked by the rules of Pathfinder 2e."""

import pytest

from rules.games.open_table.action_lines.reading import read as read_line
from rules.games.open_table.sheet_files.pathbuilder import spells
from tests.rules.games.open_table.sheet_files.samples import lines, pathbuilder, read, witch

WEAK = {"str": 10, "dex": 18, "con": 10, "int": 10, "wis": 10, "cha": 10}


def test_the_totals():
    sheet = lines(pathbuilder())
    wanted = {"Hp": "75/75", "AC": "23", "Init": "+10", "Speed": "20 ft", "Class DC": "21", "Str": "+4"}
    wanted |= {"Cha": "-1", "Fortitude": "+12", "Reflex": "+11", "Will": "+8", "Perception": "+10"}
    wanted |= {"Athletics": "+13", "Stealth": "+2", "Warfare Lore": "+8", "Gold": "15", "Silver": "2"}
    wanted |= {"Gear": "Shortsword, Steel Shield, Torch x5", "Shield Block": "blocks 5, reaction"}
    assert {name: sheet[name] for name in wanted} == wanted


def test_a_key_may_hold_a_stray_space():
    attributes = {"ancestryhp": 10, "classhp": 10, "bonush p": 4, "speed": 20, "speedBonus ": -5}
    sheet = lines(pathbuilder(attributes=attributes, proficiencies={" thievery": 2}))
    assert (sheet["Hp"], sheet["Speed"], sheet["Thievery"]) == ("79/79", "15 ft", "+9")


def test_armour_its_rune_and_its_penalty():
    mail = [{"name": "Scale Mail", "prof": "medium", "pot": 1, "res": "resilient", "worn": True}]
    mods = {"Will": {"Item Bonus": 1}, "Perception": {"Item Bonus": 1, "Status Bonus": 1}}
    sheet = lines(pathbuilder(abilities=WEAK, armor=mail, acTotal=None, mods=mods, resistances=["Fire 2"]))
    assert sheet["AC"] == "23"  # 10, 2 of Dex, 7 trained, 3 and the rune.
    assert [sheet[name] for name in ("Will", "Fortitude", "Perception", "Stealth")] == [
        "+8",
        "+10",
        "+11",
        "+2",
    ]
    assert sheet["Resistances"] == "fire 2"


@pytest.mark.parametrize(
    ("held", "more", "line"),
    [
        (
            {"name": "Shortsword", "pot": 1, "str": "striking"},
            {},
            "+14 to hit, 2d6+4 piercing, magical, agile",
        ),
        ({"name": "Rapier"}, {"abilities": WEAK}, "+13 to hit, 1d6 piercing, deadly d8"),
        (
            {"name": "Composite Shortbow"},
            {},
            "+11 to hit, 1d6+2 piercing, range 60/360 ft, ranged, deadly d10",
        ),
        ({"name": "Flail"}, {"specials": ["Weapon Specialization"]}, "+13 to hit, 1d6+6 bludgeoning"),
        (
            {"name": "Flail"},
            {"specificProficiencies": {"master": ["Flail"]}},
            "+15 to hit, 1d6+4 bludgeoning",
        ),
        ({"name": "Flail", "runes": ["Flaming"]}, {}, "+13 to hit, 1d6+4 bludgeoning plus 1d6 fire"),
        (
            {"name": "Moon Saw", "str": "greaterStriking", "attack": 20, "damageBonus": 7, "damageType": "S"}
            | {"extraDamage": ["1d6 Cold", "1d6 precision"]},
            {},
            "+20 to hit, 3d6+7 slashing plus 1d6 cold",
        ),
    ],
)
def test_a_strike(held, more, line):
    assert lines(pathbuilder(weapons=[{"prof": "martial", "die": "d6"} | held], **more))[held["name"]] == line


def test_a_caster_and_a_familiar():
    sheet = lines(witch())
    assert [sheet[name] for name in ("Spell DC", "Spell Attack", "Slots 3", "Focus")] == [
        "18",
        "+8",
        "2/2",
        "1/1",
    ]
    assert sheet["Electric Arc"] == "DC 18 basic Reflex save, 4d4 electricity, range 30 ft"  # At rank 3.
    assert sheet["Fireball"].endswith("costs Slots 3, +2d6 per level")
    assert sheet["Other Spells"] == "Light"
    assert [lines(witch(), 1)[name] for name in ("Hp", "AC", "Stealth")] == ["35/35", "23", "+8"]
    assert any(
        "Bear" in line for line in read(witch(pets=[{"type": "Animal Companion", "name": "Bear"}])).left
    )


def test_every_known_spell_reads_whole():
    for name, line in spells.lines().items():
        action = read_line(line.format(dc=18, attack="+8", mod="+1"))
        assert action.upcast, name
        assert not action.remarks, name
