"""The monsters that cards bring, other than vampires and nightmares."""

import pytest

from rules.engine import Refusal
from tests.rules.games.scoobies.positions import Town

CATHERINE, MANTIS, PACK, WEIRICK = "Catherine Madison", "She-Mantis", "The Pack", "Doctor Weirick"
MOLOCH, CULTIST, CALAX = "Moloch the Corruptor", "Moloch Cultist", "Calax Research and Development"
ZOO = "Sunnydale Zoo"


@pytest.mark.parametrize(("die", "humans"), [(2, 135), (3, 136), (6, 136)])
def test_the_curse_kills_at_school_on_a_two(die, humans):
    game = Town()
    game.add(CATHERINE)
    game.phase([die])
    assert game.humans == humans


def test_with_nobody_at_school_the_curse_kills_vampires_and_then_is_not_rolled():
    game = Town()
    game.add(CATHERINE)
    game.empty("Sunnydale High")
    game.cubes({"Gym": 1})
    game.phase([1])
    game.phase([])
    assert (game.state.vampires, game["Buffy"].cursed, game["Giles"].cursed) == ({}, False, False)


def test_body_swap_then_trophy_swap_ends_the_curse():
    game = Town()
    catherine = game.add(CATHERINE)
    game.phase([1, 2])
    game.turn("Giles", "Library", "Laptop")
    assert "Body Swap" not in game.options("Giles", "research", "spend", target=CATHERINE)
    game.turn("Giles", "Chemistry Lab")
    assert "Trophy Swap" not in game.options("Giles", "research", "spend", target=CATHERINE)
    game.turn("Giles", "Madison House")
    game.do("Giles", "research catherine", dice=[5, 3])
    assert (catherine.place, len(game.bonds("Giles", "broken")), game["Giles"].gear[0].used) == ("Gym", 1, 0)
    game.turn("Giles", "Chemistry Lab")
    game.do("Giles", "research catherine", dice=[5])
    assert (game[CATHERINE], game.bonds("Giles", "broken"), len(game.bonds("Giles", "depleted"))) == (
        None,
        [],
        1,
    )


def test_dark_magic_hits_the_weakest_fighter_at_school_or_she_comes_in_person():
    game = Town()
    catherine = game.add(CATHERINE, "Gym")
    game.researched(CATHERINE, "Body Swap")
    buffy, giles = game.place("Buffy", "Classroom", health=6), game.place("Giles", "Library", health=6)
    game.activate("Sunnydale High", [1, 6])
    assert (catherine.place, buffy.health, giles.health) == ("Computer Lab", 6, 4)
    game.researched(CATHERINE, "Body Swap", "Dark Magic")
    game.phase([6])
    assert (catherine.place, catherine.provoked, giles.health) == ("Library", True, 4)


def test_the_mantis_takes_captives_who_count_as_human_until_she_eats_them():
    game = Town()
    mantis = game.add(MANTIS, "Gym")
    game.activate("Sunnydale High", [6, 2, 5])
    assert (mantis.place, game.blue("Courtyard", "Vacant House"), game.humans) == ("Classroom", [4, 1], 136)
    game.phase([1])
    assert (mantis.place, game.blue("Vacant House"), game.humans) == ("Vacant House", 1, 135)


@pytest.mark.parametrize("kind", [MANTIS, "Marc"])
def test_human_guise_bars_attack_and_a_passive_monster_does_no_harm(kind):
    game = Town()
    game.add(kind, "Gym")
    game.turn("Buffy", "Gym")
    with pytest.raises(Refusal, match="Human Guise"):
        game.do("Buffy", f"fight {kind}")
    game.do("Buffy", "done", dice=[])
    assert game.bonds("Buffy", "depleted") == []


def test_cougar_traps_xander_who_cannot_escape_until_she_is_researched():
    game = Town("Xander", "Giles")
    mantis = game.add(MANTIS, "Gym")
    game.do("Giles", "move gym", dice=[])
    xander = game.turn("Xander")
    game.do("Xander", "move gym", dice=[])
    assert (xander.place, game.open_actions("Xander")) == ("Vacant House", ["escape", "done"])
    game.do("Xander", "escape", dice=[])
    assert (xander.held, mantis.provoked, game.bonds("Xander", "depleted")) == ("trapped", True, [])
    game.researched(MANTIS, Perception=1)
    game.turn("Xander")
    game.do("Xander", "escape", dice=[4])
    assert (xander.held, xander.place) == ("", "Vacant House")


