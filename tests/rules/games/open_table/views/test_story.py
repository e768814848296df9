import re

import pytest

from bot.documents.story.telling import Telling
from bot.render.dialects import PLAIN
from bot.render.markup import Writer
from bot.store.records import Look
from rules.games.open_table import RULESET
from tests.rules.games.open_table.positions import command
from tests.support.bench import Bench

plain = Writer(PLAIN, {}).inline


def tellings(bench, at=-1):
    """Every way in which one public event of the last move can read on a card."""
    event = [event for event in bench.last.events if event.audience is None][at]
    told = [Telling(Look("table")).tell(event, 1, repeat) for repeat in range(4)]
    return [(plain(each.headline or ""), f"{plain(each.line)} {plain(each.result or '')}") for each in told]


def summary(bench, name, viewer=None):
    sheets = RULESET.sheets(bench.seen_by(viewer), viewer and bench.seat(viewer))
    return next(str(sheet.summary) for sheet in sheets if sheet.title == name)


def threat(bench):
    return str(RULESET.threat(bench.seen_by(None)) or "")


def test_a_number_that_moves_is_told_exactly_under_its_owners_face(table):
    table.do("gm", "npc add Goblin x2 sheet:Hp 7/7; set Hp -3 who:Goblin 2")
    for headline, line in tellings(table):
        assert all(part in headline for part in ("Goblin 2", "4/7", "Hp"))
        assert all(part in line for part in ("Goblin 2", "Hp", "7/7 → 4/7 (−3)"))
    assert plain(table.last.events[-1].facts["face"]) == "Goblin"


@pytest.mark.parametrize(
    ("dice", "faces", "told"),
    [("1d20+2", [9], " 11."), ("1d20+2 >= 15", [9], "11, a failure"), ("2d20kh1", [4, 9], "~4~ 9 (#1")],
)
def test_a_called_roll_keeps_its_verdict_and_its_dropped_dice(table, dice, faces, told):
    table.do("gm", f"call dice:{dice} who:Ann")
    table.do("Ann", "choose Roll", dice=faces)
    assert all(told in line for _, line in tellings(table, 1))


def test_a_sheets_visible_line_has_public_facts_alone_even_for_its_owner(table):
    table.do(
        "Ann", "set Luck 1/3, Dex +2, Hp 3/4; set Doom 2/6 visibility:private; condition add Prone; draw"
    )
    assert (
        summary(table, "Ann") == summary(table, "Ann", "Ann") == "❤️ Hp 3/4 · Luck 1/3 · 🌀 Prone · 🃏 1 card"
    )
    table.do("Bo", "set Hp 1/9 visibility:counted")
    assert summary(table, "Bo", "gm") == ""


def test_what_presses_is_a_question_then_npcs_that_are_up_then_a_nearly_full_clock(table):
    table.do("gm", "counter Plot 3/4 visibility:private")
    assert (threat(table), RULESET.meters(table.seen_by(None), None)) == ("", [])
    table.do("gm", "counter Alarm 3/4")
    assert threat(table) == "One more step fills Alarm."
    table.do("gm", "counter Alarm 1; npc add Goblin x2; order start fixed who:Bo, Goblin, Ann")
    assert threat(table) == "Goblin ×2 will act later this round."
    table.do("Bo", "done")
    assert threat(table) == "Goblin ×2 to act."
    table.do("gm", "done")
    assert threat(table) == ""
    table.do("gm", "vote Onward?")
    assert threat(table) == "Vote Onward?"


def test_a_move_on_the_map_reads_as_one_sentence(table):
    table.do("gm", "grid new 8x6; grid place Ann A1")
    table.do("Ann", "move C1")
    assert all(re.fullmatch(r"Ann \w+ A1 → C1, 10 ft\.", line) for _, line in tellings(table))


def test_a_miss_is_said_once_and_gives_the_target_nothing_to_do(table):
    table.do("Ann", "set Mace: +0 to hit, 1d6")
    table.do("Bo", "set AC 15; condition add Unconscious")
    table.do("Ann", "use Mace Bo", dice=[5])
    for _, line in tellings(table):
        assert re.fullmatch(r"Ann\b.* (Bo|Mace)\. 5 to hit\.?", line)


def test_a_foes_deadly_die_is_no_more_spelt_out_than_its_others():
    table = Bench(RULESET, "Ann", options={"system": "pf2e"}, has_gm=True)
    command(table, "Ann", "sheet paste", text="Hp 90/90, AC 10")
    command(table, "gm", "npc add", name="Imp", sheet="Sting: +9 to hit, 1d6+2, deadly d8")
    table.do("gm", "use Sting Ann who:Imp", dice=[19, 3, 7])
    assert "plus [7] (#3) → 7 (deadly)" in table.log("Ann")
