import pytest

from rules.engine.errors import Refusal
from tests.rules.games.open_table.upkeep.tables import fight, marks, party, value

TURNS = ["gm", "Ann", "Bo"] * 3


@pytest.mark.parametrize(
    ("typed", "turns"),
    [
        ("Dazed who:Bo until:start of Ann", 1),
        ("Dazed who:Bo until:end of Ann’s next turn", 2),
        ("Dazed who:Bo until:end", 3),
        ("Dazed who:Bo until:start", 2),
        ("Dazed who:Bo until:end of the Ogre's turn", 1),
        ("Dazed who:Bo until:start of Ogre", 3),
        ("Dazed Bo until the end of the ogre's next turn", 4),
        ("Dazed who:Bo rounds:1 until:end of Ogre's next turn", 3),
    ],
)
def test_a_condition_lasts_until_its_turn(typed, turns):
    table = fight("none")
    table.do("gm", f"condition add {typed}")
    for seat in TURNS[:turns]:
        assert marks(table, "Bo") == ["Dazed"]
        table.do(seat, "done")
    assert marks(table, "Bo") == []
    assert "no longer Dazed" in table.log()


def test_a_lone_hero_has_turn_boundaries_too():
    table = fight(order="Ann", ann="Hp 9/9\nLegendary: 0/3 per round")
    table.do("Ann", "set Legendary -2; condition add Dodging until start of my next turn")
    table.do("Ann", "done")
    assert (marks(table, "Ann"), value(table, "Ann", "Legendary")) == ([], "3/3 per round")


@pytest.mark.parametrize(
    "cause", ["set Hp -30 who:Ogre", "order remove Ogre", "npc remove Ogre", "order end"]
)
def test_it_ends_when_that_turn_will_never_come(cause):
    table = fight()
    table.do("gm", "condition add Dazed who:Bo until:start of Ogre")
    table.do("gm", cause)
    assert marks(table, "Bo") == []


def test_in_free_play_it_waits_for_turns_or_the_rounds_end():
    table = party()
    table.do("Ann", "condition add Dazed until:end")
    table.do("gm", "order start fixed who:Bo, Ann")
    assert marks(table, "Ann") == ["Dazed"]
    table.do("gm", "order end; condition add Slow who:Bo until:end")
    table.do("gm", "round")
    assert marks(table, "Bo") == []


def test_every_offered_ending_is_taken_and_nonsense_is_not():
    table = fight()
    for offered in table.options("Ann", "condition add", "until"):
        table.do("Ann", f"condition add Dazed until:{offered}")
        assert offered.replace("their", "Ann's") in table.log()
    with pytest.raises(Refusal, match="not the start or end of a turn"):
        table.do("Ann", "condition add Cursed until:dawn")
    table.do("Ann", "condition add Cursed until dawn")
    assert marks(table, "Ann") == ["Dazed", "Cursed until dawn"]


def test_a_value_replaces_the_one_before():
    table = party()
    table.do("Ann", "condition Frightened 1; condition frightened 3; condition Curse 1; condition Curse 2")
    assert marks(table, "Ann") == ["frightened 3", "Curse 1", "Curse 2"]
