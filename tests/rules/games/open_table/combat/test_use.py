import pytest

from rules.engine import GM, Refusal, Stream, legal, runner
from rules.games.open_table import RULESET
from tests.rules.games.open_table.combat.fights import HAMMER, HANDS, SHIELD, Fight

ORCS = ("Orc 1", "Orc 2", "Orc 3")


def test_an_attack_meets_the_ac_and_hides_the_foes_numbers():
    fight = Fight(mira=[HAMMER])
    fight.do("Mira", "use Warhammer Orc 1", dice=[9])
    fight.do("Mira", "use Warhammer Orc 1", dice=[10, 4])
    assert fight.hp("Orc 1") == [23]
    assert fight.log() == (
        "Mira Warhammer at Orc 1: [10] (#2) +5 = 15, a hit · [4] (#3) + 3 = 7 bludgeoning · hurt."
    )
    fight.do(GM, "use Scimitar Mira who:Orc 1", dice=[8, 1])
    assert fight.log() == (
        "Orc 1 Scimitar at Mira: [8] (#4) → 12 against AC 12, a hit · [1] (#5) → 3 slashing · Hp 20 → 17/20."
    )


@pytest.mark.parametrize(
    ("words", "dice", "left"),
    [
        ("Warhammer at Orc 1, Orc 2", [10, 1, 10, 2], [26, 25, 30]),
        ("warh orc 2 adv", [1, 10, 1], [30, 26, 30]),
        ("Warhammer Orc 2 dis", [1, 20], [30, 30, 30]),
        ("Warhammer Orc 1 +1d4", [7, 3, 1], [26, 30, 30]),
        ("Warhammer Orc 1 bonus:-1d4", [10, 1], [30, 30, 30]),
        ("Warhammer Orc 2 +3", [7, 1], [30, 26, 30]),
        ("Warhammer Orc 2 +3", [6], [30, 30, 30]),
        ("Warhammer Orc 2 +1d6 fire", [10, 1, 6], [30, 20, 30]),
        ("Warhammer Orc", [10, 1], [26, 30, 30]),
        ("Warhammer x2 Orc 3", [10, 1, 10, 1], [30, 30, 22]),
        ("Warhammer x2 Orc 3 with Sneak Attack", [2, 20, 1, 1, 2, 2, 2, 2], [30, 30, 17]),
        ("Warhammer Orc 1 extra:1d6 fire", [10, 1, 6], [20, 30, 30]),
        ("Warhammer", [10, 1], [30, 30, 30]),
        ("Burning Hands at Orc 1, Orc 2", [12, 13, 1, 2, 4], [23, 27, 30]),
        ("Burning Hands Orc level 2", [1, 1, 1, 1, 1, 1, 1], [26, 26, 26]),
        ("Magic Missile Orc 1, Orc 2", [1, 2, 3], [25, 26, 30]),
    ],
)
def test_loose_words(words, dice, left):
    missile = "Magic Missile: 3 darts, 1d4+1 force"
    fight = Fight(mira=[HAMMER, HANDS, missile, "Sneak Attack: 2d6", "Slots 2: 1/1"])
    fight.do("Mira", f"use {words}", dice=dice)
    assert fight.hp(*ORCS) == left


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("Burning Hands Orc 1", "has 0/2"),
        ("Burning Hands Orc 1 level:3", "costs Slots 3"),
        ("Warhammer Orc 1 level:2", "no level to raise"),
        ("Warhammer Orc 7", "There is no “Orc 7”"),
        ("Warhammer Orc 2 please", "please"),
        ("Warhammer Ogre", "“Ogre” matches no target"),
        ("Warhammer Orc 1 who:Tor", "matches no name"),
        ("Warhammer x99 Orc 1", "at most 20"),
        ("Warhammer Orc 1 bonus:+999d6", "too many dice"),
        ("Warhammer Orc 1 extra:Fury", "Fury"),
        ("Axe Orc 1", "needs “Str”"),
        ("Dodge adv", "rolls no d20"),
    ],
)
def test_refusals_come_before_any_die(words, reason):
    fight = Fight(mira=[HAMMER, HANDS, "Slots 1: 0/2", "Axe: +5 to hit, 1d12+@Str slashing"])
    with pytest.raises(Refusal, match=reason):
        fight.do("Mira", f"use {words}")
    assert fight.counters.rolls == 0


