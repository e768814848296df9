"""Choices that fall to the active player: offered when they matter, and named in the post."""

import pytest

from tests.rules.games.scoobies.positions import Town

CATHERINE, MANTIS, PACK = "Catherine Madison", "She-Mantis", "The Pack"


def hunted():
    """Willow and Xander both have Combat 1, and he is the healthier."""
    game = Town("Willow", "Xander")
    game.place("Willow", "The Beach", health=3)
    game.add("The Three", "Maple Court")
    game.cubes({"Restfield Cemetery": 1})
    return game


def test_the_panel_offers_a_decoy_only_where_a_hunter_could_wake():
    game = hunted()
    options = game.options("Willow", "activate", "decoy", hood="Maple Court")
    assert {name: option.default for name, option in options.items()} == {"Willow": False, "Xander": True}
    assert list(game.options("Willow", "draw", "decoy")) == ["Willow", "Xander"]
    assert not game.options("Willow", "activate", "decoy", hood="Oak Park")
    assert not game.options("Willow", "stall", "decoy")


def test_with_no_tie_no_decoy_is_offered():
    game = Town()
    game.add("The Three", "Maple Court")
    assert not game.options("Buffy", "draw", "decoy")


@pytest.mark.parametrize(
    ("wish", "place", "why"),
    [("", "Xander's House", "healthiest by default"), ("decoy:Willow", "The Beach", "as ordered")],
)
def test_the_post_says_what_broke_a_tie(wish, place, why):
    game = hunted()
    game.evil(f"activate Maple Court {wish}")
    assert game["The Three"].place == place
    assert f"a tie: {why}" in game.log()


def test_a_named_decoy_beats_the_standing_order_against_dark_magic():
    game = Town("Willow", "Xander")
    game.add(CATHERINE, "Gym")
    willow, xander = game.place("Willow", "Library", health=7), game.place("Xander", "Gym", health=6)
    game.preset("Willow", "decoy", "Willow")
    game.evil("stall decoy:Xander", [6])
    assert (willow.health, xander.health) == (7 - 1, 6 - 2)


@pytest.mark.parametrize("decoy", ["Willow", "Angel"])
def test_whoever_cures_the_pack_picks_between_equal_support(decoy):
    game = Town("Buffy", "Willow", "Angel")
    game.add(PACK, "Gym")
    game.researched(PACK, Obscurity=2)
    game.turn("Buffy", "Sunnydale Zoo")
    game.do("Buffy", f"research pack decoy:{decoy}", dice=[6])
    assert [scooby.name for scooby in game.state.at("Sunnydale Zoo")] == ["Buffy", decoy]


def test_whoever_kills_the_mantis_picks_where_her_captives_go():
    game = Town()
    game.add(MANTIS, "Gym").wounds = 5
    game.researched(MANTIS, "Human Guise", Armor=3)
    game.turn("Buffy", "Gym")
    assert not game.options("Buffy", "fight", "refuge", target=MANTIS)
    game.state.captives = 2
    assert game.options("Buffy", "fight", "refuge", target=MANTIS)["The Bronze"].default
    game.do("Buffy", "fight mantis refuge:Library", dice=[6, 1])
    assert game.blue("Library") == 1 + 2


def test_a_stalling_player_still_picks_the_victims_of_that_phase():
    game = Town()
    game.add(CATHERINE)
    game.evil("stall victims:Gym", [2])
    assert game.blue("Gym", "Courtyard") == [3, 5]
