"""Action lines through the commands that put them on a sheet."""

import pytest

from rules.games.open_table.action_lines.model import Use
from rules.games.open_table.action_lines.writing import write
from rules.games.open_table.rules.pasting.sheet import read_sheet
from rules.games.open_table.rules.sheet import fields, lookup, sheet_actions
from tests.rules.games.open_table.positions import command

LINES = [
    "Hp: 7/7",
    "Warhammer: +5 to hit, 1d8+3 bludgeoning",
    "Burning Hands: DC 13 Dex save, 3d6 fire, half, costs Slots 1",
    "Slots 1: 2/2",
    "Cure Wounds: heals 1d8+3, costs Slots 1",
    "Shield: reaction, +5 AC, costs Slots 1",
    "Multiattack: Warhammer, Bow x2",
    "Bow: +4, 1d6+2, range 80/320",
    "AC: 15",
]
ACTIONS = ["Warhammer", "Burning Hands", "Cure Wounds", "Shield", "Multiattack", "Bow"]


def actions_in(pasted):
    return {name: write(action) for name, (_, action) in sheet_actions.of(read_sheet(pasted)).items()}


@pytest.mark.parametrize("joint", ["\n", ", ", "; "])
@pytest.mark.parametrize(
    ("who", "action", "option", "more"),
    [
        ("Ann", "sheet set", "change", {}),
        ("Ann", "sheet paste", "text", {}),
        ("gm", "npc add", "sheet", {"name": "Orc"}),
    ],
)
def test_they_stay_whole_and_as_written(table, joint, who, action, option, more):
    command(table, who, action, **{option: joint.join(LINES)}, **more)
    [sheet] = [sheet for sheet in table.state.sheets if sheet.fields]
    assert [f"{field.name}: {fields.value_of(field)}" for field in sheet.fields] == LINES
    assert list(sheet_actions.of(sheet.fields)) == ACTIONS
    assert fields.named(sheet.fields, "Slots 1").most == 2


def test_the_bonus_is_still_a_number_to_roll_and_to_raise(table):
    table.do("Ann", "set Longsword +5 (1d8+3 slashing)")
    table.do("Ann", "set Longsword +1")
    [(field, action)] = sheet_actions.of(table.state.sheet("s1").fields).values()
    assert (lookup.as_dice(field), action.to_hit) == ("6", "+6")


def test_a_sum_with_a_kind_of_damage_is_still_a_sum(table):
    table.do("Ann", "set Stress 3")
    table.do("Ann", "set Stress +1 (1d6 damage)")
    assert table.state.sheet("s1").fields[0].amount == 4


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        (
            "Attacks:\n- Axe +5, 1d12+3\n- Dart +4 (1d4+2)",
            {"Axe": "+5 to hit, 1d12+3", "Dart": "+4 to hit, 1d4+2"},
        ),
        (
            "Attacks: Axe +5 (1d12+3), Dart +4 (1d4+2)",
            {"Axe": "+5 to hit, 1d12+3", "Dart": "+4 to hit, 1d4+2"},
        ),
        (
            "Weapon | AB | Abi | Dmg | Type\n-|-|-|-|-\nFoil | +5 | DEX | 1d8+3 | piercing",
            {"Foil": "+5 to hit, 1d8+3 piercing"},
        ),
        (
            "Melee ◆ jaws +9 [+5/+1], Damage 1d8+4 piercing\nRanged [one-action] jaws +7, Damage 1d4 acid",
            {"Jaws": "+9 to hit, 1d8+4 piercing, agile", "Jaws (ranged)": "+7 to hit, 1d4 acid, ranged"},
        ),
        (
            "***Horn.*** *Melee Weapon Attack:* +7 to hit, reach 5 ft., one\ntarget.\n"
            "Hit: 8 (1d8 + 4) piercing damage.",
            {"Horn": "+7 to hit, 1d8+4 piercing, reach 5 ft, melee"},
        ),
        (
            "Spit (Recharge 5–6). Dexterity Saving Throw: DC 11. Failure: 7 (2d6) Acid damage.",
            {"Spit (Recharge 5–6)": "DC 11 Dex save, 2d6 acid, recharge 5-6"},
        ),
        (
            "Potion of Healing: 2d4+2\nSneak Attack: 2d6",
            {"Potion of Healing": "heals 2d4+2", "Sneak Attack": "always hits, 2d6"},
        ),
        ("Gear:\n- dagger +1 (1d4+1)\n- rope", {}),
    ],
)
def test_stat_blocks_and_forum_sheets(pasted, meant):
    assert actions_in(pasted) == meant


def test_a_multiattack_in_words_finds_the_sheets_own_actions():
    held = read_sheet(
        "Multiattack. The ogre makes four attacks: one with its bite, two with its claws and one with its wand.\n"
        "Bite: +7, 1d6+4\nClaw: +7, 2d6+4"
    )
    _, action = sheet_actions.of(held)["Multiattack"]
    assert (action.uses, action.remarks) == ((Use("Bite"), Use("Claw", 2)), ("wand",))


@pytest.mark.parametrize(("action", "option"), [("sheet paste", "text"), ("sheet set", "change")])
def test_the_report_says_how_each_was_read(table, action, option):
    typed = "Axe: +5 (1d12+3 slashing), glows\nHex bolt: zaps for maybe 2d6 fire"
    command(table, "Ann", action, **{option: typed})
    told = table.log("Ann")
    assert "Axe: +5 to hit, 1d12+3 slashing. Left to the GM: “glows”" in told
    assert "Not read as actions Hex bolt." in told
