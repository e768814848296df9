"""Side doors that a secret could leave by."""

import pytest

from rules.engine import Refusal
from rules.games.open_table import RULESET
from tests.rules.games.open_table.positions import command, sheet


def in_sight(bench):
    return [each.title for each in RULESET.sheets(bench.seen_by(None), None)][3:]


@pytest.mark.parametrize(
    ("start", "edit", "after"),
    [
        ("Role: wolf", "set Role: seer", "Role: seer"),
        ("Role: wolf", "set Role + seer", "Role: wolf, seer"),
        ("Role: wolf, seer", "set Role - wolf visibility:private", "Role: seer"),
        ("Debt 40", "set Debt +5", "Debt: 45"),
        ("Debt 40", "set Debt -5 visibility:private", "Debt: 35"),
        ("Debt 40", "set Debt + rope", "Debt: 40"),
        ("Debt 40", "set Luck -5 visibility:private", "Debt: 40"),
        ("Debt 40", "paste Debt: 9", "Debt: 9"),
        ("Rage 40/77", "rest", "Rage: 77/77"),
    ],
)
def test_a_seated_gm_edits_a_private_field_announced_and_unseen(seated, start, edit, after):
    seated.do("Bo", f"set {start} visibility:private")
    seated.do("Ann", f"{edit} who:Bo")
    assert seated.log()
    assert not any(secret in seated.log("Ann") for secret in ("wolf", "seer", "40", "45", "35", "77"))
    assert sheet(seated, "Bo", "Ann") == ["No fields yet"]
    assert sheet(seated, "Bo", "Bo") == [f"{after} (private)"]


def test_a_seated_gm_learns_nothing_from_a_refusal(seated):
    seated.do("Bo", "set Debt 40 visibility:private")
    for name in ("Debt", "Luck"):
        with pytest.raises(Refusal, match=f"(?s)Bo has no “{name}”.*add visibility:private"):
            seated.do("Ann", f"set {name} -5 who:Bo")


def test_a_seated_gm_takes_from_a_counted_list_and_replaces_only_what_they_know_of(seated):
    seated.do("Bo", "set Loot: ring, key visibility:counted; set Debt 40 visibility:private")
    seated.do("Ann", "set Loot - ring who:Bo")
    assert seated.log() == "Bo Loot: 2 hidden → 1 hidden"
    seated.do("Ann", "paste Hp: 3 who:Bo replace:yes")
    assert sheet(seated, "Bo", "Bo") == ["Debt: 40 (private)", "Hp: 3"]


def test_a_player_cannot_reach_a_private_counter(table):
    table.do("gm", "counter Doom 2 visibility:private")
    table.do("Bo", "counter Doom +5")
    assert [(c.amount, c.visibility) for c in table.state.counters] == [(2, "private"), (5, "public")]


@pytest.mark.parametrize("blind", ["yes", "no"])
def test_a_seated_gms_call_counts_a_private_bonus_and_shows_only_the_total(seated, blind):
    seated.do("Bo", "set Dex: +7 visibility:private")
    seated.do("Ann", f"call 1d6+@Dex who:Bo blind:{blind}")
    seated.do("Bo", "choose roll", dice=[2])
    assert "Bo 9, from a private field" in seated.log("Ann")
    assert "7" not in seated.log("Ann")
    assert "s1" not in seated.last.chance.rolls[0].audience


def test_a_seated_gms_initiative_counts_a_private_bonus(seated):
    seated.do("Bo", "set Init: +7 visibility:private")
    seated.do("Ann", "order start initiative who:Bo", dice=[2])
    assert "Order Bo (9)" in seated.log()


def test_counted_prose_is_not_shown(table):
    command(table, "Ann", "sheet paste", text="Secretly the heir\nLoot: ring", visibility="counted")
    assert sheet(table, "Ann") == ["Loot: 1 hidden"]


@pytest.mark.parametrize("edit", ["set", "paste"])
def test_the_gms_own_notes_start_private(table, edit):
    table.do("gm", f"{edit} Plot: the butler")
    assert table.log() == ""
    assert in_sight(table) == []
    assert sheet(table, "The GM", "gm") == ["Plot: the butler (private)"]


@pytest.mark.parametrize("group", ["everyone", "NPCs", "Goblin"])
def test_a_group_leaves_hidden_npcs_out(table, group):
    table.do("gm", "npc add Goblin x2; npc add Goblin hidden:yes; npc add Ogre hidden:yes")
    table.do("gm", f"order start fixed who:{group}")
    assert in_sight(table) == ["Goblin 1", "Goblin 2"]
    table.do("gm", "npc reveal everyone")
    assert in_sight(table) == ["Goblin 1", "Goblin 2", "Goblin 3", "Ogre"]


def test_no_name_in_sight_hints_at_a_hidden_copy(table):
    table.do("gm", "npc add Orc; npc add Orc x2 hidden:yes")
    assert in_sight(table) == ["Orc"]
    table.do("gm", "npc add Orc")
    assert in_sight(table) == ["Orc 1", "Orc 2"]
    table.do("gm", "npc reveal everyone")
    assert sorted(in_sight(table)) == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]


@pytest.mark.parametrize(
    ("viewer", "sees_hand", "sees_discards"),
    [("Ann", True, False), ("Bo", False, False), (None, False, False), ("gm", True, True)],
)
def test_who_sees_a_hand_the_discards_the_played_cards_and_the_deck(table, viewer, sees_hand, sees_discards):
    table.do("gm", "deck new Pips cards:Pip x4")
    table.do("Ann", "draw count:3; play Pip; discard Pip")
    seen = table.seen_by(viewer).state
    [deck], [held] = seen.decks, seen.sheet("s1").hand
    assert (deck.cards, deck.played) == (["?"], ["Pip"])
    assert (held.name, deck.discards) == ("Pip" if sees_hand else "?", ["Pip" if sees_discards else "?"])


def test_a_hidden_hand_does_not_tell_which_card_came_first(table):
    table.do("gm", "deck new Red cards:Pip x2; deck new Blue cards:Pip x2")
    table.do("Ann", "draw Red; draw Blue")
    table.do("Bo", "draw Blue; draw Red")
    seen = table.seen_by("Cy").state
    assert seen.sheet("s1").hand == seen.sheet("s2").hand
