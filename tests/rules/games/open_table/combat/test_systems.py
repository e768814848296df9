import pytest

from rules.engine import GM, Refusal
from tests.rules.games.open_table.combat.fights import HAMMER, HANDS, Fight

BOW = "Bow: +5 to hit, range 80/320 ft, 1d8+3 piercing"


@pytest.mark.parametrize(
    ("mine", "theirs", "words", "dice", "dealt", "why"),
    [
        ([], [], "Warhammer +20", [1], 0, "natural 1"),
        ([], [], "Warhammer -20", [20, 1, 2], 6, "natural 20"),
        (["Poisoned"], [], "Warhammer", [20, 2], 0, "disadvantage: Poisoned"),
        (["Poisoned", "Blinded"], [], "Warhammer adv", [10, 1], 4, "cancel"),
        (["Exhaustion 2"], [], "Warhammer", [10, 1], 4, ""),
        (["Exhaustion 3"], [], "Warhammer", [10, 9], 0, "Exhaustion 3"),
        (["Invisible"], [], "Warhammer", [2, 10, 1], 4, "advantage: Invisible"),
        ([], ["Prone"], "Warhammer", [2, 10, 1], 4, "advantage: Orc 1 is Prone"),
        ([], ["Prone"], "Bow", [2, 10], 0, "disadvantage: Orc 1 is Prone"),
        ([], ["Dodging"], "Warhammer", [2, 10], 0, "Dodging"),
        ([], ["Dodging", "Incapacitated"], "Warhammer", [10, 1], 4, ""),
        ([], ["Paralyzed"], "Warhammer", [2, 10, 1, 1], 5, "critical"),
        ([], ["Paralyzed"], "Bow", [2, 10, 1], 4, ""),
        ([], ["Petrified"], "Bow", [2, 10, 2], 2, "resisted"),
        ([], ["Cover +2 AC"], "Bow", [11], 0, "Cover"),
        ([], ["Stunned"], "Burning Hands", [1, 1, 1], 3, "no roll"),
        ([], ["Restrained"], "Burning Hands", [20, 12, 1, 1, 1], 3, "disadvantage"),
    ],
)
def test_fifth_edition_conditions(mine, theirs, words, dice, dealt, why):
    fight = Fight(mira=[HAMMER, HANDS, BOW])
    fight.give("Mira", *mine)
    fight.give("Orc 1", *theirs)
    fight.do("Mira", f"use {words} targets:Orc 1", dice=dice)
    assert fight.hp("Orc 1") == [30 - dealt]
    assert why in fight.log()


@pytest.mark.parametrize(
    ("system", "defences", "weapon", "dealt"),
    [
        ("5e", ["Resistances: fire, slashing"], "", 3),
        ("5e", ["Immunities: slashing"], "", 0),
        ("5e", ["Vulnerabilities: slashing", "Resistances: slashing"], "", 6),
        ("5e", ["Resistances: nonmagical slashing"], ", magical", 7),
        ("5e", ["Immunities: nonmagical nonsilvered slashing"], ", adamantine", 0),
        ("5e", ["Immunities: nonmagical nonsilvered slashing"], ", silvered", 7),
        ("5e", ["Immunities: nonmagical nonadamantine slashing"], ", adamantine", 7),
        (
            "5e",
            ["Damage Resistances: cold; piercing, slashing, and bludgeoning from nonmagical attacks"],
            "",
            3,
        ),
        (
            "5e",
            ["Immunities: piercing and slashing from nonmagical attacks that aren't silvered"],
            ", silvered",
            7,
        ),
        ("pf2e", ["Resistances: physical 3, all 2"], "", 4),
        ("pf2e", ["Resistances: physical 5 (except silver)"], ", silvered", 7),
        ("pf2e", ["Weaknesses: slashing 5, fire 9", "Resistances: all 2"], "", 10),
        ("pf2e", ["Resistances: slashing 10"], "", 0),
    ],
)
def test_defences_against_seven_slashing(system, defences, weapon, dealt):
    fight = Fight(system, mira=[f"Sword: +5 to hit, 7 slashing{weapon}"], orcs=defences)
    fight.do("Mira", "use Sword Orc 1", dice=[10])
    assert fight.hp("Orc 1") == [30 - dealt]


def test_magic_resistance_and_condition_immunity():
    mira = ["Hold: DC 13 Wis save, Paralyzed, costs Slots 1", "Trip: DC 13 Str save, Prone"]
    fight = Fight(mira=mira, orcs=["Traits: Magic Resistance", "Condition Immunities: paralyzed"])
    fight.do("Mira", "use Hold Orc 1; use Trip Orc 1", dice=[1, 2, 3])
    assert "advantage: Magic Resistance" in fight.log()
    assert fight.conditions("Orc 1") == ["Prone"]


def test_the_stunned_cannot_act():
    fight = Fight(mira=[HAMMER])
    fight.give("Mira", "Stunned")
    with pytest.raises(Refusal, match="Stunned, and cannot act"):
        fight.do("Mira", "use Warhammer Orc 1")


def test_the_multiple_attack_penalty_grows_and_starts_afresh_each_turn():
    fight = Fight("pf2e", mira=[HAMMER, "Dagger: +5 to hit, 1d4 piercing, agile"], turns=True)
    totals = []
    for weapon in ("Warhammer", "Dagger", "Warhammer", "Dagger", "", "Dagger", "Warhammer"):
        if not weapon:
            fight.done("Mira", "Tor", GM)
            continue
        fight.do("Mira", f"use {weapon} Orc 1", dice=[9])
        totals.append(int(fight.log().split("= ")[1].split(",")[0]))
    assert totals == [14, 10, 4, 6, 14, 9]


@pytest.mark.parametrize(
    ("mine", "theirs", "lowest_hit"),
    [
        ([], ["Off-Guard", "Prone"], 8),
        ([], ["Off-Guard", "Frightened 2", "Sickened 1"], 6),
        (["Frightened 1", "Prone"], [], 13),
        ([], ["Shield Raised", "Flat-footed"], 10),
    ],
)
def test_pathfinders_penalties_stack_only_across_kinds(mine, theirs, lowest_hit):
    fight = Fight("pf2e", mira=[HAMMER])
    fight.give("Mira", *mine)
    fight.give("Orc 1", *theirs)
    fight.do("Mira", "use Warhammer Orc 1", dice=[lowest_hit - 1])
    fight.do("Mira", "use Warhammer Orc 1", dice=[lowest_hit, 1])
    assert fight.hp("Orc 1") == [26]


def test_a_raised_shield_lasts_until_the_next_turn():
    fight = Fight("pf2e", turns=True)
    fight.do("Mira", "use Raise a Shield")
    fight.done("Mira", "Tor")
    fight.do(GM, "use Scimitar Mira who:Orc 1", dice=[9])
    fight.done(GM)
    assert fight.conditions("Mira") == []
