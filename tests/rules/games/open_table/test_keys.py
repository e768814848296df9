"""What stored rolls and events are known by."""

import pytest

from rules.engine import Roll, UserText, text
from rules.engine.dice import Die
from rules.games.open_table import RULESET
from tests.rules.games.open_table.positions import command

TYPED = ["Gold", "Initiative", "Roll call", "Initiative, Ann", "{}, {}", "[erased 7]", "🎲"]


def upgraded(label, subject=""):
    roll = Roll(1, label, 6, [Die(3, "gm")], subject)
    RULESET.upgrade_roll(roll)
    return roll.key, roll.subject


@pytest.mark.parametrize("typed", [UserText(typed) for typed in TYPED])
def test_a_roll_of_schema_1_gets_its_key_whatever_was_typed(typed):
    assert upgraded(text("{}", typed)) == ("field-or-table", "")
    assert upgraded(text("{}, {}", "Initiative", typed), "n2") == ("initiative", "n2")
    assert upgraded(text("{}, {}", "Roll call", typed), "s1") == ("roll-call", "s1")


@pytest.mark.parametrize(
    ("actor", "line", "key", "subject"),
    [
        ("Ann", "set Initiative +1d6", "field-or-table", ""),
        ("Ann", "random roll Weather", "field-or-table", ""),
        ("gm", "order start initiative who:Bo", "initiative", "s2"),
        ("gm", "call 1d6 who:Cy; close", "roll-call", "s3"),
    ],
)
def test_a_new_roll_has_the_key_that_an_old_one_is_given(table, actor, line, key, subject):
    command(table, "gm", "random new", name="Weather", entries="Sun, Rain")
    [roll] = table.do(actor, line).chance.rolls
    assert (roll.key, roll.subject) == (key, subject)


def meanings(bench, viewer=None):
    seat = viewer and bench.seat(viewer)
    events = [event for event in bench.last.events if event.seen_by(seat) and event.kind != "notice"]
    return [(event.topic, event.subject, event.outcome, event.weight) for event in events]


@pytest.mark.parametrize(
    ("actor", "line", "meaning"),
    [
        ("Ann", "set Hp 3/4; set Hp -1", ("field-changed", "s1", "", "normal")),
        ("gm", "condition add dead who:Bo", ("out-of-play", "s2", "failure", "major")),
        ("gm", "condition add Prone who:Bo, Cy", ("condition-added", "", "", "normal")),
        ("Bo", "counter Alarm 5/6; counter Alarm +1", ("clock-full", "counters", "", "major")),
        ("gm", "deck new One cards:Ace; deal who:Ann, Bo", ("deal", "s2", "failure", "normal")),
    ],
)
def test_an_event_says_what_happened_and_to_whom(table, actor, line, meaning):
    table.do(actor, line)
    assert meanings(table)[-1] == meaning


def test_a_private_change_names_nobody_in_public(table):
    table.do("Ann", "set Role: wolf visibility:private")
    assert meanings(table) == [("out-of-sight", "", "", "routine")]
    assert ("field-added", "s1", "", "normal") in meanings(table, "Ann")


def test_a_private_field_that_becomes_counted_means_the_same_as_a_new_one(table):
    table.do("Ann", "set Loot: ring visibility:private")
    table.do("Ann", "set Loot + key visibility:counted")
    assert meanings(table) == [("field-added", "s1", "", "normal")]


def test_a_hidden_npc_is_no_public_subject(table):
    table.do("gm", "npc add Spy hidden:yes")
    table.do("gm", "condition add Dead who:Spy, Ann")
    assert meanings(table) == [("out-of-play", "s1", "failure", "major")]


def test_a_blind_votes_tie_is_for_the_gm_alone(table):
    table.do("gm", "vote Onward? who:Ann, Bo blind:yes")
    table.do("Ann", "choose Yes")
    table.do("Bo", "choose No")
    assert meanings(table) == [("vote-result", "", "", "normal")]
    assert meanings(table, "gm")[-1] == ("vote-result", "", "mixed", "major")
