import pytest

from rules.engine import Refusal
from rules.games.open_table.action_lines.model import Area, SheetAction
from rules.games.open_table.battle_map import measuring
from tests.rules.games.open_table.battle_map.positions import cell, named, on_map, picture


@pytest.mark.parametrize(("system", "feet"), [("5e", 20), ("pf2e", 30), ("none", 20)])
def test_four_diagonals(system, feet):
    table = on_map(system=system)
    table.do("Ann", "move to:f6 who:me")
    assert table.log() == f"Move Ann B2 → F6, {feet} ft."


def test_a_turns_moves_add_up_and_warn_but_never_refuse():
    table = on_map("order start fixed who:Ann", system="pf2e")
    table.do("Ann", "move C3; move D4; move east 20")
    assert "C3 → D4, 10 ft (15 ft this turn)" in table.log()
    assert table.log().endswith("(35 ft this turn). ⚠️ That is 5 ft past a Speed of 30 ft: 2 Strides.")
    table.do("Ann", "done; wait")
    table.do("Ann", "move to:I row:4")
    assert table.log() == "Move Ann H4 → I4, 5 ft."


@pytest.mark.parametrize(
    ("to", "line"),
    [
        ("SE 10ft", "B2 → D4, 10 ft"),
        ("3 squares down", "B2 → B5, 15 ft"),
        ("down-right", "B2 → C3, 5 ft"),
        ("e 15 ft", "B2 → E2, 15 ft"),
        ("e 5", "B2 → E5, 15 ft"),
        ("B5, D5", "B2 → B5 → D5, 25 ft"),
        ("south 10 then east 5 > C2", "B2 → B4 → C4 → C2, 25 ft"),
    ],
)
def test_directions_and_turning_points_as_people_type_them(to, line):
    table = on_map()
    table.do("Ann", f"move to:{to}")
    assert table.log() == f"Move Ann {line}."


def test_a_companion_is_placed_beside_its_owner_unless_it_is_on_the_map():
    table = on_map()
    table.do("Bo", "npc companion Owl")
    table.do("gm", "grid place Players C3, H8")
    assert [cell(table, name) for name in ("Ann", "Bo", "Owl")] == ["C3", "H8", "I8"]
    table.do("gm", "grid place Bo A1")
    assert cell(table, "Owl") == "I8"


@pytest.mark.parametrize(("way", "caught"), [("east", ["Rat 1"]), ("SOUTH", ["Rat 2"]), ("northwest", [])])
def test_a_cone_is_aimed_at_a_compass_point(way, caught):
    table = on_map("npc add Rat x2", "grid place Rat E2, B5")
    found = measuring.caught(table.game, named(table, "Ann"), Area("cone", 15), way)
    assert [sheet.name for sheet in found] == caught


@pytest.mark.parametrize(
    ("aim", "warning"),
    [("H2", None), ("I2", "I2 is 35 ft away, out of range"), ("B6", "A wall stands between Ann and B6")],
)
def test_a_burst_aimed_too_far_or_through_a_wall_warns(aim, warning):
    table = on_map("grid wall A5-C5")
    table.do("Ann", "set Blast: DC 12 Dex save, 1d6 fire, 10 ft burst, range 30")
    table.do("Ann", f"use Blast {aim}")
    assert table.log().partition("⚠️ ")[2].partition(".")[0] == (warning or "")


@pytest.mark.parametrize("orders", [(), ("grid place Rat C2", "grid hide C2")])
def test_a_foe_under_fog_draws_the_same_warning_as_one_off_the_map(orders):
    table = on_map("npc add Rat", *orders)
    found = measuring.reach_warning(table.game, named(table, "Ann"), named(table, "Rat"), SheetAction())
    assert str(found) == "Rat is not in sight on the map."


async def test_only_the_gm_is_told_what_a_player_walks_into(room):
    await room.ok("gm: /game new ruleset:table", "ann: /game join Wren", "gm: /game start")
    await room.ok(
        "gm: /do npc add Lurker hidden:yes; grid new 8x4; grid hide E1-H4; grid place Wren A1; grid place Lurker C1"
        "; grid area cells:G1 5 ft radius label:Pit; grid wall E1"
    )
    moved = await room.ok("ann: /table move to:C1, E1, F1")
    assert "Lurker at C1, a wall at E1 and Pit at F1" in moved.told("gm")
    assert not any(word in moved.posted + moved.told("ann") for word in ("Lurker", "Pit", "wall"))
    await room.ok("ann: /undo")


