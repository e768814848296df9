"""Action lines, as people write them and as the bestiary does."""

import random
from typing import get_args

import pytest

from rules.games.open_table.action_lines.model import (
    Area,
    Cost,
    Damage,
    Inflicted,
    Save,
    Shape,
    SheetAction,
    Trait,
    Until,
    Upcast,
    Use,
)
from rules.games.open_table.action_lines.reading import read
from rules.games.open_table.action_lines.writing import write
from rules.games.open_table.rules.sheet import sheet_actions
from rules.kit import UserText

SLOT = (Cost("Slots 1"),)
SLASH = Damage("1d8+3", "slashing")


def sword(**more):
    return SheetAction(**{"to_hit": "+5", "damage": (SLASH,)} | more)


def fire(dice):
    return (Damage(dice, "fire"),)


LINES = {
    "+5 to hit, 1d8+3 slashing": sword(),
    "+5 (1d8 + 3 Slashing)": sword(),
    "atk +5, dmg 1D8+3 S": sword(),
    "1d8+3 slashing, +5 to hit": sword(),
    "1d20+5, 1d8+3 slashing damage.": sword(),
    "attack +5, damage 1d8+3": sword(damage=(Damage("1d8+3"),)),
    "+5, 1d8+3": sword(damage=(Damage("1d8+3"),)),
    "−1 to hit, 1 piercing damage": SheetAction(to_hit="-1", damage=(Damage("1", "piercing"),)),
    "1d20+@Dex, 1d4+DEX": SheetAction(to_hit="+@Dex", damage=(Damage("1d4+@Dex"),)),
    "+5 to hit, 1d8+3 slashing, x2": sword(times=2),
    "2 attacks, +5 to hit, 1d8+3 slashing plus 1d6 fire": sword(times=2, damage=(SLASH, *fire("1d6"))),
    "+5 (1d8+3 slashing/19-20)": sword(crits_from=19),
    "+5 [+1/-3] (deadly d8, reach 10 feet), Damage 1d8+3 slashing": sword(
        traits=("agile",), deadly=8, reach=10
    ),
    "+5 to hit, 1d8+3 slashing, Poisoned for 2 rounds": sword(inflicts=(Inflicted("Poisoned", 2),)),
    "+5 to hit, DC 11 Str save or Prone, 1d8+3 slashing": sword(
        save=Save("11", "Str", inflicts=(Inflicted("Prone"),))
    ),
    "DC 13 Dex save, 3d6 fire, half, costs Slots 1": SheetAction(
        save=Save("13", "Dex", "half", fire("3d6")), costs=SLOT
    ),
    "15 ft cone, 3d6 fire, Dex save for half, 1st-level slot, +1d6 per level": SheetAction(
        save=Save("@{Spell DC}", "Dex", "half", fire("3d6")),
        costs=SLOT,
        area=Area("cone", 15),
        upcast=Upcast("1d6"),
    ),
    "6d6 fire (DC 19 basic Reflex), 20-foot burst": SheetAction(
        save=Save("19", "Reflex", "basic", fire("6d6")), area=Area("burst", 20)
    ),
    "Will DC 17 or frightened 1 until the end of its next turn": SheetAction(
        save=Save("17", "Will", inflicts=(Inflicted("Frightened 1", until=Until("end", "target")),))
    ),
    "3 darts, 1d4+1 force, costs Slots 1, +1 dart per level": SheetAction(
        damage=(Damage("1d4+1", "force"),), times=3, costs=SLOT, upcast=Upcast(times=1)
    ),
    "heals 1d8+3, costs Slots 1": SheetAction(heals="1d8+3", costs=SLOT),
    "1d4+4 temp hp, self, costs 2 Ki": SheetAction(temp_hp="1d4+4", traits=("self",), costs=(Cost("Ki 2"),)),
    "reaction, +5 AC, costs Slots 1": SheetAction(ac_bonus=5, traits=("reaction",), costs=SLOT),
    "reaction, half damage": SheetAction(halves=True, traits=("reaction",)),
    "reaction, reduce damage by 1d10+5": SheetAction(blocks="1d10+5", traits=("reaction",)),
    "Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Slashing damage.": sword(reach=5, traits=("melee",)),
    "Dexterity Saving Throw: DC 12, each creature in a 30-foot-long, 10-foot-wide Line. Failure: 14 (4d6) Fire "
    "damage. Success: Half damage.": SheetAction(
        save=Save("12", "Dex", "half", fire("4d6")), area=Area("line", 30, 10)
    ),
    "Ranged Weapon Attack: +5 to hit, range 20/60 ft., one target. Hit: 7 (1d8 + 3) slashing damage, and the target "
    "must make a DC 11 Constitution saving throw, taking 7 (2d6) fire damage on a failed save, or half as much damage "
    "on a successful one.": sword(
        range=20, long_range=60, traits=("ranged",), save=Save("11", "Con", "half", fire("2d6"))
    ),
}


