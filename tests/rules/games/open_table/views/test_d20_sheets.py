from rules.games.open_table import RULESET
from tests.rules.games.open_table.upkeep.tables import party
from tests.support.shown import sheet_lines

CLERIC = """Warhammer: +5 to hit, 1d8+3 bludgeoning
Str: 16 (+3)
Dex: 10 (+0)
Con: 14 (+2)
Hp: 20/20
AC: 18
Wis Save: +5
Cha Save: +2
Insight: +5
Medicine: +5
Slots 1: 2/3
Gear: rope, shield
Level: 2"""


def test_short_numbers_share_lines_and_actions_stand_apart():
    table = party(ann=CLERIC)
    assert sheet_lines(RULESET, RULESET.full_sheets(table.seen_by(None), None)[0]) == [
        "Level: 2",
        "Hp: 20/20 · AC: 18",
        "Str: 16 (+3) · Dex: 10 (+0)",
        "Con: 14 (+2)",
        "Wis Save: +5 · Cha Save: +2",
        "Insight: +5 · Medicine: +5",
        "Slots 1: 2/3",
        "Gear: rope, shield",
        "Actions",
        "• Warhammer: +5 to hit, 1d8+3 bludgeoning",
    ]
    brief = sheet_lines(RULESET, RULESET.sheets(table.seen_by(None), None)[0])
    assert brief[-3:] == ["Slots 1: 2/3", "Actions: Warhammer", "/sheet has the rest"]


def test_copies_share_a_card_and_a_crowd_shares_one():
    table = party()
    table.do("gm", "npc add Goblin x3 sheet:Hp 7/7; set Hp -4 who:Goblin 2")
    goblins = RULESET.sheets(table.seen_by(None), None)[-1]
    assert (goblins.title, str(goblins.summary)) == ("Goblin", "×3 · 💚 2 unhurt · 🩸 1 bloodied")
    assert sheet_lines(RULESET, goblins) == ["Unhurt: Goblin 1, Goblin 3", "Bloodied: Goblin 2"]
    table.do("gm", "; ".join(f"npc add {name}" for name in "ABCDE"))
    assert [each.title for each in RULESET.sheets(table.seen_by(None), None)] == ["Ann", "Bo", "NPCs"]
    assert len(RULESET.full_sheets(table.seen_by(None), None)) == 11
