"""Monsters that people upload. These are made up."""

import pytest

from rules.engine import Refusal
from rules.games.open_table.srd import monsters

SCORES = dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 13)
FIRE = {"damage_dice": "2d6", "damage_type": {"name": "Fire"}}


def lines(**more):
    return dict(
        monsters.stat_block({"name": "Newt", "hit_points": 9, "armor_class": 12} | SCORES | more).lines
    )


def test_the_least_that_makes_a_monster():
    made = lines(speed=None)
    assert (made["Hp"], made["AC"], made["Init"], made["Cha"]) == ("9/9", "12", "+1", "13 (+1)")


def test_the_text_wins_over_the_keys_beside_it():
    words = (
        "Newt spits in a 15-foot cone: DC 12 Dexterity saving throw, 7 (2d6) fire damage, or half as much."
    )
    dc = {"dc_type": {"name": "CON"}, "dc_value": 3, "success_type": "none"}
    usage = {"type": "recharge after rest"}
    made = lines(actions=[{"name": "Spit", "desc": words, "dc": dc, "usage": usage}])
    assert made["Spit"] == "DC 12 Dex save, 2d6 fire, half, 15 ft cone, costs Spit uses"
    assert made["Spit uses"] == "1/1 per short rest"


def test_the_keys_serve_where_there_is_no_text_and_the_rest_is_named():
    made = lines(
        actions=[{"name": "Hp", "attack_bonus": 3, "damage": [FIRE]}, {"name": "Sulk", "desc": "It sulks."}]
    )
    assert (made["Hp"], made["Hp (action)"], made["Other Actions"]) == ("9/9", "+3 to hit, 2d6 fire", "Sulk")


def test_defences_name_each_type_and_what_gets_past():
    listed = ["cold", "piercing and slashing from nonmagical attacks that aren't silvered"]
    made = lines(damage_resistances=listed)
    assert made["Resistances"] == "cold, nonmagical nonsilvered piercing, nonmagical nonsilvered slashing"


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"hit_points": "lots"}, "hit_points"),
        ({"hit_points": None}, "hit_points"),
        ({"strength": 10**30}, "strength"),
        ({"armor_class": []}, "armor_class"),
        ({"challenge_rating": float("nan")}, "challenge_rating"),
        ({"actions": [{"name": "Bite"}] * 41}, "actions"),
        ({"actions": [{"name": "Bite", "desc": "x" * 4001}]}, "desc"),
        ({"actions": [{"name": "Bite", "damage": [FIRE | {"damage_dice": "@Hp"}]}]}, "such as 2d6"),
        (
            dict.fromkeys(
                ("actions", "legendary_actions"),
                [{"name": "A" * 40, "attack_bonus": 1, "damage": [FIRE] * 10}] * 40,
            ),
            "at most",
        ),
    ],
)
def test_a_damaged_monster_is_refused_with_the_cause(more, cause):
    with pytest.raises(Refusal, match=cause):
        lines(**more)
