"""Numbers that belong to a name or a result, and edits that must not be guessed at."""

import pytest

from rules.games.open_table.content.table_reading import read_table
from rules.games.open_table.rules import card_lists
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.edits import changes, unclear_edits
from rules.games.open_table.rules.pasting.sheet import read_sheet
from rules.games.open_table.rules.sheet import lookup
from rules.kit import Refusal

SHEET = read_sheet("Hp: 3/9\nGold: 1\nFood: 3 days\nFuel: 10 l\nAmmo: 20 arrows\nLoot: rope, map")


@pytest.mark.parametrize(
    "listed",
    [
        "10 foot pole, Rope, Torch",
        "Level 1, Boss 2",
        "1-2 days, 3-4 days, 1 week",
        "2 Damage, 1 Heal, 3 Damage, 2 Shield",
    ],
)
def test_a_number_that_belongs_to_a_name_is_no_count(listed):
    assert card_lists.read_cards(listed, 500) == [(name, 1) for name in listed.split(", ")]


def check(line):
    wanted = changes.read_changes(line, SHEET)
    unclear_edits.check(line, wanted, SHEET)
    return [change.name for change in wanted]


@pytest.mark.parametrize(
    "line", ["Hp max", "Hp /2", "Hp 9-2", "Hp minus 2", "Hp to 7", "set Hp 7", "Hp -2 and Gold +5"]
)
def test_unclear_arithmetic_is_refused(line):
    with pytest.raises(Refusal, match="Hp -2"):
        check(line)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Hp: unknown", ["Hp"]),
        ("Max Hp 12", ["Max Hp"]),
        ("Hp -2, Gold +5", ["Hp", "Gold"]),
        ("Hp 2", ["Hp"]),
        ("Food +1 day, Fuel -2 litres, Ammo -1 arrow, Hp -2 fire", ["Food", "Fuel", "Ammo", "Hp"]),
        ("Loot + 2.5 kg flour, +1 sword", ["Loot"]),
        ("-2hp", ["Hp"]),
    ],
)
def test_clear_edits_pass(line, names):
    assert check(line) == names


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Food +1 week", "counted in “days”"),
        ("Fuel +500 ml", "counted in “l”"),
        ("Ammo +5 bolts", "counted in “arrows”"),
        ("Hp -2.5", "no whole number"),
        ("Gold +1,5", "no whole number"),
        ("Gold 1 250", "is a number"),
        ("take 2 damage", "names no field"),
        ("heal 2", "names no field"),
        ("Loot + torch, - rope", "second change"),
        ("Loot + torch, Hp -2", "numbers first"),
    ],
)
def test_an_edit_that_would_go_wrong_names_the_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        check(line)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Hp 9/14, AC 16, Speed: 25 ft", {"Hp": "9/14", "AC": "16", "Speed": "25 ft"}),
        ("Hp: 9/14, AC: 16", {"Hp": "9/14", "AC": "16"}),
        ("Speed: 25 ft; AC: 16", {"Speed": "25 ft", "AC": "16"}),
        ("Hp -2, Notes: cold, wet", {"Hp": "2", "Notes": "cold, wet"}),
        ("Speed: 30 ft, fly: 60 ft", {"Speed": "30 ft, fly: 60 ft"}),
        ("Notes: ask Bo, then: run", {"Notes": "ask Bo, then: run"}),
    ],
)
def test_a_name_with_a_colon_starts_a_new_change_after_a_number(line, meant):
    assert {change.name: change.value for change in changes.read_changes(line, [])} == meant


def test_taking_an_item_whose_name_starts_with_a_number():
    for held, item in (("7 Wonders", "7 Wonders"), ("+1 sword", "sword")):
        [old] = read_sheet(f"Loot: {held}, map")
        [change] = changes.read_changes(f"Loot - {item}", [old])
        assert changes.with_words(change, changes.as_edited(change, old)).items == ["map"]


def test_what_a_field_gives_a_roll():
    meant = {
        "AC: 16 (+2)": 16,
        "Hp: 20 (+5)": 20,
        "Dex: 14 (+2, save +4)": 2,
        "Might: 14 (+2)": 2,
        "Gold: 1 250": 1250,
    }
    assert {line: int(lookup.as_dice(read_sheet(line)[0])) for line in meant} == meant


def test_a_lone_count_is_read_for_a_role_and_else_asked_about():
    assert card_lists.read_cards("2 Wolves, Seer", 500) == [("Wolves", 2), ("Seer", 1)]
    assert card_lists.read_cards("Wolfx2, Hex2", 500) == [("Wolf", 2), ("Hex2", 1)]
    assert card_lists.read_cards("7 Wonders x1, Catan", 500) == [("7 Wonders", 1), ("Catan", 1)]
    for listed in ("7 Wonders, Catan", "12 Angry Men, 3 Idiots, Alien, Jaws, Up"):
        with pytest.raises(Refusal, match="cards or one"):
            card_lists.read_cards(listed, 500)


@pytest.mark.parametrize(
    ("joint", "results"),
    [
        (", ", ["1-2 days", "3-4 days", "1 week"]),
        (", ", ["1-4 goblins", "2-12 rats", "1-6 orcs"]),
        ("\n", ["-1 Str", "-2 Dex", "-1 Con"]),
        (", ", ["1-2 hours", "3-4 hours", "all day"]),
        (", ", ["1-2 days", "3-4 days", "5 weeks"]),
        (", ", ["2-4 wolves", "10 rats", "a bear"]),
        (", ", ["10% off", "20% off", "70% off"]),
        (",", ["100", "200", "300"]),
        (" | ", ["Sun", "Rain", "Fog"]),
    ],
)
def test_a_plain_list_keeps_its_results_whole(joint, results):
    table = read_table(joint.join(results), most=200)
    assert (table.highs, table.results) == ([1, 2, 3], results)


@pytest.mark.parametrize(
    "typed",
    [
        "Weather Roll\nSun 1-2\nRain 3\nFog 4-5\nSnow 6",
        "1-2 Sun    4-5 Fog\n3 Rain    6 Snow",
        "1-2.....Sun\n3.....Rain\n4-5 . . . Fog\n6.....Snow",
    ],
)
def test_more_layouts_of_one_table(typed):
    table = read_table(typed, most=200)
    assert (table.highs, table.results) == ([2, 3, 5, 6], ["Sun", "Rain", "Fog", "Snow"])


def test_wrapped_rows_negative_ranges_and_ranges_that_became_dates():
    rows = [
        "I idolize a hero of my faith, and\nquote her whenever I am asked for\nadvice.",
        "I find common ground between\nfoes.",
    ]
    table = read_table(f"d2 Trait\n1 {rows[0]}\n2 {rows[1]}", most=200)
    assert table.results == [row.replace("\n", " ") for row in rows]
    assert read_table("-4--2 Awful\n-1-1 Fair\n2-4 Great", "4dF", most=200).highs == [-2, 1, 4]
    assert read_table("1-3晴，4-6雨", most=200).highs == [3, 6]
    with pytest.raises(Refusal, match=r"Line 1.*date"):
        read_table("Jan-03 Sun\n04-May Rain\n6 Storm", most=200)


def test_dead_may_be_decorated():
    names = ["💀 Dead", ":skull: dead", "**OUT**", "Not dead", "Undead", "Dead?"]
    assert list(map(people.out_of_play, names)) == ["dead", "dead", "out", "", "", ""]