def test_a_sheet_with_no_action_is_shown_how_to_write_one():
    with pytest.raises(Refusal, match="Write one"):
        Fight().do("Tor", "use Sword Orc 1")


def test_a_pact_slot_pays_and_casts_at_its_own_level():
    fight = Fight(mira=[HANDS, "Slots 1", "Pact Slots: 2/2", "Pact Level: 3"])
    fight.do("Mira", "use Burning Hands Orc 1", dice=[1, *[2] * 5])
    assert (fight.number("Mira", "Pact Slots"), fight.number("Orc 1")) == (1, 20)


def test_a_smite_is_paid_for_only_on_a_hit():
    fight = Fight(mira=[HAMMER, "Divine Smite: 2d8 radiant, costs Slots 1"])
    fight.do("Mira", "use Warhammer Orc 1 extra:smite", dice=[2])
    assert fight.number("Mira", "Slots 1") == 2
    fight.do("Mira", "use Warhammer Orc 1 extra:smite", dice=[10, 1, 5, 5])
    assert (fight.number("Mira", "Slots 1"), fight.number("Orc 1")) == (1, 16)


def test_later_attacks_move_on_when_a_target_falls():
    fight = Fight(mira=[HAMMER, "Multiattack: 3 Warhammer"], orcs=["Hp: 8/8"])
    fight.do("Mira", "use Multiattack Orc 1, Orc 2", dice=[10, 1, 10, 1, 10, 2])
    assert fight.hp(*ORCS) == [0, 3, 8]
    fight.do("Mira", "use Multiattack Orc 2", dice=[10, 1])
    assert "nobody left to attack" in fight.log()
    with pytest.raises(Refusal, match="is dead"):
        fight.do("Mira", "use Warhammer Orc 2")


def test_the_npcs_that_are_up_are_dealt_out_to_the_targets():
    fight = Fight(turns=True)
    fight.done("Mira", "Tor")
    assert not RULESET.only_optional_left(fight.game, GM)
    fight.do(GM, "use attack Mira, Tor", dice=[10, 1, 10, 2, 10, 3])
    assert fight.hp("Mira", "Tor") == [12, 16]
    assert RULESET.only_optional_left(fight.game, GM)


def test_a_rider_joins_the_hit_and_a_save_keeps_off_its_condition():
    sting = "Sting: +4 to hit, 1d4 piercing, DC 11 Con save, 2d6 poison, half, Poisoned"
    fight = Fight(orcs=[sting], mira=["Con: 14"])
    fight.do(GM, "use Sting Mira who:Orc 1", dice=[10, 2, 9, 3, 4])
    assert (fight.hp("Mira"), fight.conditions("Mira")) == ([15], [])
    fight.do(GM, "use Sting Mira who:Orc 1", dice=[10, 2, 8, 3, 4])
    assert (fight.hp("Mira"), fight.conditions("Mira")) == ([6], ["Poisoned"])
    assert "11" not in fight.log()


def test_healing_and_temp_hp_are_for_their_user_unless_another_is_named():
    aids = ["Cure Wounds: heals 1d8+3, costs Slots 1", "False Life: 1d4+4 temp hp"]
    fight = Fight(mira=[*aids, "Hp: 1/20"], tor=["Hp: 15/20"])
    fight.do("Mira", "use Cure Wounds; use Cure Wounds Tor; use False Life", dice=[2, 8, 1])
    assert fight.hp("Mira", "Tor") == [6, 20]
    assert (fight.number("Mira", "Temp Hp"), fight.number("Mira", "Slots 1")) == (5, 0)


def test_a_breath_recharges_as_its_users_turn_begins():
    fight = Fight(mira=["Fire Breath: DC 12 Dex save, 1d6 fire, recharge 5"], turns=True)
    fight.do("Mira", "use Fire Breath Orc 1", dice=[20])
    fight.done("Mira", "Tor")
    fight.do(GM, "done", dice=[4])
    with pytest.raises(Refusal, match="not recharged"):
        fight.do("Mira", "use Fire Breath Orc 1")
    fight.done("Mira", "Tor")
    fight.do(GM, "done", dice=[5])
    fight.do("Mira", "use Fire Breath Orc 1", dice=[20])


def test_what_a_sheet_lacks_is_said():
    fight = Fight(mira=[HAMMER, HANDS], orcs=["AC"], tor=["Hp"])
    fight.do("Mira", "use Warhammer Orc 1", dice=[19, 8])
    assert "no AC on the sheet" in fight.log()
    assert fight.hp("Orc 1") == [30]
    fight.do("Mira", "use Burning Hands Tor", dice=[5, 1, 1, 1])
    assert "no Dex save on the sheet" in fight.log()
    assert "no Hp on the sheet" in fight.log()


