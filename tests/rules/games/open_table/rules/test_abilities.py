"""A score's bonus is (score - 10) / 2, rounded down, and stands in for what a d20 sheet does not list."""

import pytest

from rules.engine import GM, Refusal
from rules.games.open_table import RULESET
from tests.rules.games.open_table.combat.fights import Fight

SCORES = ["STR: 8", "Dexterity: 16", "Wis: 12 (+1)", "Prof: +2", "Stealth: +7"]


@pytest.mark.parametrize(
    ("system", "name", "expected"),
    [
        ("5e", "Dex", 3),
        ("5e", "Str", -1),
        ("5e", "Dex Save", 3),
        ("5e", "Athletics", -1),
        ("5e", "Perception", 1),
        ("5e", "Stealth", 7),
        ("5e", "Init", 3),
        ("pf2e", "Thievery", 3),
        ("none", "Dex", 16),
    ],
)
def test_what_a_roll_reads(system, name, expected):
    fight = Fight(system, mira=SCORES)
    assert int(RULESET.roll_field(fight.game, fight.seat("Mira"), name)) == expected


def test_an_action_adds_the_bonus_of_a_bare_score():
    fight = Fight(mira=[*SCORES, "Bow: +@Dex+@Prof to hit, 1d8+@Dex piercing"])
    fight.do("Mira", "use Bow Orc 1; use Bow Orc 2", dice=[9, 10, 4])
    assert fight.hp("Orc 1", "Orc 2") == [30, 30 - (4 + 3)]  # 14 misses AC 15, and 15 hits.


@pytest.mark.parametrize(("system", "bonus"), [("5e", 3), ("pf2e", 6), ("none", 0)])
def test_initiative_without_an_init(system, bonus):
    fight = Fight(system, mira=[*SCORES, "Perception: +6"])
    fight.do(GM, "order start kind:initiative who:Mira", dice=[10])
    assert fight.state.sequence.places[0].score == 10 + bonus


@pytest.mark.parametrize("call", ["Dex save", "Dexterity saving throw", "Acrobatics", "1d20+@{Dex Save}"])
def test_monsters_are_called_by_a_name_that_their_sheet_lacks(call):
    fight = Fight(orcs=["Dex: 14 (+2)"])
    fight.do(GM, f"call dice:{call} who:Orc 1", dice=[9])
    assert "Orc 1 11, from a private field" in fight.log()


@pytest.mark.parametrize("call", ["DC 12 Dex save", "Dex save DC 12"])
@pytest.mark.parametrize(("face", "verdict"), [(9, "a success"), (8, "a failure")])
def test_a_call_with_a_dc_says_who_met_it(call, face, verdict):
    fight = Fight(mira=SCORES)
    fight.do(GM, f"call dice:{call} who:Mira")
    fight.do("Mira", "choose Roll", dice=[face])
    assert f"= {face + 3}, {verdict}" in fight.log()


def test_a_call_for_a_name_that_nobody_has_says_so():
    with pytest.raises(Refusal, match="neither dice nor a number on those sheets"):
        Fight("none").do(GM, "call Dex save")
