import pytest

from rules.engine import Refusal, legal, runner
from rules.engine.names import find
from rules.games.buffy import RULESET
from tests.rules.games.buffy.sunnydale import (
    BLANK,
    FULL,
    HIT,
    SERVANTS_3,
    SUNRISE,
    VILLAIN_1,
    VILLAIN_2,
    WANING,
    Play,
)
from tests.support.bench import Bench

HEROES = ["Oz", "Xander", "Willow", "Buffy"]


@pytest.mark.parametrize(
    ("count", "teams"),
    [
        (2, [{"Buffy", "Willow", "Xander", "Oz"}]),
        (3, [{"Buffy", "Willow"}, {"Xander", "Oz"}]),
        (4, [{"Buffy"}, {"Xander", "Willow"}, {"Oz"}]),
        (5, [{"Buffy"}, {"Xander"}, {"Oz"}, {"Willow"}]),
    ],
)
def test_bare_joins_share_out_the_heroes(count, teams):
    g = Play("master", *[None] * count)
    assert [seat.side for seat in g.game.seats] == ["Evil", *["Good"] * (count - 1)]
    assert [
        {hero for hero in HEROES if g.state.players[hero] == seat.id} for seat in g.game.seats[1:]
    ] == teams


@pytest.mark.parametrize("names", [("Willow", "Buffy"), ("Good", "Buffy", "Oz"), ("Good", "Good"), ("Oz",)])
def test_every_good_player_gets_the_hero_asked_for_or_at_least_one(names):
    g = Play("master", *names, "Evil")
    for name, seat in zip(names, g.game.seats, strict=False):
        assert g.state.players.get(name, seat.id) == seat.id
        assert seat.id in g.state.players.values()


def test_somebody_must_be_evil():
    with pytest.raises(Refusal, match="must play Evil"):
        Bench(RULESET, "Buffy", "Willow")


def test_all_thirty_scenarios_are_found_by_slug_or_title():
    assert len(RULESET.scenarios) == 30
    for option in RULESET.scenarios:
        assert (
            find(option.value, RULESET.scenarios, "")
            == find(option.label, RULESET.scenarios, "")
            == option.value
        )


def test_starting_cards():
    g = Play(dealt=True)
    sizes = {deck: len(stock.cards) for deck, stock in g.state.decks.items()}
    assert sizes == {"Weapon": 15, "Help": 13, "Research": 15, "Evil": 25}
    assert [len(g[hero].cards) for hero in HEROES] == [0, 1, 1, 1]
    assert g.state.moon == 0


@pytest.mark.parametrize(
    ("face", "evil"),
    [
        (VILLAIN_1, ["Master", "Spike"]),
        (VILLAIN_2, ["Master", "Spike", "Drusilla"]),
        (SERVANTS_3, ["Spike", "Drusilla", "Darla"]),
    ],
)
def test_the_evil_die_calls_pawns_and_then_the_heroes_go(face, evil):
    assert Play(dice=[face]).order_of_play() == evil + HEROES


def test_sired_heroes_go_before_the_die_and_other_good_pawns_after_buffy():
    g = Play().sired("Willow").sired("Xander").remove("Drusilla").add("Angel", "Good", "H6").new_round()
    assert g.order_of_play() == ["Xander", "Willow", "Master", "Spike", "Darla", "Oz", "Buffy", "Angel"]


def test_a_lone_villain_loses_three_servant_pips():
    g = Play().remove("Spike", "Drusilla", "Darla").new_round(SERVANTS_3)
    assert g.order_of_play() == HEROES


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


def test_walls_fences_and_enemies_block_but_allies_do_not():
    g = Play().put("Buffy", "F11").turn("Buffy", 2).refuses("move G11", "3 steps away")
    g.put("Buffy", "G9").turn("Buffy", 2).refuses("move G10", "3 steps away")
    g.put("Buffy", "A7").put("Spike", "B7").turn("Buffy").refuses("move C7", "no clear way")
    g.put("Spike", "A15").put("Oz", "B7").refuses("move B7", "Oz is on B7").act("move C7")
    assert g["Buffy"].cell == "C7"


def test_a_pawn_moves_once():
    Play().put("Buffy", "J10", "Sword").turn("Buffy").act("move K10").refuses("move L10", "moved already")