def test_with_no_system_a_20_is_only_a_number():
    fight = Fight("none", mira=[HAMMER], orcs=["Resistances: bludgeoning", "AC: 6"])
    fight.give("Mira", "Poisoned")
    fight.do("Mira", "use Warhammer x2 Orc 1", dice=[20, 1, 1, 1])
    assert fight.hp("Orc 1") == [22]
    fight.do(GM, "settings system:5e")
    fight.do("Mira", "use Warhammer Orc 1", dice=[20, 20, 1, 2])
    assert fight.hp("Orc 1") == [19]


def test_the_gm_has_monsters_save_and_roll():
    fight = Fight(orcs=["Dex: 14 (+2)"])
    fight.do(
        GM, "save dexterity 12 who:Orc 1, Orc 2, Tor damage:2d6 fire, half, Prone", dice=[9, 10, 11, 3, 4]
    )
    assert fight.hp("Orc 1", "Orc 2", "Tor") == [23, 27, 13]
    assert [fight.conditions(name) for name in ("Orc 1", "Orc 2")] == [["Prone"], []]
    fight.do(GM, "call 1d20+@Dex who:Orc 1, Mira", dice=[5])
    assert "Orc 1 7" in fight.log()
    assert fight.waiting() == ["Mira"]


@pytest.mark.parametrize("system", ["5e", "pf2e"])
def test_every_offered_use_is_accepted(system, thorough):
    mira = [
        HAMMER,
        HANDS,
        SHIELD,
        "Slots 2: 1/1",
        "Sneak Attack: 2d6",
        "Cure Wounds: heals 1d8, costs Slots 1",
    ]
    orcs = ["Hp: 9/9", "Parry: reaction, melee, +2 AC", "Roar: DC 12 Wis save, Stunned 1 round, recharge 6"]
    luck, used = Stream(system.encode()), 0
    for _ in range(40 if thorough else 1):
        fight = Fight(system, mira=mira, tor=[HAMMER], orcs=orcs, turns=True)
        while fight.counters.rolls < 60 and fight.state.sequence and fight.game.round < 8:
            seat = luck.choice([*fight.game.waiting(), *fight.game.waiting(), GM, "s1"])
            move = legal.random_move(fight.seen_by(seat), seat, luck)
            while move.action not in ("use", "save", "done", "rest", "condition add"):
                move = legal.random_move(fight.seen_by(seat), seat, luck)
            used += move.action == "use"
            fight.run(seat, runner.as_move(fight.game, seat, [move]))
    assert used > 5


def test_an_area_catches_those_in_it_and_a_far_target_is_warned_of():
    fight = Fight(mira=[f"{HANDS}, 15 ft cone", HAMMER])
    fight.do(GM, "grid new 10x10")
    for name, cell in {"Mira": "A5", "Orc 1": "B5", "Orc 2": "D5", "Orc 3": "H5"}.items():
        fight.do(GM, f"grid place who:{name} at:{cell}")
    fight.do("Mira", "use Burning Hands at D5", dice=[1, 1, 1, 1, 1])
    fight.do("Mira", "use Burning Hands at Orc 1", dice=[1, 1, 1, 1, 2])
    assert fight.hp(*ORCS) == [23, 23, 30]
    fight.do("Mira", "use Warhammer Orc 3", dice=[10, 1])
    assert "35 ft away, out of reach" in fight.log()


def test_a_player_acts_for_a_companion():
    fight = Fight()
    fight.do("Tor", "npc companion name:Rex sheet:Bite: +4 to hit, 2d4+2 piercing")
    fight.do("Tor", "use Bite Orc 1 who:Rex", dice=[11, 1, 1])
    assert fight.hp("Orc 1") == [26]
    with pytest.raises(Refusal):
        fight.do("Mira", "use Bite Orc 1 who:Rex")


def test_a_bonus_action_alone_does_not_end_the_turn():
    fight = Fight(mira=[HAMMER, "Healing Word: heals 2, bonus action"], turns=True)
    fight.do("Mira", "use Healing Word", end=True)
    assert fight.waiting() == ["Mira"]
    fight.do("Mira", "use Warhammer Orc 1; use Healing Word", end=True)
    assert fight.waiting() == ["Tor"]
