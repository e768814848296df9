"""What people type in a fight, and what they are told back."""

import pytest

from rules.engine import GM, Refusal
from rules.games.open_table import RULESET
from tests.rules.games.open_table.combat.fights import HAMMER, SHIELD, Fight, fields

HOLD = "Hold: DC 13 Wis save or Paralyzed, concentration"
FLARE = "Flare: DC 13 Dex save, 1d6 fire, costs Slots 1"


def with_companion(*lines):
    fight = Fight(mira=[HAMMER])
    fight.do("Mira", "npc companion Fang")
    fight.sheet("Fang").fields = fields(lines)
    fight.do(GM, "order start kind:fixed who:Mira, Fang, Tor, Orc")
    return fight


@pytest.mark.parametrize("order", [("Warhammer", "Bite"), ("Bite", "Warhammer")])
def test_a_line_ends_the_turn_once_both_hero_and_companion_have_acted(order):
    fight = with_companion("Bite: +4 to hit, 1d4 piercing")
    for action, up in zip(order, ("Mira", "Tor"), strict=True):
        fight.do("Mira", f"use {action} Orc 1", dice=[2], end=True)
        assert list(RULESET.turn_of(fight.game)) == [fight.seat(up)]


def test_a_companion_with_no_action_holds_nobody_up():
    fight = with_companion("Hp: 1/1")
    fight.do("Mira", "use Warhammer Orc 1", dice=[2], end=True)
    assert list(RULESET.turn_of(fight.game)) == [fight.seat("Tor")]


def test_a_gms_stray_done_leaves_a_companion_its_turn():
    with pytest.raises(Refusal, match="not your turn"):
        with_companion("Bite: +4 to hit, 1d4 piercing").do(GM, "done")


@pytest.mark.parametrize(
    ("words", "left"),
    [("Orc 2 2d6 fire", [20, 30, 23]), ("mira, Orc 1 2d6 fire", [13, 23, 30]), ("2d6 fire", [13, 30, 30])],
)
def test_saves_take_names_and_damage_as_loose_words(words, left):
    fight = Fight()
    fight.do(GM, f"save Dex 19 {words}", dice=[*[1] * (1 if "Orc 2" in words else 2), 3, 4])
    assert fight.hp("Mira", "Orc 1", "Orc 2") == left


def test_the_gms_panel_opens_on_both_rulings():
    fight = Fight(mira=[HAMMER], approval="on")
    fight.do("Mira", "use Warhammer Orc 1", dice=[15, 4])
    plans = RULESET.ready_turns(fight.seen_by(GM), GM)
    assert [plan.orders[0].args["option"] for plan in plans] == ["Approve", "Reject"]


def test_a_higher_slot_is_named_only_if_one_is_left():
    fight = Fight(mira=[FLARE, "Slots 1: 0/2", "Slots 2: 0/1", "Slots 3: 1/1"])
    with pytest.raises(Refusal, match="add level:3"):
        fight.do("Mira", "use Flare Orc 1")
    fight.do("Mira", "use action:Flare targets:Orc 1 level:3", dice=[1, 1])
    assert "gains nothing from a higher slot" in fight.log("Mira")
    with pytest.raises(Refusal, match=r"has 0/2\. /table rest"):
        fight.do("Mira", "use Flare Orc 1")


def test_a_reaction_that_saves_a_spell_says_so():
    fight = Fight(mira=[HOLD, SHIELD])
    fight.do("Mira", "use Hold Orc 2", dice=[1])
    fight.do(GM, "use action:Scimitar targets:Mira who:Orc 1", dice=[9, 1, 1])
    fight.do("Mira", "use Shield")
    assert (fight.conditions("Orc 2"), "Hold holds after all" in fight.log()) == (["Paralyzed"], True)


def test_what_ends_for_the_dead_is_not_told():
    fight = Fight(mira=[HOLD])
    fight.do("Mira", "use Hold Orc 1", dice=[1])
    fight.do(GM, "set change:Hp -30 who:Orc 1")
    fight.do("Mira", "condition remove Concentrating")
    assert "no longer Paralyzed" not in fight.log()
    assert fight.conditions("Orc 1") == ["Dead"]


def test_the_panel_keeps_slots_ahead_of_other_tracks():
    others = ["Hit Dice: 3/3 d8", *(f"{name} uses: 1/1" for name in "ABCDEF")]
    fight = Fight(mira=[*others, "Slots 2: 1/1"])
    lines = [str(line) for line in RULESET.panel(fight.seen_by("Mira"), fight.seat("Mira"))]
    assert lines[1].startswith("Slots 1: 2/2 · Slots 2: 1/1 · A uses")


def test_a_long_private_sheet_is_marked_once_and_its_scores_fit_a_phone():
    fight = Fight()
    fight.do(GM, "npc add from:ogre")
    ogre = next(sheet for sheet in RULESET.sheets(fight.game, GM) if sheet.title == "Ogre")
    lines = [str(line) for line in ogre.fields["shared"]]
    assert lines[2:4] == ["Str: 19 (+4) · Dex: 8 (-1)", "Con: 16 (+3) · Int: 5 (-3)"]


def test_reveal_and_end_alone_are_not_the_maps_or_the_scenes():
    fight = Fight("none", turns=True)
    fight.do(GM, "npc add name:Imp hidden:yes; reveal Imp; end")
    assert (fight.sheet("Imp").hidden, fight.state.sequence) == (False, None)
