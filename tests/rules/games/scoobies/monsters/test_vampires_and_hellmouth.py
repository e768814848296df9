import pytest

from tests.rules.games.scoobies.positions import HELLMOUTH, MASTER, Town

STUCK, SPAWN, ANOINTED = "Stuck In The Hellmouth", "Hellmouth Spawn", "The Anointed One"


@pytest.mark.parametrize(("kind", "dice"), [("Luke", [2, 3]), ("Darla", [2]), ("Andrew Borba", [2])])
def test_the_masters_court_sires_one_and_sends_him_one(kind, dice):
    game = Town()
    monster = game.add(kind, "The Sewers")
    game.activate("Maple Court", dice)
    assert (monster.place, game.blue("The Bronze")) == ("Oak Park", 6)
    assert (game.state.vampires, game.state.tribute) == ({"Masonic Cemetery": 1}, 1)


def test_with_one_victim_siring_comes_before_tribute():
    game = Town()
    game.add("Darla", "The Sewers")
    game.empty("Oak Park")
    game.state.people["The Bronze"] = 1
    game.activate("Maple Court", [2])
    assert (game.red("Masonic Cemetery"), game.state.tribute) == (1, 0)


def test_claw_kills_two_and_sires_a_third():
    game = Town()
    game.add("Claw Vampire", "Maple Court")
    game.activate("Maple Court", [2])
    assert (game.blue("The Bronze"), game.state.vampires) == (5, {"Masonic Cemetery": 1})


def test_better_than_radar_exposes_one_monster_and_returns_claw_to_the_deck():
    game = Town()
    game.draw("Claw Vampire", [1])
    game.add("Marc", "Gym")
    game.turn("Buffy", "Maple Court", "Stake")
    game.do("Buffy", "fight claw", dice=[6, 6, 1, 1])
    assert "Claw Vampire" not in game.state.decks["evil"].cards
    game.do("Giles", "radar marc")
    assert (game.state.research["Marc"].removed, game.state.radar) == (["Human Guise"], False)
    assert "Claw Vampire" in game.state.decks["evil"].cards


@pytest.mark.parametrize(
    ("kind", "decoy", "prey"), [("The Three", "", "Xander"), ("Sid", "Willow", "Willow")]
)
def test_hunters_go_to_the_best_fighter_ignoring_gear_and_ties_go_to_the_healthiest(kind, decoy, prey):
    game = Town("Willow", "Xander")
    game.place("Willow", "The Beach", "Pipe", health=3)
    game.preset("Willow", "decoy", decoy)
    hunter = game.add(kind, "Maple Court")
    game.activate("Maple Court")
    assert hunter.place == game[prey].place


@pytest.mark.parametrize(("removed", "broken"), [((), 1), (("Manipulator",), 0)])
def test_manipulator_breaks_one_of_the_bonds_depleted(removed, broken):
    game = Town()
    game.add("Darla", "The Beach")
    game.researched("Darla", *removed)
    buffy = game.turn("Buffy", "The Beach", health=8)
    game.do("Buffy", "done")
    assert (buffy.health, len(game.bonds("Buffy", "broken"))) == (3, broken)


def test_the_harvest_gathers_from_streets_then_cemeteries_then_people():
    game = Town()
    luke = game.add("Luke", "The Sewers")
    game.cubes({"Maple Court": 2, "Nylund Cemetery": 1, "The Sewers": 4})
    game.phase([1])
    assert (luke.place, luke.crew, game.blue("The Bronze")) == ("The Bronze", 5, 6)
    assert (game.state.vampires, game.state.tribute) == ({"The Sewers": 4}, 0)


def harvest(**options):
    game = Town(**options)
    luke = game.add("Luke", "The Bronze")
    luke.stage, luke.crew = "harvest", 2
    return game


def test_the_harvest_ignores_activations():
    game = harvest()
    game.activate("Oak Park")
    assert (game["Luke"].place, game.humans, game.state.tribute) == ("The Bronze", 133, 3)


def test_fighting_the_crew_halts_the_harvest_this_round_and_the_next():
    game = harvest()
    game.turn("Buffy", "The Bronze")
    game.do("Buffy", "fight vampire", dice=[6, 1, 1])
    for number, tribute in ((1, 0), (2, 0), (3, 2)):
        game.game.position.round = number
        game.phase()
        assert game.state.tribute == tribute


def test_lukes_death_sends_the_crew_to_the_streets():
    game = harvest()
    game.turn("Buffy", "The Bronze", "Stake")
    game.do("Buffy", "fight luke", dice=[6, 6])
    assert game.state.vampires == {"Oak Park": 2}


@pytest.mark.parametrize(("mode", "humans"), [("ends", 135), ("runs", 130)])
def test_option_harvest(mode, humans):
    game = harvest(harvest=mode)
    game.state.tribute = 12
    game.phase()
    game.phase()
    assert (game.humans, game.state.tribute) == (humans, 13)


