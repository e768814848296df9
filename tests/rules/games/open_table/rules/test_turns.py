import pytest

from rules.engine import Refusal, UserText, runner
from rules.games.open_table import RULESET
from tests.rules.games.open_table.positions import sheet
from tests.support.bench import Bench


def test_play_is_free_and_a_gm_may_start_alone():
    bench = Bench(RULESET, has_gm=True)
    bench.do("gm", "npc add Ogre")
    assert bench.waiting() == []
    with pytest.raises(Refusal, match="Play is free"):
        bench.do("gm", "done")


def test_a_fixed_order_goes_one_at_a_time_and_round_again(table):
    table.do("gm", "order start fixed who:Cy, Ann")
    with pytest.raises(Refusal, match="waiting for Cy"):
        table.do("Ann", "done")
    table.do("Cy", "done")
    assert (table.waiting(), table.game.round) == (["Ann"], 1)
    table.do("Ann", "done")
    assert (table.waiting(), table.game.round) == (["Cy"], 2)
    table.do("gm", "order end")
    assert table.waiting() == []


def test_everyone_once_shares_one_clock(table):
    table.do("gm", "order start once")
    clock = RULESET.shared_clock(table.game)
    table.do("Ann", "done")
    assert (table.waiting(), RULESET.shared_clock(table.game)) == (["Bo", "Cy"], clock)
    table.do("Cy", "done")
    table.do("Bo", "done")
    assert table.waiting() == ["Ann", "Bo", "Cy"]
    assert RULESET.shared_clock(table.game) != clock


def test_initiative_rolls_copies_together_and_neighbouring_allies_as_a_block(table):
    table.do("Ann", "set Init: +5")
    table.do("Bo", "set Initiative: 2d6")
    table.do("gm", "npc add Goblin x3 sheet:Init +1")
    table.do("gm", "order start initiative", dice=[10, 6, 6, 3, 11])
    assert "Order Ann (15), Bo (12), Goblin ×3 (12), Cy (3)" in table.log()
    assert table.waiting() == ["Ann", "Bo"]
    table.do("Bo", "done")
    table.do("Ann", "done")
    assert table.waiting() == ["The GM"]
    table.do("gm", "done")
    assert table.waiting() == ["Cy"]


def test_a_private_bonus_shows_only_in_the_total(table):
    table.do("Ann", "set Dex: +7 visibility:private")
    table.do("gm", "order start initiative who:Ann dice:1d6+@Dex", dice=[2])
    assert "Ann 9, from a private field" in table.log()
    assert "7" not in table.log()
    assert "+ 7 = 9" in table.log("Ann")


def test_a_newcomer_whose_count_has_passed_waits_and_a_late_joiner_goes_last(table):
    table.do("gm", "npc add Ogre hidden:yes; order start initiative who:Ann", dice=[10])
    table.do("gm", "order add Ogre", dice=[20])
    assert table.waiting() == ["Ann"]
    table.run("s4", runner.Join("s4", UserText("Di")))
    table.do("Ann", "done")
    table.do("Di", "done")
    assert (table.waiting(), table.game.round) == (["The GM"], 2)


def test_the_dead_and_the_removed_hold_nothing_up(table):
    table.do("gm", "npc add Ogre")
    table.do("gm", "order start fixed who:Ogre, Ann, Bo")
    table.do("gm", "npc remove Ogre; condition Dead who:Ann")
    assert table.waiting() == ["Bo"]
    table.do("gm", "order remove Bo")
    assert "Free play" in table.log()
    assert table.waiting() == []


def test_a_seated_gm_takes_the_npcs_turns(seated):
    seated.do("Ann", "npc add Ogre")
    seated.do("Ann", "order start fixed who:Ogre, Bo")
    assert seated.waiting() == ["Ann"]
    seated.do("Ann", "done")
    assert seated.waiting() == ["Bo"]


def test_a_turn_is_one_post_but_others_edits_go_out_at_once(table):
    table.do("gm", "order start fixed")
    assert not table.do("Ann", "set Hp 3/4").post_due
    assert table.do("Bo", "set Hp 3/4").post_due


def test_conditions_run_out_and_the_round_sums_up_public_changes(table):
    table.do("Ann", "set Hp 9/9; set Debt 1 visibility:private; condition Poisoned rounds:2; condition Prone")
    table.do("gm", "round")
    assert sheet(table, "Ann")[-1] == "Conditions: Poisoned (1 round left), Prone"
    table.do("Ann", "set Hp -2, Hp -3, Debt +1")
    table.do("gm", "round")
    assert table.log() == "End of round 2\nAnn Hp 9 → 4/9 · no longer Poisoned"
    table.do("Ann", "condition remove prone")
    assert sheet(table, "Ann") == ["Hp: 4/9"]


def test_a_later_fight_counts_its_own_rounds(table):
    table.do("gm", "order start fixed who:Ann; round; round; order end; order start fixed who:Bo")
    assert str(RULESET.headline(table.game)) == "Round 1 of this scene: Bo to act"
    table.do("Bo", "done")
    assert str(RULESET.headline(table.game)) == "Round 2 of this scene: Bo to act"
    assert table.game.round == 4
