"""The turns that the panel offers in a fight."""

from rules.engine import runner
from rules.games.open_table import RULESET
from tests.rules.games.open_table.positions import command
from tests.support.bench import Bench

MACE = "Mace: +5 to hit, 1d6+3"
ORC = "Hp 15/15, AC 13, Speed 30 ft, Axe: +5 to hit, 1d12+3"


def fight(sheet, *, system="5e", orc=ORC, at=None):
    """Ann is up first, then Bo, then three orcs. `at` lays a map."""
    table = Bench(RULESET, "Ann", "Bo", options={"system": system}, has_gm=True)
    command(table, "Ann", "sheet paste", text=f"Hp 20/20, AC 16, Slots 1: 1/1, {sheet}")
    command(table, "Bo", "sheet paste", text="Hp 20/20, AC 11")
    command(table, "gm", "npc add", name="Orc x3", sheet=orc)
    if at:
        table.do("gm", "grid new 20x12")
        for who, cell in at.items():
            command(table, "gm", "grid place", who=who, at=cell)
    table.do("gm", "order start fixed")
    return table


def offered(table, who):
    return {plan.describe().title: plan for plan in RULESET.ready_turns(table.seen_by(who), table.seat(who))}


def play(table, who, title):
    plan, seat = offered(table, who)[title], table.seat(who)
    move = runner.as_move(table.game, seat, list(plan.orders), ends_turn=plan.ends_turn)
    assert not table.run(seat, move).stopped


def to_the_orcs(table):
    table.do("Ann", "done")
    table.do("Bo", "done")


def test_a_table_with_no_actions_is_offered_nothing():
    table = fight("Dagger: 1d20+3", system="none", orc="Hp 7/7")
    assert (offered(table, "Ann"), RULESET.shortcuts(table.seen_by("Ann"), "s1")) == ({}, [])


def test_the_worst_hurt_foe_comes_first_and_the_turn_ends():
    table = fight(MACE)
    table.do("gm", "set Hp -10 who:Orc 2; set Hp -15 who:Orc 1")
    assert list(offered(table, "Ann")) == ["Mace at Orc 2", "Mace at Orc 3"]
    assert offered(table, "Bo") == {}
    play(table, "Ann", "Mace at Orc 2")
    assert table.game.waiting() == ["s2"]


def test_a_fallen_friend_is_healed_first_and_a_bonus_action_keeps_the_turn():
    table = fight(f"{MACE}, Word: heals 1d4+3, bonus action, costs Slots 1")
    table.do("gm", "set Hp 0 who:Bo")
    play(table, "Ann", next(iter(offered(table, "Ann"))))
    assert table.state.sheet("s2").fields[0].amount >= 4
    assert next(iter(offered(table, "Ann"))) == "Mace at Orc 1"


def test_once_the_action_is_spent_only_the_end_of_the_turn_is_left():
    table = fight(MACE)
    table.do("Ann", "use Mace Orc 1")
    assert list(offered(table, "Ann")) == ["End your turn"]


def test_odds_are_exact_and_only_against_an_ac_that_the_seat_can_see():
    table = fight(MACE)
    assert offered(table, "Ann")["Mace at Orc 1"].describe().odds == ""
    table.do("gm", "set AC 13 who:Orc 1 visibility:public")
    assert offered(table, "Ann")["Mace at Orc 1"].describe().odds == "65% to hit."  # 8 or more.
    table.do("gm", "condition add Prone who:Orc 1")
    assert offered(table, "Ann")["Mace at Orc 1"].describe().odds == "88% to hit."  # 1 - 0.35 * 0.35


def test_pathfinder_strikes_with_the_actions_that_a_stride_leaves():
    assert "Mace ×3 at Orc 1" in offered(fight(MACE, system="pf2e"), "Ann")
    table = fight(MACE, system="pf2e", at={"Ann": "A1", "Orc 1": "E1"})
    play(table, "Ann", "Mace ×2 at Orc 1")
    assert table.state.battle_map.tokens["s1"].cell == "D1"


def test_an_area_is_suggested_only_where_it_spares_friends():
    hands = f"{MACE}, Flames: DC 13 Dex save, 3d6 fire, half, 15 ft cone, costs Slots 1"
    clear = fight(hands, at={"Ann": "A5", "Bo": "A9", "Orc 1": "C5", "Orc 2": "D5"})
    assert "Flames at Orc 1 and Orc 2" in offered(clear, "Ann")
    between = fight(hands, at={"Ann": "A5", "Bo": "C5", "Orc 1": "B5", "Orc 2": "D5"})
    assert not any("Flames" in title for title in offered(between, "Ann"))


def test_monsters_on_a_map_each_go_for_the_nearest_within_their_speed():
    table = fight(MACE, at={"Ann": "A1", "Bo": "A12", "Orc 1": "E1", "Orc 2": "E12", "Orc 3": "T1"})
    to_the_orcs(table)
    assert offered(table, "gm")["Each goes for the nearest"].describe().purpose == (
        "Orc 1: Axe at Ann (50% to hit). Orc 2: Axe at Bo (75% to hit). Orc 3 can only come closer."
    )
    play(table, "gm", "Each goes for the nearest")
    assert [token.cell[0] for token in table.state.battle_map.tokens.values()][2:] == ["B", "B", "N"]
    assert ("⚠" in table.log(), table.game.round) == (False, 2)


def test_a_legendary_action_is_not_suggested_for_the_monsters_own_turn():
    tail = "Legendary Actions: 3/3 per round; Tail: +9 to hit, 4d8, costs Legendary Actions"
    table = fight(MACE, orc=f"Hp 15/15; Axe: +5 to hit, 1d6; {tail}")
    table.do("gm", "set Hp -15 who:Orc 1; set Hp -15 who:Orc 2")
    to_the_orcs(table)
    assert sorted(offered(table, "gm")) == ["Orc 3: Axe at Ann", "Orc 3: Axe at Bo"]


def test_the_panel_says_how_near_a_friend_is_to_death():
    table = fight(MACE, system="pf2e")
    table.do("gm", "condition add Sickened 1 who:Bo; set Hp -20 who:Bo")
    assert "Bo (0/20, Dying 1, " in " ".join(map(str, RULESET.panel(table.seen_by("Ann"), "s1")))