@pytest.mark.parametrize(
    ("name", "place", "removed", "anointed", "combat"),
    [
        ("Buffy", HELLMOUTH, (), False, 8),
        ("Giles", HELLMOUTH, (), False, 7),
        ("Buffy", HELLMOUTH, (), True, 9),
        ("Buffy", HELLMOUTH, ("Prophecy",), False, 7),
        ("Buffy", "The Beach", (STUCK,), True, 5),
        ("Giles", "The Beach", (STUCK,), False, 6),
    ],
)
def test_the_masters_combat(name, place, removed, anointed, combat):
    game = Town()
    game.researched(MASTER, "Hypnosis", *removed)
    game[MASTER].place = place
    if anointed:
        game.add(ANOINTED, place)
    game.turn(name, place, health=9)
    game.do(name, "fight master")
    assert f"− foe's Combat {combat}" in game.log()


@pytest.mark.parametrize(("removed", "dice"), [((), 4 - 1), (("Celerity",), 4 + 3 - 1)])
def test_celerity_cancels_a_crossbows_dice_but_not_its_doubling(removed, dice):
    game = Town()
    game.researched(MASTER, "Hypnosis", "Prophecy", *removed, Combat=6)
    game.turn("Buffy", HELLMOUTH, "Crossbow").trained.append("crossbow")
    game.do("Buffy", "fight master with crossbow", dice=[6] + [1] * (dice - 1))
    assert game[MASTER].wounds == 2


def test_hypnosis_holds_a_scooby_who_still_takes_damage_until_a_retry_succeeds():
    game = Town()
    buffy = game.turn("Buffy", health=9)
    game.do("Buffy", "move hellmouth", dice=[1] * 5)
    assert (buffy.held, buffy.health, game.waiting()) == ("hypnotized", 6, ["Giles"])
    game.draw("Bills", [1, 4])
    assert (buffy.held, buffy.immune) == ("", True)


def test_hypnosis_never_gets_a_minimum_die_and_ends_without_immunity_when_he_leaves():
    game = Town(zero_dice="one")
    giles = game.place("Giles", "The Beach", health=4)
    game.do("Giles", "move hellmouth", dice=[])
    assert giles.held == "hypnotized"
    game.researched(MASTER, STUCK)
    game.activate("Sunnydale High")
    assert (giles.held, giles.immune) == ("", False)


def test_the_master_stays_while_stuck_then_sires_two_and_calls_a_spawn():
    game = Town()
    anointed = game.add(ANOINTED, "Gym")
    game.activate("Sunnydale High")
    assert (anointed.place, game.humans) == (HELLMOUTH, 136)
    game.state.tribute = 13
    game.activate("Sunnydale High")
    assert (game[MASTER].place, anointed.place, game.blue("The Bronze")) == ("The Bronze", "The Bronze", 6)
    assert (game.state.vampires, game.places_of(SPAWN)) == ({"Masonic Cemetery": 2}, [HELLMOUTH])


def test_lure_drags_buffy_in_once_at_twelve():
    game = Town()
    game.researched(MASTER, "Hypnosis")
    game.add(ANOINTED, "Gym")
    game.cubes({"Oak Park": 3})
    for tribute, place in ((11, "Buffy's House"), (12, HELLMOUTH), (12, "Buffy's House")):
        buffy, game.state.tribute = game.place("Buffy", "Buffy's House"), tribute
        game.phase()
        assert (buffy.place, buffy.moved) == (place, False)


def test_a_spawn_climbs_out_eats_a_site_and_leaves_a_deserted_hood():
    game = Town()
    spawn = game.add(SPAWN, HELLMOUTH)
    game.activate("Sunnydale High")
    assert spawn.place == "Sunnydale High"
    game.activate("Sunnydale High")
    assert (spawn.place, game.blue("Courtyard")) == ("Courtyard", 0)
    game.empty("Old Sunnydale")
    spawn.place = "City Hall"
    game.activate("Old Sunnydale")
    assert spawn.place == "Maple Court"


def test_a_spawn_stays_to_fight_and_vanishes_with_the_master():
    game = Town()
    spawn = game.add(SPAWN, "Buffy's House")
    game.activate("Oak Park")
    assert (spawn.place, game.humans) == ("Buffy's House", 136)
    game.researched(MASTER, "Hypnosis", Combat=6)
    game.turn("Buffy", HELLMOUTH, "Stake")
    game.do("Buffy", "fight master", dice=[6] * 4)
    assert game.state.monsters == []


def test_a_harvest_that_leaps_past_twelve_lures_nobody():
    game = harvest()
    game.add(ANOINTED, "Gym")
    game.state.tribute = 10
    game.phase()
    assert (game.state.tribute, game["Buffy"].place) == (13, "Buffy's House")


def test_the_anointed_ones_lure_and_prophecy_can_be_researched_away():
    game = Town()
    game.add(ANOINTED, HELLMOUTH)
    game.researched(MASTER, "Hypnosis")
    game.researched(ANOINTED, "Lure", "Prophecy")
    game.state.tribute = 12
    game.phase()
    assert game["Buffy"].place == "Buffy's House"
    game.turn("Giles", HELLMOUTH, health=9)
    game.do("Giles", "fight master")
    assert "− foe's Combat 7" in game.log()
