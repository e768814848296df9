import pytest

from tests.rules.games.buffy.positions import (
    BLANK,
    HIT,
    SERVANTS_3,
    VILLAIN_1,
    VILLAIN_2,
    Play,
)

HEROES = ["Oz", "Xander", "Willow", "Buffy"]


@pytest.mark.parametrize(
    ("face", "evil"),
    [
        (VILLAIN_1, ["Master", "Spike"]),
        (VILLAIN_2, ["Master", "Spike", "Drusilla"]),
        (SERVANTS_3, ["Spike", "Drusilla", "Darla"]),
    ],
)
def test_the_evil_die_calls_pawns_and_then_the_heroes_go(face, evil):
    assert Play(dice=[face]).sequence_of_play() == evil + HEROES


def test_sired_heroes_go_before_the_die_and_other_good_pawns_after_buffy():
    g = Play().sired("Willow").sired("Xander").remove("Drusilla").add("Angel", "Good", "H6").new_round()
    assert g.sequence_of_play() == ["Xander", "Willow", "Master", "Spike", "Darla", "Oz", "Buffy", "Angel"]


def test_a_lone_villain_loses_three_servant_pips():
    g = Play().remove("Spike", "Drusilla", "Darla").new_round(SERVANTS_3)
    assert g.sequence_of_play() == HEROES


def test_picking_a_servant_by_do_does_not_pass_with_it():
    g = Play(dice=[SERVANTS_3]).act("choose Darla", end=True)
    assert g.active == "Darla"


def test_a_standing_order_picks_servants():
    g = Play(dice=[VILLAIN_1])
    g.preset("Evil", "servants", "Darla, Spike")
    assert g.act("done").active == "Darla"


def test_a_move_and_an_attack_are_one_post_that_ends_with_the_next_roll():
    g = (
        Play()
        .put("Spike", "H10")
        .turn("Buffy")
        .act("move G10; attack Spike", HIT, HIT, BLANK, BLANK, end=True)
    )
    assert (g["Buffy"].cell, g["Spike"].life, len(g.last.turns_ended)) == ("G10", 6, 1)
    assert g.log().splitlines()[-1].startswith("Oz rolls [3 3]")


def test_the_hundredth_round_is_the_last():
    g = Play()
    g.game.position.round = 99
    assert not g.new_round().winner
    assert g.new_round().winner == "draw"


def test_a_tie_goes_to_the_acting_side():
    assert Play().remove("Master", "Buffy").turn("Spike").act("done").winner == "evil"
    assert Play().remove("Master", "Buffy").turn("Oz").act("done").winner == "good"
