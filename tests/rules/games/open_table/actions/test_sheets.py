from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine import Refusal
from rules.games.open_table import RULESET
from tests.rules.games.open_table.positions import command, sheet
from tests.support.bench import Bench

FORUM_SHEET = """Name: Wren Ashdown
Info: Gnome, Lantern Guild, Scout
Hp: 3/4
Knacks:
Duck: +4 DEF/ n/a ATK, Infinite RNG, (Result - a draw) (Boost = +3 DEF)
Half-Baked Plan: (Flip)(Magic) +4 Def, +2 Rng (Area(all foes))(Results= move them, even down 1 floor
Wren's Sling: +1 atk, +2 def, 0 Rng
Loot: 4 hidden, 1 equipped(Old Crown:(Anyone(2x)no bonus))
Trophies: X, X
Allies:
Battle Deck: 6 cards
Range: 5
Range: 5
Raised by owls
Back at 10:30
Portrait: https://example.org/wren.png"""


@pytest.mark.parametrize(
    ("start", "change", "dice", "after"),
    [
        ("Hp 3/4", "Hp -2", [], ["Hp: 1/4"]),
        ("Hp 3/4", "hp-2", [], ["Hp: 1/4"]),
        ("Hp 3/4", "Hp: -2", [], ["Hp: 1/4"]),
        ("Hp 3/4", "Hp − 9 dragon fire", [], ["Hp: 0/4"]),
        ("Hp 3/4", "Hp +9", [], ["Hp: 4/4"]),
        ("Hp 3/4", "Hp 2", [], ["Hp: 2/4"]),
        ("Hp 9/9", "Hp -1d6+2", [3], ["Hp: 4/9"]),
        ("Hp 5/9", "Hp -1d4-3", [1], ["Hp: 5/9"]),
        ("Hp 9/9", "Hp -d6", [2], ["Hp: 7/9"]),
        ("Gold 1,200 gp", "Gold +1d6", [4], ["Gold: 1204 gp"]),
        ("Gold 3", "Gold -5", [], ["Gold: -2"]),
        ("Gold 3", "Gold = 2d6", [4, 5], ["Gold: 9"]),
        ("Dex: +3", "Dex: -1", [], ["Dex: -1"]),
        ("Dexterity: +3", "dex +1", [], ["Dexterity: +4"]),
        ("Slots 1 3/3", "Slots 1 -1", [], ["Slots 1: 2/3"]),
        ("Hp 3/4, Con 2", "Hp -@Con, Con +1", [], ["Hp: 1/4", "Con: 3"]),
        ("Long Bow 1d20 + 5", "Long Bow 1d20+6 adv", [], ["Long Bow: 1d20+6 adv"]),
        ("Loot: ring", "Loot + 2 torches, rope", [], ["Loot: ring, 2 torches, rope"]),
        ("Loot: ring, key (old, bent), ring", "Loot - key, ring", [], ["Loot: ring"]),
        ("Old Debts: none", "old debts owes Bo, Cy 3", [], ["Old Debts: owes Bo, Cy 3"]),
        ("Notes: x", "Notes: tall - very, Hp 3", [], ["Notes: tall - very, Hp 3"]),
    ],
)
def test_an_edit_does_the_arithmetic(table, start, change, dice, after):
    table.do("Ann", f"set {start}")
    table.do("Ann", f"set {change}", dice=dice)
    assert sheet(table, "Ann") == after


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("Mana -2", "no “Mana”"),
        ("Hp", "needs a field and a value"),
        ("Hp + rope", "is a number"),
        ("Loot +2", "no number"),
        ("Loot - sword", "Choose from ring"),
        ("Hp -2x 1d6", "several rolls"),
        ("Hp -1d6+@Luck", "matches no number"),
        ("Gold +999999999999, Gold +1", "stops at"),
        ("Hp -1 who:Bo", "Only a GM changes"),
    ],
)
def test_a_bad_edit_is_refused(table, change, said):
    table.do("Ann", "set Hp 3/4; set Loot: ring")
    with pytest.raises(Refusal, match=said):
        table.do("Ann", f"set {change}")


def test_one_roll_hits_several_targets_and_shows_before_and_after(table):
    table.do("gm", "npc add Goblin x2 sheet:Hp 7/7")
    table.do("gm", "set Hp 9/9 who:players")
    table.do("gm", "set Hp -2d6 who:goblins, Ann, Goblin 1", dice=[2, 3])
    assert table.log().split("\n")[1:] == [
        "Goblin 1 Hp 7/7 → 2/7 (−5)",
        "Goblin 2 Hp 7/7 → 2/7 (−5)",
        "Ann Hp 9/9 → 4/9 (−5)",
    ]


def test_a_rest_refills_tracks_and_nothing_else(table):
    table.do("gm", "set Hp 1/9, Ki 0/2, Gold 3 who:Ann, Bo")
    table.do("Ann", "rest track:Ki")
    assert sheet(table, "Ann") == ["Hp: 1/9", "Ki: 2/2", "Gold: 3"]
    table.do("gm", "rest")
    assert sheet(table, "Bo") == ["Hp: 9/9", "Ki: 2/2", "Gold: 3"]