@pytest.mark.parametrize(
    ("typed", "why"), [("Q1", "off the board"), ("A18", "off the board"), ("Narnia", "Narnia")]
)
def test_a_bad_place_is_refused(typed, why):
    Play().turn("Buffy").refuses(f"move {typed}", why)


def test_places_are_offered_by_meaning():
    g = Play().put("Spike", "M4").turn("Xander", 4)
    labels = [option.name for option in g.menu("move", "place").values()]
    assert {"next to Spike", "Weapon space, Harris' House", "toward the Factory", "toward Darla"} <= set(
        labels
    )
    assert g.act("move next to Spike")["Xander"].cell == "M5"
    assert g.put("Xander", "G10").turn("Xander", 3).act("move toward P10")["Xander"].cell == "J10"


def test_via_sets_the_path():
    g = Play().put("Buffy", "J10").turn("Buffy", 4).refuses("move K10 via H10", "fits in 4 steps")
    assert "(3 steps)" in g.act("move K10 via J11 K11").log()


def test_sewers_are_for_evil_and_for_the_sewer_map():
    g = Play().put("Spike", "D3").turn("Spike", 1).act("move K15")
    g.put("Buffy", "M3").turn("Buffy", 1).refuses("move E17").put("Buffy", None, "Sewer Map").act("move E17")
    assert (g["Spike"].cell, g["Buffy"].cell, g["Buffy"].cards) == ("K15", "E17", ["Sewer Map"])


def test_blue_zones_need_an_invitation():
    g = Play().put("Spike", "M8", "You Are Invited").turn("Spike").refuses("move N8", "no invitation")
    assert (g.act("play You Are Invited; move N8")["Spike"].cell, g.state.hand) == ("N8", [])
    g.put("Darla", "M5").turn("Darla").refuses("move N5", "no invitation")
    g.sired("Willow").put("Willow", "D8").turn("Willow").act("move C8")


def test_an_uninvited_vampire_inside_may_only_head_out():
    g = Play().put("Spike", "O8").turn("Spike").refuses("move P8").act("move M8")
    assert g["Spike"].cell == "M8"


def test_a_movement_card_adds_four_and_is_spent_only_if_needed():
    g = Play().put("Buffy", "G10", "Forrest").turn("Buffy", 2).act("play Forrest; move H10")
    assert g["Buffy"].cards == ["Forrest"]
    g.put("Buffy", "G10").turn("Buffy", 2).act("play Forrest").refuses("move M11").act("move M10")
    assert g["Buffy"].cards == []


def test_a_tie_goes_to_the_acting_side():
    assert Play().remove("Master", "Buffy").turn("Spike").act("done").winner == "evil"
    assert Play().remove("Master", "Buffy").turn("Oz").act("done").winner == "good"


class TestDoneOutOfHabit:
    def drawn(self):
        return Play().put("Xander", None, "Tara").turn("Oz").act("move H13; draw")

    def test_the_first_done_after_an_action_spares_the_next_pawn_and_the_second_passes(self):
        g = self.drawn().act("done")
        assert (g.active, "use /done again" in g.log("Good")) == ("Xander", True)
        assert g.act("done").active == "Willow"
        assert g.act("done").active == "Buffy"

    def test_so_it_does_after_a_move_that_ended_the_turn(self):
        assert Play().put("Oz", "J10").turn("Oz").act("move K10").act("done").active == "Xander"

    @pytest.mark.parametrize("line", ["pass", "discard Tara", "move N5"])
    def test_a_do_line_needs_no_second_word(self, line):
        assert self.drawn().act(line, end=True).active == "Willow"

    def test_a_missed_turn_passes_with_no_reminder(self):
        g = self.drawn()
        while g.active == "Xander":
            g.run(g.seat("Good"), runner.Move([legal.default_move(g.seen_by("Good"), g.seat("Good"))]))
            assert "/done" not in g.log("Good")
        assert (g.active, g["Xander"].cell) == ("Willow", "O5")

    def test_another_players_done_passes_at_once(self):
        g = Play("master", "Evil", "Buffy", "Willow", "Xander", "Oz").turn("Oz").act("move H13; draw")
        assert g.act("done").active == "Willow"


@pytest.mark.parametrize("line", ["attack", "draw", "search"])
def test_a_pawn_that_has_moved_is_not_told_to_move(line):
    g = Play().put("Buffy", "J10", "Sword").turn("Buffy").refuses(line, "Move")
    g.act("move K10").refuses(line, "Take another action")
