from rules.games.scoobies.rules.town import board
from tests.rules.games.scoobies.positions import HELLMOUTH, MASTER, Town


def test_1_bonds_are_the_health_of_whoever_receives_them():
    game = Town("Buffy", "Xander", "Willow")
    game.do("Buffy", "shift from Xander to Willow")
    assert [scooby.health for scooby in game.state.scoobies] == [8, 6, 9]


def test_2_armor_stops_part_of_a_blow():
    game = Town()
    buffy, boss = game.turn("Buffy", "The Factory", health=6), game.add("Boss Vampire", "The Factory")
    game.do("Buffy", "fight boss", dice=[5, 6])
    assert (3 - boss.wounds, buffy.health) == (2, 4)


def test_3_stake_damage_spills_onto_other_vampires():
    game = Town()
    buffy = game.turn("Buffy", "Maple Court", "Stake", health=6)
    game.cubes({"Maple Court": 5})
    game.do("Buffy", "fight Wandering Vampire", dice=[6, 4, 1, 2, 3], end=True)
    assert (game.red("Maple Court"), buffy.health) == (1, 5)


def test_4_a_researched_master_can_be_staked():
    game = Town()
    game.researched(MASTER, "Prophecy", "Hypnosis", Combat=6)
    game.turn("Buffy", HELLMOUTH, "Stake")
    game.do("Buffy", "fight master", dice=[4, 5, 1, 1, 2])
    assert game.game.ending.outcome == "scoobies win"


def test_5_research_on_obscurity_helps_the_next_roll():
    game = Town("Willow", "Giles")
    for name, dice in (("Willow", [5]), ("Giles", [4, 6])):
        game.turn(name)
        game.do(name, "research master", dice=dice)
    assert game.state.research[MASTER].cuts == {"Obscurity": 3}
    game.turn("Willow")
    game.do("Willow", "research master", dice=[1, 1, 1, 1])


def test_6_and_7_wanderers_feed_and_then_nest():
    game = Town()
    game.cubes({"West Sunnydale": 4, "Kingman's Bluff Cemetery": 2})
    game.evil("activate West Sunnydale")
    assert game.blue("The Factory", "The Beach", "The Train Station") == [0, 0, 2]
    assert (game.humans, game.state.vampires) == (136 - 17 + 13, {"West Sunnydale": 6})
    game.evil("activate West Sunnydale")
    assert game.state.vampires == {"The Factory": 4, "The Beach": 1}
    assert (game.places_of("Boss Vampire"), game.humans) == (["The Factory"], 132)


def test_8_finals_cost_one_failure_token_each():
    game = Town("Willow", "Buffy", "Giles")
    game["Willow"].tokens, game["Buffy"].tokens, game["Giles"].tokens = 2, 0, 0
    game.draw("Finals")
    assert game["Willow"].tokens == 0
    assert [len(game.bonds(name, "failure")) for name in ("Willow", "Buffy", "Giles")] == [1, 1, 0]


def test_9_the_harvest_frees_the_master():
    game = Town()
    luke = game.add("Luke", "The Bronze")
    luke.stage, luke.crew, game.state.tribute = "harvest", 5, 4
    seen = []
    for _ in range(3):
        game.phase()
        seen.append((*game.blue("The Bronze", "Sun Cinema"), game.state.tribute))
    assert seen == [(2, 7, 10), (0, 7, 12), (0, 6, 13)]
    assert (game.state.vampires, luke.crew) == ({"Maple Court": 5}, 0)
    assert "The Master is free" in game.log()


def test_10_training_together_pools_successes():
    game = Town("Buffy", "Xander")
    buffy, xander = game.turn("Buffy", "Library"), game.place("Xander", "Library")
    game.preset("Xander", "train-with", "Buffy")
    game.do("Buffy", "train", dice=[4, 5, 6, 1, 6, 2, 2, 1])
    assert (len(buffy.abilities), len(xander.abilities)) == (1, 1)
    assert (buffy.acted, xander.acted, xander.finished) == (True, True, False)


def test_11_caught_on_the_way():
    game = Town()
    giles = game.turn("Giles", "Sun Cinema", health=6)
    game.cubes({"Maple Court": 2})
    game.do("Giles", "move library", dice=[1, 3])
    game.do("Giles", "done", dice=[])
    assert (giles.place, giles.health) == ("Maple Court", 4)


def test_12_a_tie_plays_on_and_one_more_vampire_wins():
    game = Town()
    game.empty("Oak Park", "Old Sunnydale", "West Sunnydale", "Shadow Hills", "Sunnydale High")
    game.state.people["Library"] = 6
    game.cubes({"The Sewers": 37})
    for kind in ("Luke", "Darla"):
        game.add(kind, "The Sewers")
    game.phase([4])
    assert (game.humans, board.vampire_count(game.game), game.game.ending) == (40, 40, None)
    game.draw("Rise From the Grave", [2, 4])
    assert (game.red("Masonic Cemetery"), game.game.ending.outcome) == (1, "town overrun")
