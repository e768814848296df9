import pytest

from rules.engine import UserText, runner
from rules.engine.errors import Refusal
from rules.games.open_table.action_lines.model import Inflicted
from rules.games.open_table.upkeep import conditions, health
from tests.rules.games.open_table.upkeep.tables import fight, marks, party, value, who


def next_save(table, face):
    """In the order Ogre, Ann, Bo, with Ann down and the Ogre up."""
    table.do("gm", "done", dice=[face])
    said = table.log()
    if table.waiting() == ["Bo"]:
        table.do("Bo", "done", dice=[])
    return said


def test_the_table_reads_a_foes_health_and_never_its_numbers():
    table = fight()
    for change, word in [("-14", "hurt"), ("-1", "bloodied"), ("+15", "unhurt")]:
        table.do("gm", f"set Hp {change} who:Ogre")
        assert table.log() == f"Ogre is {word}."
    table.do("gm", "set Hp -20 who:Ogre; done")
    table.do("Ann", "done")
    table.do("Bo", "done")
    assert "Ogre unhurt → bloodied" in table.log()


def test_a_bare_hp_is_measured_against_the_most_it_has_been():
    table = party(ann="Hit Points: 8")
    table.do("Ann", "set Hit Points: 4")
    assert who(table, "Ann").health == "bloodied"
    table.do("Ann", "rest long")
    assert value(table, "Ann", "Hit Points") == "8"


def test_with_no_system_zero_hp_does_nothing():
    table = fight("none")
    table.do("gm", "set Hp -99 who:Ann, Ogre; done", dice=[])
    assert (table.waiting(), marks(table, "Ann"), who(table, "Ogre").health) == (["Ann"], [], "")


def test_temp_hp_go_first_but_setting_hp_passes_them_by():
    table = party(ann="Hp 20/20\nTemp Hp: 5")
    table.do("Ann", "set Hp 18")
    table.do("Ann", "set Hp -7")
    assert (value(table, "Ann", "Hp"), value(table, "Ann", "Temp Hp")) == ("16/20", "0")


@pytest.mark.parametrize(
    ("way_back", "hp"), [("condition remove Dead", "1/30"), ("set Hp +9 who:Ogre", "9/30")]
)
def test_a_monster_dies_at_0_and_a_gm_brings_it_back(way_back, hp):
    table = fight(order="Ann, Ogre, Bo")
    table.do("gm", "set Hp -30 who:Ogre")
    assert marks(table, "Ogre") == ["Dead"]
    table.do("gm", way_back)
    table.do("Ann", "done")
    assert (marks(table, "Ogre"), value(table, "Ogre", "Hp"), table.waiting()) == ([], hp, ["The GM"])


def test_a_dead_foe_can_be_knocked_out_instead():
    table = party()
    table.do("gm", "set Hp -30 who:Ogre; condition add Stable Ogre")
    assert sorted(marks(table, "Ogre")) == ["Stable", "Unconscious"]


def test_a_gms_edit_of_the_state_fells_a_hero():
    table = party()
    table.run("gm", runner.Edit("sheets.1.fields.0.amount", UserText("0")))
    assert marks(table, "Ann") == ["Unconscious", "Prone"]


@pytest.mark.parametrize(
    ("faces", "ending"),
    [([10, 9, 19, 2, 10], "Stable"), ([9, 9, 9], "Dead"), ([1, 9], "Dead"), ([10, 10, 2, 1], "Dead")],
)
def test_three_death_saves_of_a_kind_decide_it(faces, ending):
    table = fight()
    table.do("gm", "set Hp -20 who:Ann")
    for face in faces:
        assert ending not in marks(table, "Ann")
        next_save(table, face)
    assert ending in marks(table, "Ann")
    table.do("gm", "done", dice=[])


def test_a_natural_20_gives_1_hp_and_the_turn():
    table = fight()
    table.do("gm", "set Hp -20 who:Ann")
    next_save(table, 20)
    assert (value(table, "Ann", "Hp"), marks(table, "Ann"), table.waiting()) == ("1/20", ["Prone"], ["Ann"])


def test_an_ally_ahead_in_the_block_goes_before_the_death_save():
    table = party()
    table.do("gm", "set Hp -10 who:Bo")
    table.do("gm", "order start initiative", dice=[20, 15, 1])
    assert table.waiting() == ["Ann"]
    table.do("Ann", "done", dice=[12])
    table.do("gm", "done", dice=[])
    table.do("gm", "set Hp +3 who:Bo")
    assert table.waiting() == ["Ann", "Bo"]


@pytest.mark.parametrize(("damage", "is_dead"), [(39, False), (40, True)])
@pytest.mark.parametrize("system", ["5e", "pf2e"])
def test_massive_damage_kills(system, damage, is_dead):
    table = party(system)
    table.do("gm", f"set Hp -{damage} who:Ann")
    assert ("Dead" in marks(table, "Ann")) == is_dead


def test_damage_while_down_fails_a_save_and_a_critical_two():
    table = party()
    table.do("gm", "set Hp -20 who:Ann; condition add Stable Ann; set Hp -1 who:Ann")
    assert who(table, "Ann").death_saves.failures == 1
    health.harm(table.last, who(table, "Ann"), 1, critical=True)
    assert marks(table, "Ann") == ["Dead"]
    assert health.heal(table.last, who(table, "Ann"), 5).after is None


