import pytest

from rules.engine import GM, Refusal, UserText, runner
from tests.rules.games.buffy.positions import (
    FULL,
    SUNRISE,
    WANING,
    Play,
)


@pytest.mark.parametrize(("dice", "spaces"), [((1, 3), 1), ((3, 6), 1), ((1, 6), 2), ((6, 1), 0)])
def test_moons_are_on_the_first_dies_1_and_the_seconds_6(dice, spaces):
    g = Play().roll("Buffy", *dice)
    assert (g.state.moon, g.state.active.steps) == (spaces, sum(dice))


def test_a_werewolf_changes_with_the_full_moon():
    g = Play().put("Oz", None, "Sword", "Glove", life=2).tick(FULL)
    assert (g["Oz"].life, g["Oz"].cards, g.dice("Oz")) == (15, [], (5, 0))
    assert "Glove" in g.state.corners.values()
    g.put("Oz", "H13").roll("Oz", 2, 3)
    assert g.state.active.steps == 10
    g.refuses("draw").put("Oz", "P1").refuses("search", "wolf")
    assert (g.tick(WANING)["Oz"].life, g.dice("Oz")) == (6, (2, 1))


def test_sunrise_costs_a_life_a_step_and_keeps_vampires_in():
    g = Play().put("Spike", "L8").tick(SUNRISE)
    assert (g["Spike"].cell, g["Spike"].life) == ("K9", 6)
    g.turn("Spike").refuses("move L9", "in the sun").act("move J9")


def test_a_runner_passes_allies_and_steps_past_the_doorway_are_free():
    g = Play().put("Spike", "L9").put("Darla", "K9").tick(SUNRISE)
    assert (g["Spike"].cell in ("J9", "K8"), g["Spike"].life) == (True, 7)


def test_the_owner_breaks_a_tie_between_shelters():
    g = Play().put("Buffy", "F2").put("Spike", "H3").put("Willow", "G4").tick(SUNRISE)
    assert (g.waiting(), sorted(g.answers())) == (["Evil"], ["G1", "J2"])
    assert (g.act("choose J2")["Spike"].cell, g["Spike"].life) == ("J2", 5)


def test_a_vampire_with_no_way_to_shelter_dies():
    g = Play().put("Spike", "A7").put("Oz", "B7").tick(SUNRISE)
    assert not g["Spike"].cell


def test_the_gem_of_amarra_is_proof_against_the_sun():
    g = Play().put("Spike", "L8", "Gem of Amarra").tick(SUNRISE)
    assert (g["Spike"].cell, g["Spike"].life) == ("L8", 8)
    assert g.seen_by("Good").state.pawns["Spike"].artifact == "Gem of Amarra"


def test_a_vampire_is_warned_before_it_ends_outdoors_near_sunrise():
    g = Play().moon(10).put("Spike", "K9").turn("Spike")
    assert "risk of Sunrise" in g.menu("move", "place")["Sewer grate"].detail
    g.act("move L9", end=True)
    assert g.active == "Spike"
    assert "risk of Sunrise" in g.log("Evil")
    assert Play().put("Spike", "K9").turn("Spike").act("move L9", end=True).active != "Spike"


@pytest.mark.parametrize("space", ["-1", "12"])
def test_a_gm_cannot_set_the_moon_off_its_track(space):
    with pytest.raises(Refusal, match="moon runs from 0 to 11"):
        Play().run(GM, runner.Edit("moon", UserText(space)))
