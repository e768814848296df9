"""Gear, training, work and bonds."""

import pytest

from rules.engine import Refusal
from rules.games.scoobies.state import Bond
from tests.rules.games.scoobies.positions import HUB, Town


@pytest.mark.parametrize(
    ("place", "deck"),
    [
        ("Library", "armory"),
        ("Giles' Apartment", "armory"),
        ("Buffy's House", "armory"),
        ("The Sewers", "equipment"),
    ],
)
def test_equip_draws_a_card_for_each_success(place, deck):
    game = Town()
    top = game.state.decks[deck].cards[:-3:-1]
    game.turn("Buffy", place)
    game.do("Buffy", "equip", dice=[4, 3, 6])
    assert game.gear("Buffy") == top


@pytest.mark.parametrize("place", ["Oak Park", "Sunnydale High", HUB])
def test_nothing_is_found_in_the_streets(place):
    game = Town()
    game.turn("Buffy", place)
    assert "equip" not in game.open_actions("Buffy")


def test_a_deserted_hood_allows_only_moving_fighting_and_trades():
    game = Town()
    game.place("Buffy", "Library")
    game.turn("Giles", "Library", "Pipe").bonds[1].state = "depleted"
    before = set(game.open_actions("Giles"))
    game.empty("Sunnydale High")
    assert before - set(game.open_actions("Giles")) == {
        "research",
        "equip",
        "train",
        "refresh",
        "work",
        "bond entangle",
    }


def test_gear_is_given_stashed_and_taken_for_free():
    game = Town()
    game.place("Buffy", "Giles' Apartment", "Stake", "Pipe")
    game.do("Buffy", "give stake to giles; stash pipe")
    game.do("Giles", "take pipe")
    assert (game.gear("Giles"), game.state.lying, game["Buffy"].acted) == (["Stake", "Pipe"], {}, False)
    game.place("Giles", "Library")
    assert "gear stash" not in game.open_actions("Giles")


@pytest.mark.parametrize(("idle_rounds", "cards"), [(0, 1), (1, 0)])
def test_an_odd_training_success_lasts_until_a_round_passes_without_training(idle_rounds, cards):
    game = Town()
    giles = game.turn("Giles")
    game.do("Giles", "train", dice=[6, 1], end=True)
    game.do("Buffy", "stall", end=True)
    for name in ("Giles", "Buffy") * idle_rounds:
        game.do(name, "stall", end=True)
    game.do("Giles", "stall; train", dice=[6, 1])
    assert len(giles.abilities) == cards


@pytest.mark.parametrize(
    ("name", "place", "dice"),
    [
        ("Buffy", "Classroom", 2),
        ("Xander", "Classroom", 2),
        ("Willow", "Classroom", 4),
        ("Giles", "Library", 1),
        ("Angel", "Mercy Hospital", 1),
    ],
)
def test_work_earns_one_token(name, place, dice):
    game = Town("Buffy", "Xander", "Willow", "Giles", "Angel")
    game.turn(name)
    assert "work" not in game.open_actions(name)
    game.do(name, f"move {place}; work", dice=[6] * dice)
    assert game[name].tokens == 2


def test_contraband_bars_work_at_school_only():
    game = Town("Angel", "Giles")
    game.turn("Angel", "Mercy Hospital", "Knife")
    assert "work" in game.open_actions("Angel")
    game.turn("Giles", "Library", "Knife")
    with pytest.raises(Refusal, match="contraband"):
        game.do("Giles", "work")


def test_xander_gives_free_bonds_and_none_to_angel():
    game = Town("Buffy", "Xander", "Willow", "Giles", "Angel")
    given = {s.name: sum(bond.tie == "Xander" for bond in s.bonds) for s in game.state.scoobies}
    assert given == {"Buffy": 3 + 1, "Xander": 0, "Willow": 2 + 1, "Giles": 2, "Angel": 0}


def test_bonds_with_no_legal_receiver_wait():
    game = Town("Xander", "Angel")
    assert (game["Xander"].spare_bonds, game["Angel"].health) == (5, 2)


