import pytest

from rules.engine import Refusal
from tests.rules.games.scoobies.positions import MASTER, Town


@pytest.mark.parametrize(
    ("name", "target", "dice"),
    [
        ("Willow", "Sid", 4 + 1 - 2), ("Willow", "Moloch", 4 + 1 - 2), ("Willow", "Marc", 4 - 2),
        ("Giles", "Marc", 4 + 2 - 2), ("Giles", "Cultist", 4 - 2 - 2), ("Giles", "Moloch", 4 + 2 - 2 - 2),
    ],
)  # fmt: skip
def test_expertise_counts_even_against_monsters_yet_to_come(name, target, dice):
    game = Town("Willow", "Giles")
    game.turn(name)
    assert sum(len(roll.dice) for roll in game.do(name, f"research {target}").chance.rolls) == dice


def test_research_needs_books_or_a_computer():
    game = Town()
    game.turn("Giles", "Gym")
    with pytest.raises(Refusal, match="the Library, the Computer Lab, Giles' Apartment or Willow's House"):
        game.do("Giles", "research master")


def test_successes_go_to_obscurity_then_blocking_qualities_then_combat():
    game = Town()
    game.researched(MASTER, Obscurity=2)
    game.turn("Giles")
    game.do("Giles", "research master", dice=[6, 6, 6])
    known = game.state.research[MASTER]
    assert (known.cuts, known.removed) == ({"Obscurity": 3, "Combat": 1}, ["Hypnosis"])


def test_the_last_named_stat_repeats_down_to_its_floor():
    game = Town()
    game.researched(MASTER, Obscurity=3)
    game.turn("Giles")
    game.do("Giles", "research master spend:Celerity, Damage", dice=[6] * 4)
    known = game.state.research[MASTER]
    assert (known.cuts["Damage"], known.removed) == (2, ["Celerity", "Hypnosis"])


def test_what_research_cannot_touch():
    game = Town(obscurity="fixed")
    game.turn("Giles")
    assert set(game.options("Giles", "research", "spend", target=MASTER)) == {
        "Combat", "Damage", "Armor", "Perception", "Hypnosis", "Prophecy", "Celerity", "Order of Aurelius",
    }  # fmt: skip
    assert "Sloppy Demon Recognition" not in game.options("Giles", "research", "spend", target="Sid")
    game.add("Doctor Weirick", "Sunnydale Zoo")
    assert "Hyena Spirit" not in game.options("Giles", "research", "spend", target="Doctor Weirick")


def test_research_on_common_vampires_is_shared_saved_and_spent_by_a_kill():
    game = Town()
    game.turn("Giles")
    game.do("Giles", "research nested vampire", dice=[6, 1, 1, 1])
    game.cubes({"Oak Park": 9})
    for line, dice, left in (("", [6, 1, 1], True), ("trick:yes", [6, 6, 1, 1], False)):
        game.turn("Buffy", "Oak Park")
        game.do("Buffy", f"fight vampire {line}", dice=dice)
        assert ("Vampires" in game.state.research) == left


def test_a_trick_can_be_declared_to_slip_past():
    game = Town()
    game.researched("Vampires", in_use=False, Perception=1)
    game.cubes({"Oak Park": 2})
    game.turn("Buffy")
    game.do("Buffy", "move bronze trick:yes", dice=[4])
    assert game["Buffy"].place == "The Bronze"


def test_a_dead_monster_is_no_longer_a_subject():
    game = Town()
    game.add("Luke", "The Beach")
    game.researched("Luke", Combat=4)
    game.turn("Buffy", "The Beach", "Stake")
    game.do("Buffy", "fight luke", dice=[6, 6, 1, 1, 1, 1])
    game.turn("Giles")
    assert "Luke" not in {**game.options("Giles", "research", "target"), **game.state.research}