def test_a_forum_sheet_renders_back_whole_and_its_numbers_work(table):
    command(table, "Ann", "sheet paste", text=FORUM_SHEET)
    assert sheet(table, "Ann") == FORUM_SHEET.split("\n")
    table.do("gm", "set Battle Deck -1 who:Wren")
    assert "Battle Deck: 5 cards" in sheet(table, "Ann")


@pytest.mark.parametrize(
    "pasted",
    [
        "Hp: 3/4\r\n\r\nClass: Bard\r\n",
        "\ufeff  Hp :\t3 / 4\nClass：Bard",
        "[spoiler=Me][b]Hp:[/b] 3/4\n**Class**: Bard[/spoiler]",
        "► Show Spoiler\n- Hp 3/4\n- Class: Bard",
        "Hp: 3/4; Class: Bard",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_copied(table, pasted):
    command(table, "Ann", "sheet paste", text=pasted)
    assert sheet(table, "Ann") == ["Hp: 3/4", "Class: Bard"]


@pytest.mark.parametrize(
    "knacks",
    [
        ["Vanish: +4 DEF/ n/a ATK, Infinite RNG, (Result - nobody wins) (Boost = +3 DEF)"],
        [
            "Lunge: Your (TK) knack gains +1 RNG. Land by the foe(At RNG), then stop, (or not) (Boost = +1, +1)"
        ],
        [
            "Keen Eye: (Flip Knack) - See what's there. Put it back.",
            "Bow: (arm) +2 Def (Hit=1 cut)(Boost +2)",
        ],
        ["Ill-Timed Trick: (Flip)(Magic) +4 Def (Area(all))(Results= shoo them (not kings) (Boost=+3 Def"],
        ["Old Grudge: Against the king, all is boosted", "Nap: A rest gives 2 Hp and not 1."],
        [
            "Spark: N/a Def, +5 Atk (Area (2 foes)) - up close, it stings) (Result=1 cut)",
            "Tor's Maul: +1 atk",
        ],
    ],
)
def test_a_spoilered_sheet_that_was_copied_twice_over_loses_no_line(table, knacks):
    body = ["Info: Gnome, Lantern Guild", "Hp: 4/4", "Knacks:", *knacks, "Loot: 3 Hidden", "Trophies:"]
    lines = ["Name: Wren Ashdown", *body, *body]
    command(table, "Ann", "sheet paste", text="\n".join(["► Show Spoiler", *lines]))
    assert sheet(table, "Ann") == lines


def test_bullets_are_a_list(table):
    command(table, "Ann", "sheet paste", text="Gear:\n- rope\n* lamp")
    table.do("Ann", "set Gear - rope")
    assert sheet(table, "Ann") == ["Gear:", "• lamp"]


def test_a_paste_that_lost_its_line_breaks_is_refused(table):
    with pytest.raises(Refusal, match="line breaks"):
        command(table, "Ann", "sheet paste", text="Name: Wren Info: Gnome Hp: 3/4 Loot: ring")


def test_a_second_paste_keeps_a_field_private_and_replace_drops_the_rest(table):
    table.do("Ann", "set Debt 4 visibility:private; set Gold 1")
    table.do("Ann", "paste Debt: 9")
    assert sheet(table, "Ann") == ["Gold: 1"]
    table.do("Ann", "paste Debt: 8 replace:yes")
    assert sheet(table, "Ann", "Ann") == ["Debt: 8 (private)"]


def test_a_name_field_names_a_nameless_player():
    bench = Bench(RULESET, None, has_gm=True)
    bench.do("s1", "set Name: Wren")
    assert bench.game.seats[0].character == "Wren"


@pytest.mark.parametrize(
    ("score", "total"), [("14 (+2)", 12), ("8 (−1)", 9), ("10 (0)", 10), ("4 (left)", 14)]
)
def test_a_score_with_its_bonus_rolls_the_bonus(table, score, total):
    table.do("Ann", f"set Dex: {score}")
    table.do("gm", "call Dex who:Ann")
    table.do("Ann", "choose roll", dice=[10])
    assert table.log().endswith(f"= {total}")


def test_a_name_line_names_a_nameless_player_or_makes_an_npc():
    bench = Bench(RULESET, None, has_gm=True)
    command(bench, "s1", "sheet paste", text="Name: Wren\nHp: 3/4")
    command(bench, "gm", "sheet paste", text="Name: Ogre\nHp: 9/9")
    assert bench.game.seats[0].character == "Wren"
    assert sheet(bench, "Ogre") == ["Name: Ogre", "Hp: 9/9"]


def test_counted_and_private_fields_show_only_to_their_owner_and_the_gm(table):
    table.do("Ann", "set Loot: ring, map visibility:counted; set Debt 40 visibility:private")
    table.do("Ann", "set Loot + key; set Debt +1d6", dice=[6])
    assert table.log("Bo") == "Ann Loot: 2 hidden → 3 hidden\nPrivate A field changes, out of sight."
    assert table.last.chance.rolls[0].audience == ("s1", "gm")
    assert sheet(table, "Ann", "Bo") == ["Loot: 3 hidden"]
    assert sheet(table, "Ann", "gm") == ["Loot: ring, map, key (counted)", "Debt: 46 (private)"]
    table.do("Ann", "sheet visibility field:Debt visibility:public")
    assert table.log("Bo") == "Ann Debt: 46"
    table.do("Ann", "sheet remove field:Loot")
    assert sheet(table, "Ann", "Ann") == ["Debt: 46"]


def test_a_seated_gm_edits_others_but_never_reads_their_secrets(seated):
    seated.do("Bo", "set Hp 5/5; set Role: wolf visibility:private; set Loot: ring visibility:counted")
    seated.do("Ann", "set Hp -1 who:Bo; set Role: seer who:Bo visibility:private")
    assert "wolf" not in seated.log("Ann")
    assert sheet(seated, "Bo", "Ann") == ["Hp: 4/5", "Loot: 1 hidden"]
    assert sheet(seated, "Bo", "Bo") == ["Hp: 4/5", "Role: seer (private)", "Loot: ring (counted)"]


def test_npcs_come_in_copies_and_hidden_ones_unannounced(table):
    table.do("gm", "npc add Goblin; npc add goblin x2")
    table.do("gm", "npc add Ogre sheet:Hp 9/9 hidden:yes")
    table.do("gm", "set Hp -1d6 who:Ogre", dice=[2])
    assert table.log() == ""
    titles = [each.title for each in RULESET.sheets(table.seen_by("Ann"), "s1")]
    assert titles == ["Ann", "Bo", "Cy", "goblin 1", "goblin 2", "goblin 3"]
    table.do("gm", "npc reveal Ogre")
    assert sheet(table, "Ogre") == ["Hp: 7/9"]
    with pytest.raises(Refusal, match="Only a GM"):
        table.do("Ann", "npc add Pet")


def test_a_do_line_may_name_what_it_has_just_made(table):
    table.do("gm", "npc add Orc; set Hp 5/5 who:Orc; set Hp -1 who:orc")
    assert sheet(table, "Orc") == ["Hp: 4/5"]


def test_a_seated_gm_changes_a_counted_field_without_seeing_it(seated):
    seated.do("Bo", "set Loot: ring visibility:counted; set Gold 40 visibility:counted")
    seated.do("Ann", "set Loot + key who:Bo; set Gold -1 who:Bo visibility:public")
    assert seated.log() == "Bo Loot: 1 hidden → 2 hidden\nBo Gold: 1 hidden"
    assert sheet(seated, "Bo", "Bo") == ["Loot: ring, key (counted)", "Gold: 39 (counted)"]


def test_a_roll_reads_only_fields_that_the_roller_may_see(table):
    table.do("Ann", "set Str: 16 (+3); set Bow: 1d20+4, two hands; set Luck 2 visibility:private")

    def read(who, name):
        return RULESET.roll_field(table.seen_by(who), table.seat(who), name)

    assert [read("Ann", "str"), read("Bo", "Ann.Bow"), read("gm", "Ann.Luck")] == ["3", "1d20+4", "2"]
    with pytest.raises(Refusal, match="matches no number"):
        read("Bo", "Ann.Luck")


def test_counters_are_shared_and_a_clock_fills(table):
    table.do("gm", "counter Doom 2 visibility:private; counter Alarm 0/3")
    table.do("Bo", "counter Alarm +5")
    assert table.log() == "Counters Alarm 0/3 → 3/3 (+5)\nAlarm is full."
    assert str(RULESET.headline(table.seen_by(None))) == "Free play · Alarm ▰▰▰ 3/3"
    with pytest.raises(Refusal, match="holds a number"):
        table.do("Bo", "counter Mood: grim")


PIECES = [
    "Hp",
    "Loot",
    " ",
    ":",
    "=",
    "+",
    "-",
    "3",
    "/4",
    "d6",
    "@Hp",
    ", ",
    ";",
    "\n",
    "(",
    "x2",
    "- ",
    "²",
    "9" * 15,
]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join), max_size=3))
def test_any_text_is_taken_or_refused_and_the_table_stays_sound(lines):
    bench = Bench(RULESET, "Ann", has_gm=True)
    bench.do("Ann", "set Hp 3/4; set Loot: ring")
    for line in lines:
        for action, name in [("sheet set", "change"), ("sheet paste", "text"), ("counter set", "change")]:
            with suppress(Refusal):
                command(bench, "Ann", action, **{name: line})
    assert not list(RULESET.problems(bench.game))
    assert sheet(bench, "Ann")[0].startswith("Hp:")