def test_bonds_can_be_shifted_only_until_the_givers_turn():
    game = Town("Buffy", "Xander", "Willow")
    game.do("Buffy", "stall")
    assert "bond shift" not in game.open_actions("Buffy")
    assert "bond shift" in game.open_actions("Willow")


def test_the_biggest_giver_goes_first_then_fun_then_work():
    game = Town("Buffy", "Xander", "Willow")
    game["Buffy"].bonds[2:] = [Bond("Xander"), Bond("Willow"), Bond("Willow")]
    lost = []
    for _ in range(4):
        before = game.bonds("Buffy", "filled")
        game.evil("stall")
        for tie in game.bonds("Buffy", "filled"):
            before.remove(tie)
        lost += before
    assert lost == ["Willow", "Xander", "Willow", "Fun"]


def test_standing_orders_pick_the_bond_to_lose():
    game = Town()
    game.preset("Buffy", "deplete-first", "Fun")
    game.preset("Buffy", "break-first", "School")
    game.evil("stall")
    game.draw("Major Test")
    assert (game.bonds("Buffy", "depleted"), game.bonds("Buffy", "failure")) == (["Fun"], ["School"])
    assert "by standing order" in game.log()


def test_a_failure_token_takes_a_depleted_bond_and_clearing_it_restores_that_state():
    game = Town()
    buffy = game["Buffy"]
    buffy.bonds[0].state = "depleted"
    game.draw("Major Test")
    assert game.bonds("Buffy", "broken") == ["Fun"]
    assert "bond clear" not in game.open_actions("Buffy")
    buffy.tokens = 1
    game.do("Buffy", "clear")
    assert (game.bonds("Buffy", "depleted"), buffy.tokens, buffy.acted) == (["Fun"], 0, False)


@pytest.mark.parametrize(
    ("place", "tokens", "refilled"),
    [
        ("The Bronze", 0, "Fun"),
        ("Sun Cinema", 0, "Fun"),
        ("The Beach", 1, "School"),
        ("Giles' Apartment", 0, "Giles"),
    ],
)
def test_each_bond_has_its_own_requirement(place, tokens, refilled):
    game = Town()
    buffy = game.turn("Buffy", place)
    buffy.tokens = tokens
    for bond in buffy.bonds[:3]:
        bond.state = "depleted"
    game.do("Buffy", "refresh", dice=[6, 6, 6])
    assert (sorted(game.bonds("Buffy", "filled")), buffy.tokens) == (sorted([refilled, "Giles"]), tokens)


@pytest.mark.parametrize(("first", "left"), [("", "Giles"), ("first:Buffy for Giles", "Buffy")])
def test_refresh_helps_oneself_first_unless_told(first, left):
    game = Town()
    game.turn("Buffy", "Giles' Apartment")
    for scooby in game.state.scoobies:
        scooby.bonds[2].state = "depleted"
    game.do("Buffy", f"refresh {first}", dice=[6, 1, 1])
    assert [s.name for s in game.state.scoobies if s.bonds[2].depleted] == [left]


def test_mending_leaves_a_bond_depleted():
    game = Town()
    game.turn("Buffy", "The Beach").bonds[0].state = "broken"
    assert "bond mend" not in game.open_actions("Buffy")
    game.do("Buffy", "move bronze; mend fun", dice=[1, 1, 4])
    assert game.bonds("Buffy", "depleted") == ["Fun"]


def test_entanglement_must_exceed_the_old_givers_support():
    game = Town("Buffy", "Willow", "Giles")
    buffy = game.place("Buffy", "Giles' Apartment")
    buffy.bonds[2:] = [Bond("Giles"), Bond("Willow", "broken"), Bond("Willow", failure=True)]
    for dice, tie in (([6, 6, 1], "Willow"), ([6, 1, 1], "Giles")):
        game.turn("Buffy")
        game.do("Buffy", "entangle giles", dice=dice)
        assert buffy.bonds[3].tie == tie
    assert (buffy.bonds[3].filled, buffy.bonds[4].tie, buffy.entanglement) == (True, "Willow", {})


def test_angel_never_gains_a_xander_bond():
    game = Town("Angel", "Xander", "Buffy")
    game.turn("Angel", "Xander's House")
    assert "bond entangle" not in game.open_actions("Angel")
