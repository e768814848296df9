import pytest

from rules.engine.errors import Refusal
from tests.rules.games.open_table.positions import sheet
from tests.rules.games.open_table.upkeep.tables import fight, marks, party, value


def test_a_player_adds_a_companion_and_plays_it():
    table = fight(order="Ann, Ogre, Bo")
    table.do("Ann", "npc companion Fang sheet:Hp 11/11")
    table.do("Ann", "set Hp -4 who:Fang")
    assert sheet(table, "Fang") == ["Companion of Ann", "Hp: 7/11"]
    with pytest.raises(Refusal, match="Only a GM"):
        table.do("Bo", "set Hp -4 who:Fang")
    table.do("Ann", "done")
    assert "Done Ann and Fang" in table.log()
    table.do("Ann", "rest long")
    assert value(table, "Fang", "Hp") == "11/11"
    table.do("gm", "set Hp -11 who:Fang")
    assert marks(table, "Fang") == ["Unconscious", "Prone"]


def test_one_of_several_copies_is_handed_over_with_a_turn_of_its_own():
    table = party()
    table.do("gm", "npc add Wolf x2 sheet:Hp 11/11; order start fixed who:Wolf, Ann")
    table.do("gm", "npc assign Wolf 2 to Bo")
    assert "Hp: 11/11" in sheet(table, "Wolf 2")
    assert sheet(table, "Wolf 1") == ["Unhurt"]
    table.do("gm", "done")
    assert table.waiting() == ["Bo"]
    table.do("gm", "npc assign Wolf 2 to gm")
    assert table.waiting() == ["The GM"]


def test_a_companion_cannot_take_a_name_in_use():
    with pytest.raises(Refusal, match="taken"):
        party().do("Ann", "companion ogre")