def test_the_way_goes_round_walls_through_open_doors_and_slowly_over_mud():
    table = on_map("grid wall C1-C5")
    table.do("Ann", "move D2")
    assert "50 ft" in table.log()  # Four down, two across and four up, since no corner may be cut.
    table.do("gm", "grid wall cells:C2 kind:open; grid area cells:B2 label:Mud difficult:yes")
    table.do("Ann", "move B2")
    assert "15 ft" in table.log()
    table.do("gm", "grid wall cells:C1-C15; grid wall cells:C2 kind:door; grid remove Mud")
    table.do("Ann", "move D2")
    assert "10 ft. ⚠️ Walls block every way" in table.log()
    table.do("gm", "grid remove C1:C15")
    assert (table.state.battle_map.walls, table.state.battle_map.doors) == ("", "")


def test_next_to_and_toward_a_large_creature():
    table = on_map("npc add Ogre sheet:Size: Large", "grid place Ogre L1")
    assert "Ogre at L1-M2" in picture(table).alt
    assert next(iter(table.options("Ann", "move", "to"))) == "Toward Ogre"
    table.do("Ann", "move toward ogre")
    assert (cell(table, "Ann"), "30 ft, 20 ft from Ogre" in table.log()) == ("H2", True)
    table.do("Ann", "move Ogre")
    assert table.log() == "Move Ann H2 → K2, 15 ft, next to Ogre."


def test_a_group_is_placed_and_moved_in_one_command_each():
    table = on_map("npc add Rat x3", "grid place Rat D1, D2, D3", "order start fixed who:Rat")
    assert [cell(table, f"Rat {n}") for n in (1, 2, 3)] == ["D1", "D2", "D3"]
    table.do("gm", "move Ann")
    assert [cell(table, f"Rat {n}") for n in (1, 2, 3)] == ["C1", "C2", "C3"]
    table.do("gm", "move to T15 Rat 2")
    assert (cell(table, "Rat 1"), cell(table, "Rat 2")) == ("C1", "T15")
    table.do("gm", "grid place Everyone J8")
    assert len({token.cell for token in table.state.battle_map.tokens.values()}) == 5


@pytest.mark.parametrize(
    ("who", "line", "why"),
    [
        ("Ann", "move U1", "off the map, which runs A1-T15"),
        ("Ann", "move north 10", "off the map"),
        ("Ann", "move east 7", "5 for each cell"),
        ("Ann", "move up 2", "5 for each cell"),
        ("Ann", "move to:A1, A2, A3, A4, A5, A6", "at most 5 parts"),
        ("Ann", "move to the big door", "no cell"),
        ("Ann", "move to:C3 who:Bo", "Only a GM moves"),
        ("Ann", "grid wall C3", "Only a GM"),
        ("Bo", "move east", "not on the map yet"),
        ("gm", "move C3", "say who goes"),
        ("gm", "grid new 41x10", "2 to 40 cells"),
        ("gm", "grid new big", "not a size"),
    ],
)
def test_refusals_name_the_cause(who, line, why):
    with pytest.raises(Refusal, match=why):
        on_map().do(who, line)


@pytest.mark.parametrize(
    ("at", "action", "warning"),
    [
        ("C3", SheetAction(to_hit="+1"), None),
        ("D2", SheetAction(to_hit="+1"), "Bo is 10 ft away, out of reach."),
        ("D2", SheetAction(to_hit="+1", reach=10), None),
        ("H2", SheetAction(to_hit="+1", range=20, long_range=60), "Bo is 30 ft away, at long range."),
        ("T2", SheetAction(to_hit="+1", range=20, long_range=60), "Bo is 90 ft away, out of range."),
        ("B6", SheetAction(to_hit="+1", range=80), "A wall stands between Ann and Bo."),
        ("T2", SheetAction(heals="1d4"), None),
        ("E2", SheetAction(area=Area("cone", 15)), None),
        ("F2", SheetAction(area=Area("cone", 15)), "Bo is 20 ft away, out of range."),
    ],
)
def test_reach(at, action, warning):
    table = on_map("grid wall A5-C5", f"grid place Bo {at}")
    found = measuring.reach_warning(table.game, named(table, "Ann"), named(table, "Bo"), action)
    assert (found and str(found)) == warning
