"""Orders, and what lasts from one night to the next."""

import pytest

from rules.games.mafia import RULESET
from rules.kit import Refusal
from tests.rules.games.mafia.table import Table


def test_the_latest_order_stands_and_its_sender_makes_the_kill():
    table = Table("Goon x2 + Tracker x2")
    table.night("A kill G", "B kill F", "C act G", "C act A", "D act B")
    assert table.dead == "F"
    assert "A visited nobody" in table.log("C")
    assert "B visited F" in table.log("D")


def test_an_order_can_be_withdrawn_and_never_carries_over():
    table = Table("Goon x2 + Vigilante + Doctor", 9)
    table.night("A kill G", "B kill nobody", "C act G", "C act nobody", "D act G")
    assert table.dead == ""
    table.night("A kill G")
    assert table.dead == "G"


def test_bulletproof_survives_once_and_is_not_told():
    table = Table("Goon + Bulletproof + Doctor")
    table.night("A kill B", "C act B")
    unhurt = table.seen_by("B").state.players["s2"]
    table.night("A kill B")
    assert (table.dead, table.log("B")) == ("", table.log())
    assert table.seen_by("B").state.players["s2"] == unhurt
    table.night("A kill B")
    assert table.dead == "B"


def test_a_blocked_try_spends_a_shot_and_a_withdrawn_one_does_not():
    table = Table("Roleblocker + 1-shot Vigilante")
    table.night("B act G", "B act nobody")
    assert "1 of 1" in table.panel("B")
    table.night("A act B", "B act G")
    table.deadline()
    assert table.dead == ""
    with pytest.raises(Refusal, match="used up"):
        table.do("B", "act G")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("A kill A", "cannot target yourself"),
        ("B act B", "cannot target yourself"),
        ("B act G", "G is dead"),
        ("A kill G", "G is dead"),
        ("B kill A", "Only the Mafia.*/mafia act"),
        ("C act A", "no night action"),
        ("A act B", "/mafia kill"),
        ("B vote A", "It is night"),
        ("G ready", "You are dead"),
        ("C team hello", "no team chat"),
    ],
)
def test_refusals_by_night(line, reason):
    table = Table("Goon + Doctor")
    table.eliminate("G")
    with pytest.raises(Refusal, match=reason):
        table.do(*line.split(" ", 1))


@pytest.mark.parametrize("line", ["A kill C", "B act C", "C ready"])
def test_the_nights_orders_are_refused_by_day(line):
    with pytest.raises(Refusal, match="It is day"):
        Table("Goon + Doctor").do(*line.split(" ", 1))


def test_all_the_living_are_waited_for_until_the_last_is_ready():
    table = Table("Goon + Cop", 5)
    table.eliminate("E")
    for who in "ABCD":
        assert table.waiting() == list("ABCD")
        assert not RULESET.phase(table.game).is_over
        table.do(who, "ready")
        assert table.log() == ""
        table.do("B", "act A")
    assert RULESET.phase(table.game).is_over


def test_a_removal_drops_the_orders_by_and_on_the_player():
    table = Table("Goon x2 + 1-shot Cop + Vigilante", 9)
    table.deadline()
    for who, line in (("A", "kill I"), ("C", "act A"), ("D", "act H")):
        table.do(who, line)
    table.remove("A")
    assert table.phase == "Night 1"
    table.deadline()
    assert table.dead == "AH"
    assert "1 of 1" in table.panel("C")


def test_the_chats_follow_the_living_and_the_dead():
    table = Table("Goon x2 + Mason x2", 9)
    assert table.chats() == {"mafia": "AB+", "masons": "CD+"}
    table.eliminate("A")
    table.night("B kill C")
    assert table.chats() == {"mafia": "B+", "masons": "D+", "dead": "AC+"}
    table.do("A", "team it was me")
    assert [who for who in "ABCDE" if "it was me" in table.log(who)] == ["A", "C"]
    assert table.log() == ""


def test_a_closed_set_up_has_the_same_chats_with_or_without_masons():
    assert Table("Serial Killer", setup="closed").chats() == {"mafia": "+", "masons": "+"}


def test_the_dead_are_silent_and_whispers_are_off_unless_asked_for():
    for whispers, living_may_whisper in (("off", False), ("on", True)):
        table = Table(whispers=whispers)
        table.eliminate("G")
        may = [
            not RULESET.why_silent(table.game, seat, whisper=w)
            for seat in ("s2", "s7")
            for w in (False, True)
        ]
        assert may == [True, living_may_whisper, False, False]
