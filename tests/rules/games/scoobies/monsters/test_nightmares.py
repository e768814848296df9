import pytest

from rules.engine import Refusal
from tests.rules.games.scoobies.positions import Town

UGLY_MAN, NIGHTMARE = "The Ugly Man", "Nightmare Monster"
SPAWN_IN_SHADOW_HILLS = [5, 5]


def haunted(fear):
    game = Town()
    game.add(UGLY_MAN, "The Beach")
    game.state.fear = fear
    return game


def test_he_arrives_with_two_fear():
    game = Town()
    game.draw("Now The Nightmare's Real", [1, 1, *SPAWN_IN_SHADOW_HILLS])
    assert game.state.fear == 2


def test_activated_he_roams_kills_and_raises_fear():
    game = haunted(0)
    game.activate("West Sunnydale", [2, *SPAWN_IN_SHADOW_HILLS])
    assert (game[UGLY_MAN].place, game.blue("The Bronze"), game.state.fear) == ("Oak Park", 7, 1)
    assert game.places_of(NIGHTMARE) == ["Shadow Hills"]


@pytest.mark.parametrize(
    ("fear", "dice", "after", "lost"), [(2, [4], 1, 0), (2, [3], 3, 1), (0, [6, 6, 6], 0, 0)]
)
def test_nightmare_attack(fear, dice, after, lost):
    game = haunted(fear)
    game.phase([2, 1, *dice])
    assert (game.state.fear, len(game.bonds("Buffy", "depleted"))) == (after, lost)


def test_a_transformed_person_becomes_a_monster_where_they_stood():
    game = haunted(0)
    game.phase([3, 2])
    assert (game.places_of(NIGHTMARE), game.blue("Xander's House")) == (["Xander's House"], 3)


def test_a_transformed_scooby_has_one_more_of_every_skill():
    game = haunted(0)
    game.phase([4, 1, 2])
    assert game.state.fear == 2
    game.turn("Giles")
    game.do("Giles", "research master", dice=[1, 1])


@pytest.mark.parametrize(("fear", "lost"), [(1, 0), (2, 1)])
def test_night_terror(fear, lost):
    game = haunted(fear)
    game.turn("Giles")
    game.do("Giles", "research master", dice=[1])
    assert len(game.bonds("Giles", "depleted")) == lost


def test_five_fear_makes_worlds_which_feed_every_phase_and_never_repeat():
    game = haunted(8)
    game.phase([1, 1, 1, 1, *SPAWN_IN_SHADOW_HILLS])
    assert game.state.nightmare_worlds == ["Sun Cinema", "Espresso Pump"]
    assert (game.blue("Sun Cinema", "Espresso Pump"), game.state.fear) == ([6, 6], 8 - 3 - 3 + 2)


def slay(game, dice=()):
    game[UGLY_MAN].wounds = 5
    game.turn("Buffy", "The Beach").raised["Combat"] = 2
    game.do("Buffy", "fight ugly man", dice=[6, 6, 6, *dice])


def test_he_recurs_while_there_is_any_fear_and_keeps_his_research():
    game = haunted(1)
    game.researched(UGLY_MAN, Damage=1)
    slay(game, [3])
    assert (game[UGLY_MAN].place, game[UGLY_MAN].wounds, game.state.fear) == ("Old Sunnydale", 0, 0)
    assert UGLY_MAN in game.state.research


def test_his_death_at_no_fear_ends_every_nightmare():
    game = haunted(0)
    game.add(NIGHTMARE, "Gym")
    game.state.nightmare_worlds.append("Gym")
    game["Giles"].inspired = 1
    slay(game)
    assert (game[UGLY_MAN], game[NIGHTMARE], game.state.nightmare_worlds, game["Giles"].inspired) == (
        None,
        None,
        [],
        0,
    )


def test_waking_the_dreamer_needs_research_first_and_lets_him_die():
    game = haunted(2)
    game.turn("Buffy", "Mercy Hospital")
    with pytest.raises(Refusal, match="Mysterious Nightmare"):
        game.do("Buffy", "wake")
    game.researched(UGLY_MAN, "Mysterious Nightmare")
    game.do("Buffy", "wake", dice=[4])
    slay(game)
    assert (game[UGLY_MAN], game.state.fear) == (None, 0)


def test_a_nightmare_monster_raises_fear_even_with_no_victim_and_its_death_lowers_it():
    game = Town()
    game.add(NIGHTMARE, "Oak Park")
    game.empty("Gym")
    for site, humans, fear in ((3, 132, 1), (2, 131, 2)):
        game.activate("Oak Park" if fear == 1 else "Sunnydale High", [6, site])
        assert (game.humans, game.state.fear) == (humans, fear)
    game.turn("Buffy", "Library")
    game.do("Buffy", "fight nightmare", dice=[6, 6, 6])
    assert game.state.fear == 1
