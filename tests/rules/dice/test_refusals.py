"""A refusal comes before the first die, and one command's work is bounded."""

import random

import pytest

from rules.dice import notation
from rules.engine import Refusal
from rules.engine.budget import Budget, OverBudget
from rules.engine.chance import Chance, Counters
from tests.rules.dice.rolling import posted, read_field, roll


def outcome(line, key):
    chance = Chance(Counters(key))
    try:
        notation.roll_line(line, chance, field=read_field)
    except Refusal as refusal:
        assert not chance.rolls, line
        return str(refusal)
    return chance.budget.left


def expression(rng, depth=3):
    if not depth or rng.random() < 0.2:
        return rng.choice(
            ["1d2", "(1d2-1)", "dF", "2d3kh1", "1d2!", "2d2t2", "1", "0", "@dex", "999999999999999"]
        )
    return f"({expression(rng, depth - 1)}{rng.choice('+-*/')}{expression(rng, depth - 1)})"


def test_no_refusal_or_cost_depends_on_the_faces():
    rng = random.Random(1)
    lines = [*(expression(rng) for _ in range(120)), "1d500!>1; 1d499rr>1"]
    seen = [{outcome(line, key) for key in "abcd"} for line in lines]
    assert all(len(each) == 1 for each in seen)
    assert {type(each.pop()) for each in seen} == {int, str}


def test_a_divisor_that_the_dice_make_zero_counts_that_division_as_0():
    rolled = roll("5+12/(1d20-7)*2", 7)
    assert rolled.totals == [5]
    assert "that division counts as 0" in posted(rolled)
    assert roll("5+12/(1d20-7)*2", 10).totals == [13]


@pytest.mark.parametrize("divisor", ["0", "(2-2)", "(0*1d6!)", "(1d1-1)", "(1d6mi6-6)", "(2d6>6)", "(0/1d6)"])
def test_a_divisor_that_is_always_zero_is_refused(divisor):
    assert "divides by zero" in outcome(f"1d20/{divisor}", "a")


def test_a_total_that_the_dice_take_too_far_stops_at_the_largest():
    rolled = roll("1d6*1000000000000000", 2)
    assert rolled.totals == [10**15]
    assert "Totals stop at" in posted(rolled)
    assert "totals stop at" in outcome("2d6*1000000000000000", "a")


def test_explosions_stop_at_the_last_die_of_the_line():
    rolled = roll("1d6!; 997d2", 6, 6, 6, *[1] * 997)
    assert rolled.totals == [18, 997]
    assert "stopped at the line's 1,000 dice" in posted(rolled)


def test_repeats_times_terms_are_refused_unrolled():
    assert "too much for one command" in outcome("1000x 1d6" + "/7*3" * 120, "a")
    assert isinstance(outcome("1000x 1d20+5", "a"), int)


def test_the_lines_of_one_command_share_a_budget():
    counters, budget = Counters("a"), Budget()
    for _ in range(4):
        notation.roll_line("1000d6", Chance(counters, budget=budget))
    with pytest.raises(OverBudget):
        notation.roll_line("1000d6", Chance(counters, budget=budget))
    assert counters.used == {"public-1": 4000}
