import pytest

from rules.engine import Refusal
from tests.rules.games.scoobies.positions import Town


@pytest.mark.parametrize(("weapon", "dice", "wounds"), [("Stake", 3, 4), ("Crossbow", 2, 4), ("Pipe", 2, 0)])
def test_wood_doubles_damage_and_ignores_a_vampires_armor(weapon, dice, wounds):
    game = Town()
    three = game.add("The Three", "The Beach")
    game.turn("Buffy", "The Beach", weapon)
    game.do("Buffy", f"fight three with {weapon}", dice=[6, 6, 1][:dice])
    assert three.wounds == wounds


def test_what_a_stake_spills_onto_others_is_halved():
    game = Town()
    game.cubes({"Oak Park": 1})
    for _ in range(3):
        game.add("Moloch Cultist", "Oak Park")
    game.turn("Buffy", "Oak Park", "Stake")
    game.do("Buffy", "fight vampire", dice=[6, 6, 6, 1, 1])
    assert (game.red("Oak Park"), len(game.places_of("Moloch Cultist"))) == (0, 1)


def test_damage_never_spills_onto_a_better_fighter():
    game = Town()
    game.cubes({"The Factory": 1})
    boss = game.add("Boss Vampire", "The Factory")
    game.turn("Buffy", "The Factory", "Stake")
    game.do("Buffy", "fight nested", dice=[6] * 5)
    assert boss.wounds == 0


@pytest.mark.parametrize(("spill", "cubes", "wounds"), [("", 0, 0), ("spill:Borba", 1, 1)])
def test_spill_goes_for_the_most_kills_unless_named(spill, cubes, wounds):
    game = Town()
    game.cubes({"Oak Park": 1})
    game.add("Claw Vampire", "Oak Park")
    borba = game.add("Andrew Borba", "Oak Park")
    game.turn("Buffy", "Oak Park", "Stake", health=9)
    game.do("Buffy", f"fight claw {spill}", dice=[6, 6, 1, 1])
    assert (game["Claw Vampire"], game.red("Oak Park"), borba.wounds) == (None, cubes, wounds)


@pytest.mark.parametrize(("mode", "health"), [("sum", 9 - 5), ("highest", 9 - 3)])
def test_option_damage(mode, health):
    game = Town(damage=mode)
    game.cubes({"Oak Park": 2})
    game.add("Luke", "Oak Park")
    buffy = game.turn("Buffy", "Oak Park", health=9)
    game.do("Buffy", "done", dice=[])
    assert buffy.health == health


def test_the_default_weapon_has_the_best_expected_damage_and_is_never_used_up():
    game = Town()
    game.add("Luke", "The Beach")
    game.turn("Buffy", "The Beach", "Sword", "Stake", "Torch")
    options = game.options("Buffy", "fight", "weapon", target="Luke")
    assert [name for name, option in options.items() if option.default] == ["Stake"]
    assert game.options("Buffy", "fight", "target")["Luke"].detail == "2 dice, 25% to kill"


def test_a_fighter_may_move_on_after_a_clean_kill_only():
    game = Town()
    game.cubes({"Oak Park": 1})
    game.turn("Buffy", "Oak Park")
    game.do("Buffy", "fight vampire", dice=[1, 1, 1])
    assert game.waiting() == ["Giles"]
    game.turn("Buffy")
    game.do("Buffy", "fight vampire; move library", dice=[6, 1, 1])
    assert game["Buffy"].place == "Library"


def test_willow_is_weaker_against_each_kind_the_first_time():
    game = Town("Willow", "Giles")
    game.cubes({"Nylund Cemetery": 1})
    for dice in ([], [6]):
        game.turn("Willow", "Nylund Cemetery")
        game.do("Willow", "fight vampire", dice=dice)
    assert game.state.vampires == {}


def test_each_fight_costs_angel_a_token_and_failures_spare_his_buffy_bonds():
    game = Town("Angel", "Buffy")
    game.cubes({"Nylund Cemetery": 9})
    for _ in range(4):
        game.turn("Angel", "Nylund Cemetery")
        game.do("Angel", "fight vampire", dice=[6, 1, 1])
    assert (game["Angel"].tokens, game.bonds("Angel", "failure")) == (0, ["Fun", "Work"])


def test_an_absent_target_is_refused_by_name():
    game = Town()
    game.cubes({"Oak Park": 1})
    game.turn("Buffy", "Oak Park")
    with pytest.raises(Refusal, match=r"Luke is not a legal target.*Wandering Vampire"):
        game.do("Buffy", "fight target:Luke")


@pytest.mark.parametrize(
    ("line", "dice", "damage"), [("betray giles", [1], 1), ("fight catherine", [1, 1], 1 + 1)]
)
def test_attacking_anyone_but_the_captors_gives_no_second_evade(line, dice, damage):
    game = Town("Angel", "Giles")
    game.cubes({"Nylund Cemetery": 1})
    game.researched("Catherine Madison", "Body Swap")
    game.add("Catherine Madison", "Nylund Cemetery")
    game.place("Giles", "Nylund Cemetery")
    angel = game.turn("Angel", "Nylund Cemetery", health=6)
    game.do("Angel", "move library", dice=[1])
    game.do("Angel", line, dice=dice)
    assert angel.health == 6 - damage


@pytest.mark.parametrize(
    ("removed", "dice", "wounds"),
    [
        ((), [6, 1, 6, 6, 6, 6], 0),
        ((), [6, 6, 6, 6, 6, 6], 2 - 1),
        (("Celerity",), [6, 1, 6, 6, 6, 6], 5 - 1 - 1),
    ],
)
def test_celerity_keeps_a_shotguns_four_dice_from_spilling_onto_the_master(removed, dice, wounds):
    game = Town("Angel", "Giles")
    game.researched("The Master", "Hypnosis", *removed, Combat=6)
    game.cubes({"The Hellmouth": 1})
    # Combat 3 + Shotgun 4 − the guard's 1. The guard has Health 1, and the Master Armor 1.
    game.turn("Angel", "The Hellmouth", "Shotgun", health=9).trained.append("gun")
    game.do("Angel", "fight vampire", dice=dice)
    assert (game.red("The Hellmouth"), game["The Master"].wounds) == (0, wounds)