def test_when_nobody_can_act_turns_end_and_saves_are_rolled_by_command():
    table = fight()
    table.do("gm", "set Hp -10 who:Ann")
    table.do("gm", "set Hp 0 who:Bo")
    with pytest.raises(Refusal, match="when their turn comes"):
        table.do("Bo", "death-save")
    table.do("gm", "set Hp 0 who:everyone", dice=[])
    assert table.state.sequence is None
    table.do("Bo", "death save", dice=[11])
    assert "1 success, 0 failures" in table.log()


@pytest.mark.parametrize(
    ("damage", "face", "holds"), [(3, 8, True), (3, 7, False), (25, 10, True), (25, 9, False)]
)
def test_concentration_is_dc_10_or_half_the_damage(damage, face, holds):
    table = party(ann="Hp 40/40\nCon: 14")
    conditions.concentrate(table.last, who(table, "Ann"), UserText("Hold Monster"))
    conditions.inflict(table.last, who(table, "Ann"), who(table, "Ogre"), Inflicted("Paralyzed"), held=True)
    table.do("gm", f"set Hp -{damage} who:Ann", dice=[face])
    assert marks(table, "Ogre") == (["Paralyzed"] if holds else [])


@pytest.mark.parametrize(
    "cause", ["set Hp -20 who:Ann", "condition add Stunned Ann", "condition remove Concentrating"]
)
def test_concentration_is_lost_without_a_roll(cause):
    table = party()
    conditions.concentrate(table.last, who(table, "Ann"), UserText("Bless"))
    conditions.inflict(table.last, who(table, "Ann"), who(table, "Bo"), Inflicted("Blessed"), held=True)
    table.do("gm", cause, dice=[])
    assert marks(table, "Bo") == []
    assert "Concentrating" not in marks(table, "Ann")


def test_taking_a_blow_back_undoes_the_fall_and_all_that_came_of_it():
    table = party(ann="Hp 6/20\nTemp Hp: 2")
    t, ann = table.last, who(table, "Ann")
    conditions.concentrate(t, ann, UserText("Bless"))
    conditions.inflict(t, ann, who(table, "Bo"), Inflicted("Blessed"), held=True)
    blow = health.harm(t, ann, 9)
    assert str(health.told(ann, blow)) == "Temp Hp takes 2, Hp 6 → 0/20"
    health.announce(t)
    health.take_back(t, ann, blow)
    table.do("Bo", "set Gold 1", dice=[])
    assert (value(table, "Ann", "Hp"), value(table, "Ann", "Temp Hp")) == ("6/20", "2")
    assert (marks(table, "Ann"), marks(table, "Bo"), ann.death_saves) == (
        ["Concentrating"],
        ["Blessed"],
        None,
    )


@pytest.mark.parametrize(
    ("face", "after"),
    [(12, "Dying 1"), (11, "Dying 3"), (20, "Wounded 2"), (2, "Dead"), (1, "Dead")],
)
def test_a_recovery_check_is_dc_10_plus_dying(face, after):
    table = fight("pf2e")
    table.do("gm", "condition add Wounded 1 Ann; set Hp -20 who:Ann")
    assert "Dying 2" in marks(table, "Ann")
    next_save(table, face)
    assert after in marks(table, "Ann")


def test_healing_the_dying_wounds_them_and_doom_brings_death_nearer():
    table = party("pf2e")
    table.do("gm", "set Hp -20 who:Ann; set Hp +5 who:Ann")
    assert marks(table, "Ann") == ["Prone", "Wounded 1"]
    table.do("gm", "condition add Doomed 2 Ann; set Hp -5 who:Ann")
    assert "Dead" in marks(table, "Ann")


def test_fear_fades_and_persistent_damage_bites_as_a_turn_ends():
    table = fight("pf2e", order="Ann, Bo")
    table.do("Ann", "condition add Frightened 2; condition add Persistent fire 1d6")
    table.do("Ann", "done", dice=[4, 14])
    assert (value(table, "Ann", "Hp"), marks(table, "Ann")) == (
        "16/20",
        ["Frightened 1", "Persistent fire 1d6"],
    )
    table.do("Bo", "done")
    table.do("Ann", "done", dice=[1, 15])
    assert (value(table, "Ann", "Hp"), marks(table, "Ann")) == ("15/20", [])


def test_a_hidden_foe_dies_unseen():
    table = party()
    table.do("gm", "npc add Spy sheet:Hp 3/3 hidden:yes; set Hp -3 who:Spy")
    assert (table.log(), marks(table, "Spy")) == ("", ["Dead"])


def test_persistent_damage_meets_a_weakness():
    table = fight("pf2e", order="Ann, Bo", ann="Hp 20/20\nWeaknesses: fire 5")
    table.do("Ann", "condition add 2 persistent fire; done", dice=[3])
    assert value(table, "Ann", "Hp") == "13/20"


def test_foes_killed_together_share_a_line():
    table = party()
    table.do("gm", "npc add Rat x2 sheet:Hp 1/1; set Hp -1 who:Rat")
    assert table.log().endswith("Rat 1 and Rat 2 are dead.")


def test_a_blow_taken_back_gives_back_the_turn_that_it_cost():
    table = fight()
    blow = health.harm(table.last, who(table, "Ann"), 20)
    table.do("gm", "done", dice=[5])
    health.take_back(table.last, who(table, "Ann"), blow)
    assert (table.waiting(), who(table, "Ann").death_saves) == (["Ann"], None)
