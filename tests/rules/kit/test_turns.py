import pytest

from rules.engine import Kind, Param, Refusal, action, orders
from rules.kit.turns import options_on_turn
from tests.rules.engine.toy import Toy
from tests.support.bench import Bench

CARD = Param("card", "Which", lambda g, seat, args: ["Red Ace"], names=["Red Ace", "Red King"])


@action("play", "Play", CARD, Param("times", "How often", kind=Kind.NUMBER, required=False))
def play(t, seat, card, times=1):
    t.state.trail += [card] * times


@action("point", "Point", CARD, off_turn=True)
def point(t, seat, card):
    t.state.trail.append(card)


def bench(is_active=None):
    class Cards(Toy):
        actions = options_on_turn((play, point), is_active)

    return Bench(Cards(), "One", "Two")


def test_only_the_seat_on_turn_is_given_options():
    game = bench()
    assert list(game.options("One", "play", "card")) == ["Red Ace"]
    assert not game.options("Two", "play", "card")
    game.do("One", "play red 2")
    assert game.state.trail == ["Red Ace"] * 2


def test_a_queued_turn_learns_nothing_from_the_active_players_options():
    game = bench().game
    assert orders.read_line(game, "s2", "play king", later=True)[0][0].args == {"card": "Red King"}
    with pytest.raises(Refusal, match="Red Ace or Red King"):
        orders.read_line(game, "s2", "play red", later=True)


def test_an_off_turn_action_keeps_its_options():
    assert list(bench().options("Two", "point", "card")) == ["Red Ace"]


def test_a_typed_parameter_stays_typed():
    assert options_on_turn([play])[0].params[1].is_typed


def test_a_game_may_say_for_itself_who_is_active():
    game = bench(lambda g, seat: seat == "s2")
    assert [list(game.options(who, "play", "card")) for who in ("One", "Two")] == [[], ["Red Ace"]]
