import random

import pytest

from rules.engine import Refusal, codec
from rules.games.open_table import RULESET
from tests.rules.games.open_table.battle_map.positions import on_map, picture
from tests.rules.games.open_table.battle_map.scrambling import scramble
from tests.support.bench import Bench

AMBUSH = (
    "grid hide F1-T15; npc add Rat sheet:Hp 9/9; npc add Spider hidden:yes; npc add Wolf sheet:Hp 9/9",
    "grid place Rat G2; grid place Spider D2; grid place Wolf B6; grid wall H1-H9; grid area cells:F2 label:Pit",
)


@pytest.mark.parametrize(
    "line",
    [
        "move D2",
        "move K3",
        "move Rat",
        "move Spider",
        "move Wolf",
        "use Blast G2",
        "use Blast D2",
        "use Blast Rat",
    ],
)
def test_a_player_is_told_the_same_whatever_is_hidden(line):
    told = []
    for seed in (0, 1):
        table = on_map(*AMBUSH)
        table.do("Ann", "set Blast: DC 13 Dex save, 1d6 fire, 5 ft burst")
        if seed:
            scramble(table.game, "s1", random.Random(seed))
        try:
            t = table.do("Ann", line)
            said = table.log("Ann"), bool(t.chance.draws)
        except Refusal as refusal:
            said = str(refusal)
        menu = [(o.name, o.detail) for o in table.options("Ann", "move", "to").values()]
        told.append((said, menu, picture(table, "Ann"), codec.encode(table.seen_by("Ann").position)))
    assert told[0] == told[1]


def test_the_gm_sees_what_is_hidden_and_hears_whom_an_area_covers():
    table = on_map(*AMBUSH)
    assert "Pit" not in table.log()
    assert picture(table).alt == ("Battle map, A1-T15. Ann at B2. Wolf at B6 (unhurt). Not yet seen: F1-T15.")
    assert "Rat at G2 (hidden, unhurt). Spider at D2 (hidden)." in picture(table, "gm").alt
    table.do("Ann", "set Blast: DC 13 Dex save, 1d6 fire, 5 ft burst; use Blast D2")
    assert ("also covers Spider" in table.log("gm"), "Spider" in table.log("Ann")) == (True, False)


def test_a_foe_comes_out_of_the_fog_from_nowhere_and_goes_back_to_nowhere():
    table = on_map(*AMBUSH)
    table.do("gm", "move to:E5 who:Rat")
    assert (table.log(), table.seen_by(None).state.battle_map.trails) == ("In sight Rat at E5.", [])
    table.do("gm", "move to:G9 who:Rat")
    assert table.log() == "Map Out of sight: Rat."
    table.do("gm", "grid reveal F1-G15")
    assert table.log() == "In sight F1-G15, with Rat at G9."


def test_a_foes_picture_shows_only_the_word_for_its_health():
    pictures = []
    for hp in (4, 1, 5):
        table = on_map(
            "npc add Wolf sheet:Hp 9/9 visibility:public", "grid place Wolf B6", f"set Hp {hp}/9 who:Wolf"
        )
        pictures.append(picture(table))
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_seated_gm_sees_under_their_own_fog_and_is_seen_to_prepare():
    table = Bench(RULESET, "Ann", "Bo")
    table.game.gm_seats = ["s1"]
    table.do("Ann", "grid new 5x5 hidden")
    table.do("Ann", "grid wall B2")
    assert table.log() == "Private The GM prepares something, out of sight."
    assert ["Walls: B2" in picture(table, who).alt for who in ("Ann", "Bo")] == [True, False]


def test_each_scene_has_its_own_map():
    table = on_map()
    table.do("gm", "scene new name:Cellar who:Ann private:yes")
    [scene] = table.state.scenes
    assert "Ann" not in picture(table).alt
    table.game.room = scene.id
    assert picture(table, "Ann") is None
    table.do("gm", "grid new 4x4; grid place Ann D4")
    assert picture(table, "Ann").alt == "Battle map, A1-D4. Ann at D4."
    assert not any(each.battle_map for each in table.seen_by("Bo").state.scenes)
