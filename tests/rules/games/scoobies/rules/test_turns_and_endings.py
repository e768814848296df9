import pytest

from rules.engine import Refusal
from rules.games.scoobies.state import Bond, Item
from tests.rules.games.scoobies.positions import HELLMOUTH, MASTER, Town

EVERYONE = ("Buffy", "Xander", "Willow", "Giles", "Angel")


def test_anyone_may_start_but_nobody_goes_twice_running():
    game = Town("Buffy", "Xander", "Giles")
    assert game.waiting() == ["Buffy", "Xander", "Giles"]
    game.do("Giles", "stall")
    assert game.waiting() == ["Giles"]
    game.do("Giles", "done")
    for name in ("Xander", "Buffy"):
        game.do(name, "stall", end=True)
    assert (game.game.round, game.waiting()) == (2, ["Xander", "Giles"])
    assert "Health Buffy 8 → 7" in game.log()


def test_evil_moves_first_and_once():
    game = Town()
    with pytest.raises(Refusal, match="draw, activate or stall"):
        game.do("Giles", "research master")
    game.do("Giles", "stall")
    with pytest.raises(Refusal, match="Evil has had its move"):
        game.do("Giles", "draw")


def test_a_whole_turn_in_one_line_can_be_sent_again():
    game = Town()
    game.stack("evil", "Bills", "Pop Quiz")
    for dice in ([5], [5, 1]):
        game.do("Giles", "draw; move library; research master", dice=dice, end=True)
        assert (game["Giles"].place, game.waiting()) == ("Library", ["Buffy"])
        game.do("Buffy", "stall", end=True)
    assert game.state.research[MASTER].cuts == {"Obscurity": 2}


def test_done_before_evil_draws_and_says_so():
    game = Town()
    game.stack("evil", "Bills")
    game.do("Buffy", "done")
    assert (game["Giles"].tokens, game.waiting()) == (0, ["Giles"])
    assert "so a card is drawn" in game.log()


def test_a_spent_turn_ends_by_itself_but_not_before_its_free_orders():
    game = Town()
    game.turn("Buffy", "The Beach", "Pipe")
    game.do("Buffy", "move giles apartment; train; give pipe to giles", dice=[1] * 4)
    assert (game.gear("Giles"), game.waiting()) == (["Pipe"], ["Giles"])


def test_a_monster_that_arrives_stops_the_orders():
    game = Town()
    game.add("The Three", "Shadow Hills")
    game.do("Buffy", "activate shadow hills; equip", end=True)
    assert (game["Buffy"].acted, game.waiting()) == (False, ["Buffy"])


def test_option_limited_stalling():
    game = Town(stalling="limited")
    game.evil("stall")
    with pytest.raises(Refusal, match="twice running"):
        game.evil("stall")
    game.draw("Bills")
    game.evil("stall")


def test_the_dead_drop_their_gear_and_a_replacement_gets_the_refunded_bonds():
    game = Town("Buffy", "Xander")
    game.place("Buffy", "The Beach", "Stake").bonds[:] = [
        Bond("Fun"), Bond("Xander", "depleted"), Bond("Xander", "depleted"), Bond("Xander", "broken"),
    ]  # fmt: skip
    game.do("Buffy", "stall")
    assert (game.state.lying, game.waiting()) == ({"The Beach": [Item("Stake")]}, ["Buffy", "Xander"])
    assert list(game.options("Buffy", "choose", "option")) == ["Willow", "Giles", "Angel"]
    game.do("Xander", "stall", end=True)
    assert game.game.round == 1
    game.do("Buffy", "choose willow")
    assert (game.game.round, game.waiting()) == (2, ["Willow"])
    assert game.bonds("Willow", "filled") == ["Fun", "School", "Xander", "Xander", "Xander"]
    assert game.bonds("Xander", "filled") == ["Fun", "School", *["Buffy"] * 3, *["Willow"] * 3]


