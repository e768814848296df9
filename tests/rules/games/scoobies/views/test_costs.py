"""Health that goes whatever the dice say is shown first, and is never spent for nothing."""

import pytest

from rules.games.scoobies.state import Bond
from tests.rules.games.scoobies.positions import Town
from tests.rules.games.scoobies.views.test_panel import note, panel

PACK = "The Pack"


def possessed(name, place, health):
    """The Pack, with Damage 2 and Perception 2, is in Oak Park. All but two of the bonds are its own."""
    game = Town()
    game.add(PACK, "Oak Park")
    game.turn(name, place, health=health).possessed_by = PACK
    return game


@pytest.mark.parametrize(("name", "health"), [("Buffy", 8), ("Buffy", 3), ("Giles", 8), ("Giles", 4)])
def test_a_last_evade_that_can_only_harm_is_not_tried(name, health):
    game = possessed(name, "Oak Park", health)
    assert f"up to 2 damage as your turn ends (no last Evade: it would cost {health - 2} health)" in panel(
        game, name
    )
    game.do(name, "done", dice=[])
    assert game[name].health == health - 2


@pytest.mark.parametrize(("health", "order", "worst"), [(3, "", 1 + 2), (8, "yes", 6 + 2)])
def test_a_last_evade_that_may_help_or_is_ordered_is_tried_and_priced(health, order, worst):
    game = possessed("Giles", "Oak Park", health)
    if order:
        game.preset("Giles", "last-evade", order)
    assert f"up to {worst} damage, enough to kill you" in panel(game, "Giles")
    game.do("Giles", "done", dice=[6])
    assert game["Giles"].health == 2


def test_hiding_from_the_pack_and_moving_past_it_show_their_cost():
    game = possessed("Giles", "Oak Park", 8)
    assert note(game, "Giles", "evade") == "1 die, 50%, costs 6 health"
    assert game.options("Giles", "move", "place")["Library"].detail.startswith(
        "50% to get there, costs 6 health"
    )
    game["Giles"].bonds[:] = [Bond("Buffy")]
    assert note(game, "Giles", "evade").endswith("costs 1 health and kills you")
