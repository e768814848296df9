import pytest

from rules.engine import GM, Refusal
from tests.rules.games.open_table.combat.fights import HAMMER, SHIELD, Fight


def orcs_turn(**sheets):
    fight = Fight(turns=True, **sheets)
    fight.done("Mira", "Tor")
    return fight


def test_shield_turns_every_hit_that_it_can_and_guards_until_the_next_turn():
    fight = orcs_turn(mira=[SHIELD])
    fight.do(GM, "use Scimitar Mira", dice=[8, 1, 13, 2, 12, 3])
    assert "Shield" in fight.log("Mira")
    assert "Shield" not in fight.log("Tor")
    fight.do("Mira", "use Shield")
    assert (fight.hp("Mira"), fight.number("Mira", "Slots 1")) == ([16], 1)
    fight.do(GM, "use Scimitar Mira who:Orc 1, Orc 2", dice=[12, 13, 1])
    with pytest.raises(Refusal, match="reacted already"):
        fight.do("Mira", "use Shield")
    fight.done(GM)
    assert fight.conditions("Mira") == []


@pytest.mark.parametrize("dice", [[13, 1], [20, 1, 1]])
def test_a_shield_that_would_not_help_costs_nothing(dice):
    fight = orcs_turn(mira=[SHIELD, "AC: 12" if dice[0] == 13 else "AC: 23"])
    fight.do(GM, "use Scimitar Mira who:Orc 1", dice=dice)
    assert "Shield" not in fight.log("Mira")
    with pytest.raises(Refusal, match="would not have stopped"):
        fight.do("Mira", "use Shield")


def test_a_hit_can_be_answered_until_the_next_turn_ends():
    fight = orcs_turn(mira=[SHIELD], tor=[SHIELD])
    fight.do(GM, "use Scimitar Mira, Tor who:Orc 1, Orc 2", dice=[8, 1, 8, 1], end=True)
    fight.do("Mira", "use Shield", end=True)
    assert (fight.hp("Mira"), fight.conditions("Mira"), fight.waiting()) == ([20], [], ["Mira"])
    fight.done("Mira", "Tor")
    with pytest.raises(Refusal, match="none to answer"):
        fight.do("Tor", "use Shield")
    fight.do(GM, "use Scimitar Mira who:Orc 1", dice=[8, 1])
    fight.do("Mira", "use Shield")


def test_shield_undoes_a_fall_a_condition_and_a_lost_spell():
    bite = "Bite: +4 to hit, 1d6+2 piercing, Poisoned"
    fight = orcs_turn(mira=[SHIELD, "Hp: 3/20"], orcs=[bite])
    fight.give("Mira", "Concentrating")
    fight.do(GM, "use Bite Mira who:Orc 1", dice=[8, 6])
    fight.do(GM, "done", dice=[5])
    assert (fight.sheet("Mira").health, fight.waiting()) == ("down", ["Tor"])
    fight.do("Mira", "use Shield")
    assert fight.hp("Mira") == [3]
    assert set(fight.conditions("Mira")) - {"+5 AC"} == {"Concentrating"}
    assert not fight.sheet("Mira").death_saves


def test_a_later_hit_still_counts_in_full_when_an_earlier_one_is_turned():
    fight = orcs_turn(mira=[SHIELD, "Hp: 6/20"])
    fight.do(GM, "use Scimitar Mira who:Orc 1, Orc 2", dice=[8, 3, 19, 6])
    fight.do("Mira", "use Shield")
    assert (fight.hp("Mira"), fight.sheet("Mira").health) == ([0], "down")


@pytest.mark.parametrize(
    ("line", "dice", "left"),
    [("Uncanny Dodge: reaction, halves damage", [], 14), ("Deflect: reaction, blocks 1d10", [5], 15)],
)
def test_a_reaction_lessens_the_worst_hit(line, dice, left):
    fight = orcs_turn(mira=[line])
    fight.do(GM, "use Scimitar Mira who:Orc 1, Orc 2", dice=[19, 1, 19, 5])
    fight.do("Mira", f"use {line.partition(':')[0]}", dice=dice)
    assert fight.hp("Mira") == [left]


def test_a_monster_parries_the_blow_that_killed_it():
    fight = Fight(mira=[HAMMER], orcs=["Hp: 4/4", "Parry: reaction, melee, +2 AC"], turns=True)
    fight.do("Mira", "use Warhammer Orc 2", dice=[11, 1])
    assert "Parry" in fight.log(GM)
    assert fight.seen_by("Mira").state.sheet("orc2").fight is None
    fight.do(GM, "use Parry")
    assert (fight.hp("Orc 2"), fight.conditions("Orc 2")) == ([4], [])
