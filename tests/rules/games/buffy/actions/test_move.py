import pytest

from rules.engine import legal, runner
from tests.rules.games.buffy.positions import (
    Play,
)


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