def test_cougar_is_rolled_once_a_meeting():
    game = Town("Xander", "Giles")
    game.add(MANTIS, "Gym")
    game.researched(MANTIS, Obscurity=1)
    game.turn("Xander")
    game.do("Xander", "move gym; done", dice=[4])
    assert game["Xander"].place == "Gym"


@pytest.mark.parametrize(("removed", "returns"), [((), True), (("Durable",), False)])
def test_her_death_frees_the_captives_and_durable_returns_her_card(removed, returns):
    game = Town()
    game.draw("Substitute Teacher", [2, 3])
    game.researched(MANTIS, "Human Guise", *removed, Armor=3)
    game[MANTIS].wounds = 5
    game.preset("Buffy", "refuge", "Library")
    game.turn("Buffy", "Gym")
    game.do("Buffy", "fight mantis", dice=[6, 1])
    assert (game.blue("Library"), game.state.captives, game.state.research) == (2, 0, {})
    assert ("Substitute Teacher" in game.state.decks["evil"].cards) == returns


def test_the_pack_prowls_until_its_first_kill_then_rampages():
    game = Town()
    pack = game.add(PACK, "Gym")
    game.empty("Library")
    game.activate("Sunnydale High", [2, 1, 1])
    assert (pack.place, game.humans) == ("Computer Lab", 135)
    game.phase([2, 5])
    assert (pack.place, game.blue("Computer Lab")) == ("Shadow Hills", 2)
    game.activate("Shadow Hills", [1, 1])
    assert (pack.place, game.blue("Breaker's Woods", ZOO, "The Fish Tank")) == ("Sun Cinema", [0, 0, 1])


def field_trip():
    game = Town()
    game.draw("Field Trip", [3, 2, 6])
    return game


def test_the_enemy_within_costs_a_bond_away_from_the_pack_and_all_for_targeting_it():
    game = field_trip()
    game.place("Buffy", "Library")
    game.turn("Giles", "Library")
    game.do("Giles", "work", dice=[1])
    assert game.bonds("Giles", "depleted") == ["Buffy"]
    game.turn("Giles")
    assert "refresh" not in game.open_actions("Giles")
    game.do("Giles", "research pack", dice=[1])
    assert game.bonds("Giles", "filled") == ["Fun", "Work"]
    game.turn("Giles", "Gym")
    game.do("Giles", "evade; refresh", dice=[6, 6])
    assert game["Giles"].health == 3


def test_removing_the_enemy_within_frees_its_victim():
    game = field_trip()
    game.turn("Giles")
    game.do("Giles", "research pack spend:enemy within", dice=[6])
    assert (game["Giles"].possessed_by, game.bonds("Giles", "depleted")) == ("", [])


def test_the_pack_follows_whoever_fought_it_until_they_evade_it():
    game = field_trip()
    game.researched("The Master", "Hypnosis")
    game.turn("Buffy", "Gym", health=9)
    game.do("Buffy", "fight pack", dice=[1])
    game.add("The Anointed One", "Library")
    game.state.tribute = 12
    game.phase([6])
    assert game[PACK].place == "The Hellmouth"
    game["Buffy"].raised["Evade"] = 2
    game.do("Buffy", "move bronze", dice=[6])
    assert (game["Buffy"].place, game[PACK].place) == ("The Bronze", "The Hellmouth")


def cure_the_pack():
    game = field_trip()
    game.researched(PACK, Obscurity=2)
    game.turn("Buffy", ZOO)
    game.do("Buffy", "research pack", dice=[6])
    return game


def test_feral_defeats_the_pack_and_weirick_hunts_the_lowest_support():
    game = cure_the_pack()
    assert (game[PACK], game["Giles"].place, game["Giles"].possessed_by) == (None, ZOO, "")
    game.place("Giles", "Library")
    game.activate("Shadow Hills")
    assert game[WEIRICK].place == "Library"


@pytest.mark.parametrize(("place", "gained"), [(ZOO, ["Hyena Spirit"]), ("Library", [])])
def test_only_a_kill_at_the_zoo_completes_the_ritual(place, gained):
    game = cure_the_pack()
    game[WEIRICK].place = place
    game.turn("Giles", place, health=2)
    game.do("Giles", "done", dice=[1])
    assert (game["Giles"].alive, game[WEIRICK].gained) == (False, gained)


def test_hyena_spirit_raises_every_stat_and_sets_weirick_roaming():
    game = Town()
    weirick = game.add(WEIRICK, ZOO)
    game.activate("Shadow Hills")
    assert weirick.place == ZOO
    weirick.gained.append("Hyena Spirit")
    game.activate("Shadow Hills", [4])
    assert (weirick.place, game.blue("The Factory")) == ("West Sunnydale", 0)
    weirick.wounds = 3
    buffy = game.turn("Buffy", "West Sunnydale", health=9)
    game.do("Buffy", "fight weirick", dice=[6])
    assert (game[WEIRICK], weirick.wounds, buffy.health) == (weirick, 3, 6)


