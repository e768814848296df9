"""A ruleset whose turns end with their move."""

import pytest

from rules.engine import Kind, Param, Refusal, RuleError, Stream, action, legal, order
from tests.rules.engine.toy import Toy, earn
from tests.support.bench import Bench


@action("dine", "Ends the turn, and is one slip away from done")
def dine(t, seat):
    t.state.turn += 1
    t.end_turn(seat)


@action("concede", "Give up", by_bots=False)
def concede(t, seat):
    t.state.trail.append("conceded")


@action("wave", "Free", off_turn=True)
def wave(t, seat):
    t.state.trail.append("waved")


@action("name", "Name it", Param("name", "Any", kind=Kind.TEXT))
def name(t, seat, name):
    t.end_turn(seat)


def bench(*declared):
    class NoDone(Toy):
        actions = declared

    return Bench(NoDone(), "One", "Two")


@pytest.fixture
def game():
    return bench(concede, wave, dine, earn)


def test_a_line_ends_the_turn_only_if_its_move_does(game):
    game.do("One", "earn 1; earn 2", end=True)
    assert (game.state.coins, game.waiting(), game.log("One")) == (3, ["One"], "")
    game.do("One", "earn 1; dine", end=True)
    assert (game.state.coins, game.waiting(), game.log("One")) == (4, ["Two"], "")


def test_orders_after_the_move_that_ended_the_turn_are_dropped(game):
    game.do("One", "dine; earn 1", end=True)
    assert (game.state.coins, game.log("One")) == (0, "Your orders stop here: your turn is over.")


def test_done_is_refused_with_the_reason(game):
    with pytest.raises(Refusal, match="ends by itself"):
        game.move("s1", order("done"))


@pytest.mark.parametrize("line", ["done", "earn 1; Done", "/done"])
def test_done_in_a_line_is_refused_and_never_taken_for_another_action(game, line):
    with pytest.raises(Refusal, match="ends by itself"):
        game.do("One", line)
    assert (game.state.coins, game.waiting()) == (0, ["One"])


def test_no_refusal_advises_done(game):
    with pytest.raises(Refusal, match="keeps your turn open") as refused:
        game.do("One", "wait")
    assert "/done" not in str(refused.value)


def test_a_missed_turn_takes_the_first_move_of_a_turn_and_never_concedes(game):
    assert legal.default_move(game.seen_by("One"), "s1") == order("dine")
    assert legal.sensible_move(game.seen_by("One"), "s1", Stream(b"luck")) == order("dine")


def test_a_ruleset_with_no_move_to_fall_back_on_is_told_what_it_lacks():
    with pytest.raises(RuleError, match="default_move"):
        legal.default_move(bench(concede, name).game, "s1")
