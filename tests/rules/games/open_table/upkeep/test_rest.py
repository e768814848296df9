import pytest

from tests.rules.games.open_table.upkeep.tables import marks, party, value

NEVER = ["Stress", "XP", "Doom", "Arrows", "Wand charges", "Death Saves", "Rations", "Hero Points"]
SHORT = ["Pact Slots", "Focus", "Second Wind uses"]
LONG = ["Slots 1", "Rage", "Guiding Bolt uses", "Level 2 Slots", "Bardic Inspiration"]
TIRED = "\n".join(["Hp 3/30", "Grit: 1/5 per short rest", *(f"{name}: 1/5" for name in NEVER + SHORT + LONG)])


@pytest.mark.parametrize("system", ["none", "5e", "pf2e"])
@pytest.mark.parametrize(("kind", "refilled"), [("short", SHORT), ("long", SHORT + LONG)])
def test_a_rest_refills_only_what_it_should(system, kind, refilled):
    table = party(system, TIRED)
    table.do("Ann", f"rest kind:{kind}", dice=[])
    assert [name for name in NEVER + SHORT + LONG if value(table, "Ann", name) == "5/5"] == refilled
    assert value(table, "Ann", "Grit") == "5/5 per short rest"
    assert "Stress 1/5" in table.log().partition("not refilled:")[2]


def test_a_bare_rest_refills_all_with_no_system_and_says_it_is_long_with_one():
    table = party("none", TIRED)
    table.do("Ann", "rest")
    assert value(table, "Ann", "Stress") == "5/5"
    table = party("5e", TIRED)
    table.do("Ann", "rest")
    assert (value(table, "Ann", "Stress"), table.log().splitlines()[0]) == ("1/5", "Long rest Ann")


def test_a_long_rest_in_5e():
    table = party(ann="Hp 3/30\nTemp Hp: 4\nExhaustion: 2/6\nHit Dice: 0/5 d10\nHit Dice d6: 0/2 d6")
    table.do("gm", "condition add Exhaustion 3 Bo; condition add Cursed Bo; rest long")
    names = ["Hp", "Temp Hp", "Exhaustion", "Hit Dice", "Hit Dice d6"]
    assert [value(table, "Ann", name) for name in names] == ["30/30", "0", "1/6", "3/5 d10", "0/2 d6"]
    assert marks(table, "Bo") == ["Exhaustion 2", "Cursed"]


@pytest.mark.parametrize(
    ("option", "faces", "hp", "left"),
    [
        ("", [4, 10], "28/30", 3),
        ("dice:1", [4], "16/30", 4),
        ("dice:0", [], "10/30", 5),
        ("dice:5", [10, 10], "30/30", 3),
    ],
)
def test_a_short_rest_spends_hit_dice_and_adds_con(option, faces, hp, left):
    table = party(ann="Hp 10/30\nCon: 14 (+2)\nHit Dice: 5d10")
    table.do("Ann", f"rest short {option}", dice=faces)
    assert (value(table, "Ann", "Hp"), value(table, "Ann", "Hit Dice")) == (hp, f"{left}/5 d10")


@pytest.mark.parametrize(("con", "hp"), [("+3", "22/60"), ("-1", "14/60")])
def test_a_night_in_pathfinder_heals_con_times_level(con, hp):
    table = party("pf2e", f"Hp 10/60\nCon: {con}\nLevel: 4")
    table.do("Ann", "condition Drained 2; condition Fatigued; condition Wounded 1; rest long")
    assert (value(table, "Ann", "Hp"), marks(table, "Ann")) == (hp, ["Drained 1", "Wounded 1"])


def test_the_dead_and_dying_do_not_rest_but_the_stable_do():
    table = party()
    table.do("gm", "set Hp 0 who:everyone; condition add Stable Bo; rest everyone kind:long")
    assert [value(table, name, "Hp") for name in ("Ann", "Bo", "Ogre")] == ["0/20", "10/10", "0/30"]


def test_a_private_track_rests_in_private():
    table = party()
    table.do("Ann", "set Mana 1/7 visibility:private; set Doom 1/4 visibility:private")
    table.do("gm", "rest long")
    assert ("Mana" in table.log() or "Doom" in table.log(), "Mana 1 → 7/7" in table.log("Ann")) == (
        False,
        True,
    )