def test_three_cultists_give_moloch_a_body_and_then_both_his_effects_run():
    game = Town()
    moloch = game.add(MOLOCH)
    for die, place in ((1, ""), (2, ""), (1, ""), (1, CALAX)):
        game.phase([die])
        assert moloch.place == place
    game.activate("Old Sunnydale", [1])
    assert (moloch.place, game.humans) == ("The Bronze", 131)
    assert game.places_of(CULTIST) == [*["The Bronze"] * 3, CALAX, CALAX]


@pytest.mark.parametrize(("die", "bound"), [(4, True), (3, False)])
def test_binding_has_one_try_and_cultists_outlast_him(die, bound):
    game = Town()
    game.add(MOLOCH)
    game.add(CULTIST, CALAX)
    game.turn("Giles")
    game.do("Giles", "bind", dice=[die, 1])
    game.turn("Giles")
    assert (game[MOLOCH] is None, game.places_of(CULTIST)) == (bound, [CALAX])
    assert "bind" not in game.open_actions("Giles")


def test_converting_a_cultist_returns_a_person_and_spends_the_research():
    game = Town()
    game.add(CULTIST, CALAX)
    game.researched(CULTIST, Obscurity=1)
    game.turn("Buffy", CALAX)
    game.do("Buffy", "convert to:Library", dice=[1, 4])
    assert (game[CULTIST], game.blue("Library"), game.state.research) == (None, 2, {})


def test_sloppy_demon_recognition_turns_sid_against_marc():
    game = Town()
    game.draw("Talent Show", [1, 2])
    game.turn("Giles")
    game.do("Giles", "research sid spend sloppy", dice=[6, 1])
    assert game["Sid"] is None
    game.turn("Buffy", "Gym")
    game.do("Buffy", "fight marc", dice=[6, 6, 6])
    assert game["Marc"].wounds == 2


@pytest.mark.parametrize("kind", ["Marc", "Marcie Ross"])
def test_stalkers_kill_only_where_they_arrive(kind):
    game = Town()
    stalker = game.add(kind, "Gym")
    for _ in range(2):
        game.activate("Sunnydale High", [2])
    assert (stalker.place, game.humans) == ("Library", 135)


def test_attacking_marcie_makes_her_hostile_to_everyone():
    game = Town()
    game.add("Marcie Ross", "Gym")
    game.turn("Buffy", "Gym")
    game.do("Buffy", "fight marcie", dice=[])
    giles = game.turn("Giles", "Gym", health=6)
    game.do("Giles", "done", dice=[])
    assert giles.health == 4


def test_weirick_stops_roaming_once_hyena_spirit_is_removed():
    game = Town()
    game.add(WEIRICK, ZOO).gained.append("Hyena Spirit")
    game.researched(WEIRICK, "Hyena Spirit")
    game.activate("Shadow Hills")
    assert (game[WEIRICK].place, game.humans) == (ZOO, 136)


def test_without_masai_ritual_a_kill_at_the_zoo_gains_nothing():
    game = cure_the_pack()
    game.researched(WEIRICK, "Masai Ritual")
    game.turn("Giles", ZOO, health=2)
    game.do("Giles", "done", dice=[1])
    assert (game["Giles"].alive, game[WEIRICK].gained) == (False, [])


def test_weirick_stays_passive_if_the_pack_dies_fighting():
    game = field_trip()
    game[PACK].wounds = 7
    game.researched(PACK, Armor=1)
    game.turn("Buffy", "Gym")
    game.do("Buffy", "fight pack", dice=[6])
    game.activate("Shadow Hills")
    assert (game[PACK], game[WEIRICK].place, game[WEIRICK].provoked) == (None, ZOO, False)


def test_a_chasing_pack_feeds_and_stays_with_its_quarry():
    game = Town()
    pack = game.add(PACK, "Buffy's House")
    pack.stage, pack.quarry = "rampage", ["Buffy"]
    game.activate("Oak Park")
    assert (pack.place, game.humans) == ("Buffy's House", 136 - 5)


def test_removing_cougar_frees_xander():
    game = Town("Xander", "Giles")
    game.add(MANTIS, "Gym")
    game.do("Xander", "move gym", dice=[])
    game.turn("Giles")
    game.do("Giles", "research mantis spend:Cougar", dice=[6, 1])
    assert (game["Xander"].place, game["Xander"].held) == ("Vacant House", "")
