import pytest

from rules.engine.text import Quoted
from rules.kit import UserText, text
from rules.kit.sums import Pool, Sum

CLIMB = Sum(("Skill", 3)).plus("Rope", 2).minus("Dark", 1)


def test_a_sum_keeps_its_terms_in_the_order_given():
    assert CLIMB.terms == (("Skill", 3), ("Rope", 2), ("Dark", -1))
    assert CLIMB.total == 4


def test_adding_to_a_sum_leaves_it_as_it_was():
    assert CLIMB.extended([("Help", 1), ("Luck", 2)]).total == 7
    assert CLIMB.total == 4


def test_terms_of_nothing_are_dropped_but_for_the_base():
    assert Sum(("Skill", 0), ("Rope", 0)).plus("Help", 0).plus("Luck", 1).terms == (("Skill", 0), ("Luck", 1))


def test_only_a_minimum_stops_a_total_from_falling():
    assert CLIMB.minus("Ice", 6).total == -2
    assert Sum(("Skill", 3), minimum=1).minus("Ice", 6).total == 1


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (CLIMB.working(), "Skill 3 + Rope 2 − Dark 1"),
        (text("({})", CLIMB), "(Skill 3 + Rope 2 − Dark 1)"),
        (CLIMB.working(amount_first=True), "3 Skill + 2 Rope − 1 Dark"),
        (Sum(("", 3), ("", 1), ("Rope", 2)).working(), "3 + 1 + Rope 2"),
        (Sum(("Skill", -1)).working(), "Skill −1"),
        (CLIMB.as_modifiers(), " + Skill 3 + Rope 2 − Dark 1"),
        (Sum(("Skill", 0), ("", 2), ("Dark", -4)).as_modifiers(amount_first=True), " + 2 − 4 Dark"),
        (Sum(("Skill", 0)).as_modifiers(), ""),
        (Sum().working(), ""),
    ],
)
def test_the_working_reads_as_arithmetic(written, expected):
    assert str(written) == expected


def test_a_reason_that_someone_typed_stays_their_text():
    typed = UserText("**{0}**")
    working = Sum((typed, 2)).working()
    assert working.args == (Quoted(typed),)
    assert str(working) == "**{0}** 2"


def test_a_pool_knows_its_odds():
    pool = Pool(("Skill", 2), each=1 / 3).plus("Rope", 1)
    assert pool.chance() == pytest.approx(19 / 27)
    assert pool.chance(3) == pytest.approx(1 / 27)
    assert pool.chance(4) == 0


def test_a_pool_never_has_fewer_dice_than_its_minimum():
    assert Pool(("Skill", 1), each=0.5).minus("Dark", 3).total == 0
    assert Pool(("Skill", 1), each=0.5, minimum=1).minus("Dark", 3).chance() == 0.5
