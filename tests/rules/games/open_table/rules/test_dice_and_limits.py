"""No refusal tells of a die, and one command's work is bounded."""

import pytest

from rules.engine import GM, MoveContext, Refusal, codec, orders, runner
from rules.engine.budget import OverBudget
from rules.engine.chance import Chance, Counters, Forced
from rules.games.open_table import RULESET
from tests.load import heavy_inputs
from tests.rules.games.open_table.positions import sheet


def refusal(g, line, face):
    chance = Chance(Counters("any", forced=[Forced(face)] * 9))
    t = MoveContext(g.with_position(codec.copy(RULESET, g.position)), chance, "s1")
    try:
        runner.run(t, runner.as_move(t, "s1", orders.read_line(t, "s1", line)[0]))
    except Refusal as refused:
        return str(refused)
    return t.stopped


@pytest.mark.parametrize("before", ["", "set Hp 3; "])
@pytest.mark.parametrize(
    ("line", "is_refused"),
    [
        ("set Gold +1/(1d6-2)", False),
        ("set Gold +999999999997+1d6", False),
        ("set Gold +1d6, Gold +999999999997", False),
        ("set Gold = 1d6, Luck +1/(@Gold-2)", False),
        ("set Gold = 1d6, Luck +1000000000000000*@Gold", False),
        ("set Gold = 1d6, Luck +1/(@Gold-2), Luck -1", False),
        ("set Gold +1d6, Missing -1", True),
        ("set Gold +1d6, Luck +1+@Missing", True),
        ("counter Doom +999999999997+1d6", False),
    ],
)
def test_an_order_fares_alike_whatever_the_faces(table, before, line, is_refused):
    [answer] = {refusal(table.game, before + line, face) for face in (1, 2, 6)}
    assert bool(answer) == is_refused


def test_dice_leave_a_field_at_its_largest(table):
    table.do("Ann", "set Gold +999999999997+1d6", dice=[6])
    assert sheet(table, "Ann") == ["Gold: 999999999999"]
    assert "stops at 999,999,999,999" in table.log("Ann")
    with pytest.raises(Refusal, match="stops at"):
        table.do("Ann", "set Gold +1")


def test_the_dice_stand_when_a_change_that_reads_them_cannot_be_made(table):
    table.do("Ann", "set Gold = 1d6, Luck +1/(@Gold-2)", dice=[2])
    assert sheet(table, "Ann") == ["Gold: 2"]
    assert "your changes stop at Luck: That divides by zero" in table.log("Ann")


def test_a_stopped_order_leaves_the_gms_dice_for_the_next_roll(table):
    table.counters.forced = [Forced(4)]
    parsed, _ = orders.read_line(table.game, "s1", "set Hp 3; set Gold +1d6, Missing -1")
    assert table.run("s1", runner.as_move(table.game, "s1", parsed)).stopped
    assert table.counters.forced == [Forced(4)]


def test_the_orders_of_a_line_share_the_budget(table):
    done = table.do("Ann", "; ".join(["set Gold +1000d6"] * 6))
    assert len(done.chance.rolls) == 4
    assert "too much for one command" in done.stopped


def test_every_sheet_counts(table):
    table.do(GM, "; ".join(f"npc {name} x20" for name in ("Orc", "Elf")))
    with pytest.raises(OverBudget):
        table.do(GM, f"set {', '.join(['Hp +1'] * 20)} who:everyone")
    with pytest.raises(OverBudget):
        table.do(GM, "order start initiative dice:1000d6")


def test_the_last_answer_to_a_call_is_never_refused(table):
    for name in ("Ann", "Bo", "Cy"):
        table.do(name, "set Big: 1000d6mi1ma6mi2ma5")
    with pytest.raises(OverBudget):
        table.do(GM, "call 1000d6mi1ma6mi2ma5")
    table.do(GM, "call @Big")
    for name in ("Ann", "Bo", "Cy"):
        table.do(name, "choose Roll")
    assert (len(table.last.chance.rolls), table.game.questions) == (2, [])
    assert "Cy has not rolled" in table.log()


def test_a_pack_of_16384_columns_loads():
    pack = RULESET.read_pack(heavy_inputs.wide_packs()["16,384 columns"])
    assert len(pack.tables["Weather"]) == 59