def test_lines_are_read_as_they_were_meant():
    assert {line: read(line) for line in LINES} == LINES


@pytest.mark.parametrize(
    ("written", "remark"),
    [
        (" (1d10+3 two-handed)", "1d10+3 two-handed"),
        (" plus 2d6 radiant against undead", "plus 2d6 radiant against undead"),
        (" plus 1d6 persistent fire", "plus 1d6 persistent fire"),
        (", or 1d10+3 with both hands", "or 1d10+3 with both hands"),
        (
            ". If it moved 20 feet, the target takes 2d6 fire damage",
            "If it moved 20 feet, the target takes 2d6 fire damage",
        ),
        (", Prone if it is Small", "Prone if it is Small"),
        (", half", "half"),
        (", glows", "glows"),
    ],
)
def test_what_holds_only_sometimes_is_left_to_the_gm(written, remark):
    assert read(f"+5 to hit, 1d8+3 slashing{written}") == sword(remarks=(remark,))


def test_ordinary_fields_are_no_actions():
    ordinary = {
        "Gold": "12 gp", "Dex": "+3", "Stealth": "1d20+@Dex", "Heal": "1d20+5", "Scores": "4d6kh3 x6", "Luck": "2d6",
        "Shield": "+2 AC", "Rope": "costs 1 gp", "Mood": "frightened", "Bow": "+2 Atk, +2 Def, 4 Rng",
        "Notes": "DC 15 Dex save, 2d6 fire", "Clue": "the trap was DC 15 Dex save, 2d6 fire", "Pack": "rope, torch x2",
    }  # fmt: skip
    assert [name for name, value in ordinary.items() if sheet_actions.read(name, value)] == []


def any_action(luck):
    def some(make, most=2):
        return tuple(make() for _ in range(luck.randint(0, most)))

    def maybe(value, otherwise):
        return value if luck.random() < 0.3 else otherwise

    def dice():
        return luck.choice(
            ["1d8+3", "2d6", "7", "1d4-1", "1d8+@Str", "2d6+1d4+@{Spell Mod}", "1d20", "(@Level/2)d6"]
        )

    def damage():
        return Damage(dice(), luck.choice(["", "fire", "slashing", "poison", "holy"]))

    def inflicted():
        until = Until(luck.choice(["start", "end"]), luck.choice(["user", "target"]))
        lasts = luck.choice([{}, {"rounds": luck.randint(1, 12)}, {"until": until}])
        return Inflicted(luck.choice(["Prone", "Frightened 2", "Off-guard", "Marked for Death"]), **lasts)

    failing = some(damage)
    success = luck.choice(["none", "half", "basic"]) if failing else "none"
    save = Save(
        luck.choice(["13", "@{Spell DC}"]), luck.choice(["Dex", "Will"]), success, failing, some(inflicted)
    )
    near = maybe(luck.choice([5, 80]), None)
    parts = {
        "to_hit": luck.choice(["+5", "-1", "+@Str+@Prof", "+3+1d4"]),
        "damage": some(damage),
        "inflicts": some(inflicted),
        "save": save,
        "heals": dice(),
        "temp_hp": dice(),
        "times": luck.randint(2, 20),
        "uses": (Use("Bite (Wolf Form)"), Use("Claw", 2)),
        "costs": some(lambda: Cost(luck.choice(["Slots 3", "Ki 2", "Focus", "Breath (3/Day) uses"]))),
        "level": luck.randint(0, 9),
        "upcast": Upcast(*luck.choice([("1d8+8", 0), ("", 1), ("5", 2)]), luck.randint(1, 3)),
        "recharge": luck.randint(2, 6),
        "area": Area(luck.choice(get_args(Shape)), 30, luck.choice([5, 10])),
        "reach": luck.choice([0, 5, 15]),
        "traits": tuple(luck.sample(get_args(Trait), 2)),
        "crits_from": 19,
        "deadly": 10,
        "fatal": 12,
        "remarks": ("escape DC 13", "1d10 with two hands, or 2d6 fire")[: luck.randint(1, 2)],
    }
    chosen = {name: part for name, part in parts.items() if luck.random() < 0.3}
    core = luck.choice(["to_hit", "save", "heals", "temp_hp", "uses"])
    return SheetAction(**chosen | {core: parts[core]}, range=near, long_range=near and maybe(320, None))


def test_any_action_reads_back_from_its_line_and_from_its_field():
    luck = random.Random(1)
    for _ in range(150):
        action = any_action(luck)
        line = sheet_actions.line_of(sheet_actions.as_field(UserText("Trick"), action))
        assert (line, read(line)) == (write(action), action)
