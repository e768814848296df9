import pytest

from rules.engine import Refusal
from tests.rules.games.scoobies.positions import HUB, Town


def test_fresh_vampires_only_walk_to_the_streets():
    game = Town()
    game.cubes({"Masonic Cemetery": 3})
    game.evil("activate Oak Park")
    assert (game.state.vampires, game.humans) == ({"Oak Park": 3}, 136)


@pytest.mark.parametrize(("size", "kills", "raised"), [(1, 1, 0), (2, 1, 0), (3, 2, 1), (4, 2, 1)])
def test_a_nest_kills_half_its_size_and_raises_one_for_two(size, kills, raised):
    game = Town()
    game.empty("The Gallery")
    game.cubes({"The Gallery": size})
    game.evil("activate Oak Park")
    assert (game.blue("The Bronze"), game.red("Masonic Cemetery")) == (8 - kills, raised)


@pytest.mark.parametrize(("removed", "tribute"), [((), 1), (("Order of Aurelius",), 0)])
def test_a_full_nest_picks_the_fullest_site_for_each_kill_and_pays_tribute(removed, tribute):
    game = Town()
    game.researched("The Master", *removed)
    game.empty("Maple Court")
    game.state.people.update({"The Magic Box": 4, "Sun Cinema": 3})
    game.cubes({"Decker Hardware": 4})
    game.add("Boss Vampire", "Decker Hardware")
    game.evil("activate Maple Court")
    assert game.blue("The Magic Box", "Sun Cinema") == [2, 2]
    assert (game.state.tribute, game.red("Restfield Cemetery")) == (tribute, 1)


def test_wanderers_with_no_room_to_nest_feed():
    game = Town()
    game.empty("The Factory")
    game.cubes({"West Sunnydale": 6})
    game.evil("activate West Sunnydale")
    assert (game.red("West Sunnydale"), game.blue("The Beach")) == (1, 1)


def test_wanderers_leave_a_deserted_hood_for_its_smallest_neighbour_and_nests_sleep():
    game = Town()
    game.empty("Old Sunnydale", "The Beach")
    game.cubes({"Old Sunnydale": 2, "City Hall": 3})
    game.evil("activate Old Sunnydale")
    assert (game.state.vampires, game.humans) == ({"City Hall": 3, "West Sunnydale": 2}, 136 - 24)


def test_wanderers_step_towards_distant_people():
    game = Town()
    game.empty("Maple Court", "Oak Park", "West Sunnydale", "Shadow Hills", "Old Sunnydale")
    game.cubes({"Shadow Hills": 1})
    game.evil("activate Shadow Hills")
    assert game.state.vampires == {"Old Sunnydale": 1}


def test_vampires_that_arrive_in_a_frenzy_do_not_act_twice():
    game = Town()
    game.empty("Maple Court")
    game.cubes({"Maple Court": 2})
    game.draw("Feeding Frenzy")
    assert (game.state.vampires, game.humans) == ({"West Sunnydale": 2}, 102)


def test_choosing_a_hood_where_no_cube_can_act_raises_2d6():
    game = Town()
    game.cubes({"The Catacomb": 3})
    game.evil("activate Oak Park", [3, 4])
    assert game.state.vampires == {"The Catacomb": 3, "Masonic Cemetery": 7}


def test_a_card_never_raises_2d6():
    game = Town()
    game.draw("Feeding", [2])
    assert game.state.vampires == {}


def test_option_guards_climb():
    game = Town(guards="climb")
    game.cubes({"The Catacomb": 3})
    game.evil("activate Oak Park")
    assert game.state.vampires == {"Oak Park": 3}


def test_monsters_in_the_hub_wake_with_the_school():
    game = Town()
    three = game.add("The Three", HUB)
    game.activate("Sunnydale High")
    assert three.place == "Buffy's House"


def test_the_player_may_break_a_tie_and_pick_a_nest():
    game = Town()
    game.cubes({"Oak Park": 3})
    game.evil("activate Oak Park victims:Gallery")
    assert game.blue("The Gallery", "Holy Cross Catholic Church") == [0, 3]
    game.empty("Holy Cross Catholic Church")
    game.preset("Buffy", "victims", "The Gallery")
    game.evil("activate Oak Park")
    assert game.state.vampires == {"The Gallery": 3}


def test_outnumbered_people_may_flee_until_the_next_phase():
    game = Town()
    game.empty("Shadow Hills", "The Factory")
    game.state.people["Willy's Bar"] = 3
    game.cubes({"Pine Grove Cemetery": 4, "The Factory": 1, "The Sewers": 40})
    game.phase()
    assert game.state.fleeing == ["Shadow Hills"]
    assert "The Factory" not in game.options("Buffy", "flee", "to")
    with pytest.raises(Refusal, match="for Buffy to decide"):
        game.do("Giles", "flee Shadow Hills to Library")
    game.do("Buffy", "done")
    game.do("Buffy", "flee from:Willy's Bar to:Library count:2")
    assert game.blue("Willy's Bar", "Library") == [1, 3]


def test_the_panel_forecasts_an_activation_and_offers_its_ties():
    game = Town()
    game.cubes({"Oak Park": 3, "Masonic Cemetery": 2, "West Sunnydale": 1})
    hoods = game.options("Buffy", "activate", "hood")
    assert (hoods["Oak Park"].detail, hoods["Maple Court"].detail) == (
        "3 die, 2 to the streets",
        "2d6 vampires rise",
    )
    assert list(game.options("Buffy", "activate", "victims", hood="Oak Park")) == [
        "Holy Cross Catholic Church", "Angel's Apartment", "The Gallery",
    ]  # fmt: skip
    assert not game.options("Buffy", "activate", "victims", hood="West Sunnydale")