def test_the_last_unused_scooby_enters_unasked():
    game = Town(*EVERYONE[:4])
    game.place("Buffy", "The Beach", health=1)
    game.do("Buffy", "stall")
    assert (list(game.state.entering.values()), game.game.position.questions) == (["Angel"], [])


def test_a_lone_scooby_goes_on_and_the_game_is_lost_with_them():
    game = Town(*EVERYONE)
    for name in EVERYONE[:4]:
        game.place(name, "The Beach", health=1)
        game.do(name, "stall")
    game.place("Angel", "The Beach", health=2)
    game.do("Angel", "stall", end=True)
    game.do("Angel", "stall")
    assert (game.game.ending.outcome, game.winners) == ("scoobies dead", ["Buffy"])


def win(game, slayer="Angel"):
    game.researched(MASTER, "Hypnosis", "Prophecy", Combat=6, Armor=1)
    game[MASTER].wounds = 3
    game.turn(slayer, HELLMOUTH)
    game.do(slayer, "fight master with bare hands" if game[slayer].gear else "fight master", dice=[6, 6])
    return game.winners


def kill(game, name):
    game[name].alive = False
    for bond in game[name].bonds:
        bond.state = "depleted"


def test_everyone_can_win_together_before_angel_pays():
    game = Town(*EVERYONE)
    assert win(game) == list(EVERYONE)
    assert game["Angel"].tokens == 1


@pytest.mark.parametrize(
    ("spoil", "losers"),
    [
        (lambda game: setattr(game["Buffy"].bonds[0], "failure", True), {"Buffy"}),
        (lambda game: setattr(game["Willow"].bonds[1], "state", "depleted"), {"Willow"}),
        (lambda game: game["Willow"].bonds.__delitem__(slice(2, None)), {"Willow"}),
        (lambda game: kill(game, "Willow"), {"Willow", "Xander"}),
        (lambda game: kill(game, "Buffy"), {"Giles", "Angel"}),
        (lambda game: setattr(game["Giles"], "possessed_by", "The Pack"), {"Giles"}),
    ],
)
def test_good_objectives(spoil, losers):
    game = Town(*EVERYONE, evil_objectives="off")
    spoil(game)
    assert set(EVERYONE) - set(win(game)) == losers


def test_someone_never_played_survives_and_needs_no_bond():
    assert win(Town("Willow", "Angel")) == ["Willow", "Angel"]


def lose(game):
    game.cubes({"The Sewers": 200})
    game.phase()
    return game.winners


@pytest.mark.parametrize(("mode", "winners"), [("on", ["Xander"]), ("off", [])])
def test_xander_wins_by_surviving_unless_evil_objectives_are_off(mode, winners):
    assert lose(Town(*EVERYONE, evil_objectives=mode)) == winners


@pytest.mark.parametrize(("elsewhere", "wins"), [("Book", True), ("Pipe", False)])
def test_giles_wins_by_holding_every_weapon_once_buffy_is_dead(elsewhere, wins):
    game = Town(*EVERYONE)
    kill(game, "Buffy")
    game.place("Giles", "Library", "Sword")
    game.state.lying["The Beach"] = [Item(elsewhere)]
    assert ("Giles" in lose(game)) == wins


def test_willow_wins_by_unsealing_the_hellmouth_which_spawns_once_a_feeding():
    game = Town("Willow", "Giles")
    game.researched(MASTER, "Hypnosis")
    game.turn("Willow", HELLMOUTH)
    game.do("Willow", "unseal", dice=[1, 1, 1, 4])
    game.draw("Feeding Frenzy")
    game.draw("Bills")
    assert game.places_of("Hellmouth Spawn") == [HELLMOUTH]
    assert lose(game) == ["Willow"]


def test_angel_wins_by_killing_a_friend_and_outliving_the_rest():
    game = Town(*EVERYONE)
    for name in EVERYONE[:3]:
        kill(game, name)
    game.place("Giles", "Angel's Apartment", health=1)
    game.turn("Angel")
    game.do("Angel", "betray giles", dice=[4])
    assert lose(game) == ["Buffy", "Angel"]
