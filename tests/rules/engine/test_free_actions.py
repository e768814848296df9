import pytest

from rules.engine import action
from tests.rules.engine.toy import Toy
from tests.support.bench import Bench


@action("look", "Free")
def look(t, seat):
    t.keep_turn_open(seat)


@action("wave", "Free, and says so")
def wave(t, seat):
    t.keep_turn_open(seat, "that was free.")


@action("note", "Records what is left of the line")
def note(t, seat):
    t.state.trail.append(f"line {t.in_order_line(seat)}, more {t.has_more_orders(seat)}")
    assert (t.in_order_line("s2"), t.has_more_orders("s2")) == (False, False)


class WithFreeActions(Toy):
    actions = (look, wave, note, *Toy.actions)


@pytest.fixture
def game():
    return Bench(WithFreeActions(), "One", "Two")


@pytest.mark.parametrize(
    ("line", "told"),
    [("look", ""), ("earn 1; look", ""), ("earn 1; wave", "Your orders stop here: that was free.")],
)
def test_a_line_that_stops_at_a_free_action_leaves_the_turn_open(game, line, told):
    game.do("One", line, end=True)
    assert (game.waiting(), game.log("One"), game.game.in_order_line("s1")) == (["One"], told, False)


@pytest.mark.parametrize("line", ["look; earn 1", "wave; earn 1"])
def test_a_line_that_goes_on_from_a_free_action_ends_the_turn(game, line):
    game.do("One", line, end=True)
    assert (game.state.coins, game.waiting(), game.log("One")) == (1, ["Two"], "")


def test_nobody_is_told_of_a_turn_that_was_to_stay_open_anyway(game):
    game.do("One", "earn 1; wave")
    assert (game.waiting(), game.log("One")) == (["One"], "")


@pytest.mark.parametrize(
    ("line", "end", "left"),
    [
        ("note", False, "line False, more False"),
        ("note", True, "line True, more False"),
        ("note; earn 1", False, "line True, more True"),
    ],
)
def test_a_rule_can_ask_what_is_left_of_the_line(game, line, end, left):
    game.do("One", line, end=end)
    assert game.state.trail == [left]
