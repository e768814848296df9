"""The lair, Xykon, the collapse and the score."""

import pytest

from bot.cli.simulate import Simulation
from rules.games.dungeon import RULESET
from tests.rules.games.dungeon.positions import EVERYONE, FILLER, JUNK, Scene

GATES = {
    "quick": (2, (6, 4), (5, 4), (5, 3)),
    "short": (3, (10, 7), (8, 6), (7, 5)),
    "medium": (4, (11, 9), (9, 8), (8, 6)),
    "long": (5, (12, 12), (10, 10), (9, 8)),
}


def above_the_lair(*names, length="quick"):
    scene, floors = Scene(*names, length=length), GATES[length][0]
    for floor in range(2, floors + 1):
        scene.row(floor, 1)
    scene.me.room = f"{floors}A"
    scene.room(scene.me.room).stairs = True
    return scene


@pytest.mark.parametrize("length", GATES)
@pytest.mark.parametrize(("players", "column"), [(2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_the_gate_needs_both_schtick_cards_and_loot(length, players, column):
    scene, (schticks, loot) = above_the_lair(*EVERYONE[:players], length=length), GATES[length][column]
    for cards, held in ((schticks - 1, loot), (schticks, loot - 1)):
        scene.me.schticks, scene.me.stash = {"Hide": cards}, [JUNK] * held
        assert f"{schticks} schtick cards and {loot} loot" in scene.refusal("move down")
    scene.me.equipped = ["Blank Pardon"]
    scene.act("move down")
    assert scene.me.room == f"{GATES[length][0] + 1}A"


def test_the_gate_opens_after_15_rounds_a_floor():
    scene = above_the_lair("Roy")
    scene.game.position.round = 30
    assert "down" not in scene.options("Roy", "move", "place")
    scene.go_round()
    assert "down" in scene.options("Roy", "move", "place")


@pytest.mark.parametrize(("boss", "size"), [("Xykon", 4), ("Fiend on Retainer", 3)])
def test_a_lair_monster_tops_its_room_and_counts_toward_the_size(boss, size):
    scene = above_the_lair("Roy")
    assert sorted(scene.state.lair_monsters) == [
        "Bone Butler",
        "Fiend on Retainer",
        "Goblin Head of Security",
        "Xykon",
    ]
    scene.game.position.round, scene.state.lair_monsters = 31, [boss]
    scene.act("move down")
    assert scene.stack("3A") == [boss, *[FILLER] * (size - 1)]


def test_the_lair_has_4_rooms():
    scene = above_the_lair("Roy")
    scene.me.room = "3A"
    for rooms in (3, 4):
        scene.row(3, rooms)
        assert ("west" in scene.options("Roy", "move", "place")) == (rooms == 3)


def test_xykon_is_backed_by_goblins_and_undead_and_loses_one_for_each_battle_he_survives():
    scene = Scene("Haley")
    scene.put("1C", "Xykon", "Heck Puppy", FILLER, "Loose Hand")
    scene.act("shoot 1C", 12)
    assert "against Def 16" in scene.log()
    assert (scene.stack("1C"), scene.me.hp, len(scene.me.hand)) == (["Xykon", "Heck Puppy", FILLER], 3, 6)


def slain(*others, **rooms):
    scene = Scene("Roy", *others)
    scene.me.room = "1B"
    for name, room in rooms.items():
        scene.hero(name).room = room
    scene.put("1B", "Xykon", "Heck Puppy")
    scene.put("1D", FILLER)
    scene.act("fight sword", 12)
    return scene


def test_xykons_death_clears_the_dungeon_and_stops_monsters_exploring_and_rest():
    scene = slain("Elan", Elan="1A")
    assert (scene.me.kills, scene.room("1B").pile) == ([], [JUNK] * 3)
    assert not any(room.stack for room in scene.state.rooms.values())
    scene.act("take; done")
    assert list(scene.state.rooms) == ["1A", "1B", "1C", "1D"]
    assert set(scene.options("Elan", "move", "place")) == {"Entrance", "1B", "1C", "1D"}
    assert "rest" not in scene.open_actions("Elan")
    scene.act("move 1C")
    assert scene.stack("1C") == []


def test_a_hero_is_pushed_each_time_but_loses_loot_once_between_turns():
    scene = slain("Elan", "Haley", "Belkar", Elan="1A", Haley="1A")
    belkar = scene.hero("Belkar")
    belkar.stash = [JUNK] * 3
    for _ in range(3):
        scene.skip_turn()
    assert (belkar.room, len(belkar.stash)) == ("1B", 2)
    scene.skip_turn()
    assert (belkar.room, len(belkar.stash)) == ("1A", 1)


def test_the_farthest_room_is_counted_through_the_stairs():
    scene = slain("Elan")
    scene.row(2, 2)
    scene.room("1A").stairs, scene.room("1D").stairs = False, True
    scene.skip_turn()
    assert set(scene.state.rooms) == {"1A", "1B", "1C", "1D", "1E", "2A"}


def test_exit_points_go_to_the_first_three_out_but_not_to_those_who_flee_or_are_pushed():
    scene = slain("Elan", "Haley", "Belkar", "Durkon", Elan="1A", Haley="Entrance", Belkar="1A", Durkon="1A")
    scene.hero("Elan").fleeing, scene.hero("Elan").hp = True, 0
    scene.skip_turn()
    scene.act("move Entrance")
    scene.act("move Entrance")
    scene.skip_turn()
    places = {name: (hero.out, hero.exit_points) for name, hero in scene.state.heroes.items()}
    assert places == {"Haley": (1, 3), "Elan": (2, 0), "Belkar": (3, 1), "Durkon": (4, 0), "Roy": (5, 0)}
    assert scene.game.ending.outcome == "Xykon slain"


@pytest.mark.parametrize(("glitter", "winner"), [(2, "Roy"), (3, "Elan")])
def test_points_are_schticks_faces_xykon_and_the_exit_and_the_slayer_wins_ties(glitter, winner):
    scene = slain("Elan", Elan="1A")
    elan = scene.hero("Elan")
    elan.stash, elan.equipped = [JUNK, *["Jar of Glitter"] * glitter], ["Dragon's Hoard"]
    scene.skip_turn()
    scene.act("move Entrance")
    scene.act("move Entrance")
    assert "Roy 10 = 3 schticks + 5 Xykon + 2 exit" in scene.log()
    assert f"Elan {8 + glitter} = 3 schticks + {2 + glitter} loot + 3 exit" in scene.log()
    assert scene.game.ending.winners == [scene.seat(winner)]


def test_other_ties_go_to_the_earlier_exit():
    scene = slain("Elan", "Haley", Elan="Entrance", Haley="Entrance")
    scene.hero("Elan").schticks["Bard Song"], scene.hero("Haley").schticks["Longbow"] = 5, 6
    scene.skip_turn()
    scene.act("move Entrance")
    assert ("Elan 10 =" in scene.log(), "Haley 10 =" in scene.log()) == (True, True)
    assert scene.game.ending.winners == [scene.seat("Elan")]


def test_a_stalled_game_is_scored_after_twice_the_gates_rounds():
    scene = Scene("Roy", "Elan")
    scene.game.position.round, scene.hero("Elan").stash = 59, ["Jar of Glitter"]
    scene.go_round()
    scene.skip_turn()
    assert not scene.game.ending
    scene.skip_turn()
    assert (scene.game.ending.outcome, scene.game.ending.winners) == ("stalled", [scene.seat("Elan")])


@pytest.mark.parametrize(("length", "players"), [("quick", 6), ("short", 5), ("medium", 3), ("long", 2)])
def test_stand_ins_kill_xykon_at_every_length(length, players):
    game = Simulation(RULESET, players, 1, options={"length": length})
    game.start()
    for _ in game.moves("sensible"):
        pass
    assert game.game.ending.outcome == "Xykon slain"
