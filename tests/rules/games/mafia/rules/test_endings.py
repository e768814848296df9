"""Who wins, and what the ending shows."""

import pytest

from rules.games.mafia import RULESET
from tests.rules.games.mafia.table import Table


def outcome(table):
    return table.game.ending and (table.game.ending.outcome, table.winners)


def test_the_town_wins_with_its_dead_once_no_mafia_or_serial_killer_lives():
    table = Table("Goon + Serial Killer + Jester")
    table.eliminate("A")
    table.night("B act G")
    assert not outcome(table)
    table.eliminate("B")
    assert outcome(table) == ("town", "DEFG")


def test_the_mafia_win_on_half():
    table = Table("Goon x2", 6)
    table.eliminate("F")
    assert not outcome(table)
    table.night("A kill E")
    assert outcome(table) == ("mafia", "AB")


def test_but_not_while_a_serial_killer_lives():
    table = Table("Goon x3 + Serial Killer", 5)
    table.eliminate("E")
    table.night("D act A")
    assert not outcome(table)
    table.eliminate("D")
    assert outcome(table) == ("mafia", "ABC")


def test_the_serial_killer_wins_with_one_other_alive_even_a_mafioso():
    table = Table("Goon + Serial Killer", 5)
    table.eliminate("E")
    table.night("A kill C", "B act D")
    assert outcome(table) == ("serial killer", "B")


def test_with_nobody_alive_it_is_a_draw():
    table = Table("Goon + Serial Killer + Vigilante", 5)
    table.remove("D")
    table.eliminate("E")
    table.night("A kill B", "B act C", "C act A")
    assert outcome(table) == ("draw", "")


@pytest.mark.parametrize("before", ["", "day", "night"])
def test_three_days_and_nights_with_no_death_are_a_draw(before):
    table = Table()
    if before == "day":
        table.eliminate("G")
    elif before == "night":
        table.night("A kill G")
    for _ in range(5):
        table.deadline()
    assert "draw" in str(RULESET.threat(table.seen_by(None)))
    table.deadline()
    assert outcome(table) == ("draw", "")


def test_a_jester_wins_by_the_vote_alone_and_play_goes_on():
    table = Table("Goon + Jester x3", 9)
    table.eliminate("B")
    assert "B wanted this, and wins" in table.log()
    table.night("A kill C")
    table.remove("D")
    table.eliminate("A")
    assert outcome(table) == ("town", "BEFGHI")


def test_with_no_flip_only_the_jester_hears_of_the_win():
    table = Table("Goon + Jester", flip="none")
    table.eliminate("B")
    assert "you have won" in table.log("B")
    assert "win" not in table.log()


def test_a_removal_can_end_the_game():
    table = Table()
    table.remove("A")
    assert outcome(table) == ("town", "BCDEFG")


def test_the_ending_shows_every_role_and_night_whatever_the_flip():
    table = Table("Roleblocker + Cop + Doctor", 5, flip="none", setup="closed")
    table.night("A act B", "A kill E", "B act A", "C act D")
    table.night("B act A")
    table.eliminate("A")
    seen = table.seen_by(None)
    assert str(RULESET.why_won(seen, "s2")) == "🔎 Cop, alive"
    assert list(map(str, RULESET.standings(seen))) == [
        "A 🚧 Roleblocker, voted out Day 3",
        "🌙 Night 1 A blocked B; C protected D; A attacked E; B tried to investigate A, but was blocked. "
        "Dead by dawn: E.",
        "🌙 Night 2 B investigated A (Mafia). Dead by dawn: nobody.",
    ]
