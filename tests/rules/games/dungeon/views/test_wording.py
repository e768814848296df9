"""What someone who has not read the rules is told."""

import pytest

from rules.games.dungeon import RULESET
from tests.rules.games.dungeon.positions import FILLER, JUNK, Scene
from tests.support.room import Room


def test_every_number_in_a_roll_is_named():
    scene = Scene("Haley")
    scene.me.hand = ["Plot Armor"]
    scene.face("Multiattack 2", role="defend")
    scene.act("fight longbow card Plot Armor", 8, 1)
    assert "Multiattack keeps the lowest: 1 + 2 Longbow + 1 Sneak Attack + 3 Plot Armor = 7" in scene.log()


def test_a_roll_with_no_schtick_says_so():
    scene = Scene("Roy")
    scene.face()
    scene.act("fight no schtick", 12)
    assert "Attack with no schtick against" in scene.log()


def test_the_headline_says_who_is_in_which_room_with_what_hp():
    scene = Scene("Haley", "Roy", "Elan", "Durkon", "Belkar")
    scene.me.hp, scene.hero("Durkon").room, scene.hero("Belkar").out = 3, "Entrance", 1
    assert str(RULESET.headline(scene.seen_by(None))) == (
        "Room 1A: Haley 3 Hp · Room 1E: Roy 4 Hp, Elan 4 Hp · Entrance: Durkon 4 Hp · Out: Belkar"
    )


@pytest.mark.parametrize("count", [1, 2])
def test_the_panel_counts_xs_and_faces(count):
    scene = Scene("Durkon")
    scene.me.kills, scene.me.stash = [FILLER] * count, [JUNK] * count
    assert f"{count}/3 Xs from kills, or {count}/3 of your faces on loot" in scene.panel()
    assert f"3 schticks and {4 - count} loot short of the lair" in scene.panel()


async def test_only_your_own_private_sheet_explains_your_hidden_cards(tmp_path):
    async with Room(tmp_path) as room:
        await room.ok("ann: /game new ruleset:dungeon")
        await room.ok("ann: /game join character:Roy")
        await room.ok("bo: /game join character:Elan")
        await room.ok("ann: /game start")
        game = (await room.game()).current
        roy, own = game.state.heroes["Roy"], str(await room.ok("ann: /sheet"))
        assert all(game.content.name(key) in own for key in roy.stash + roy.hand)
        assert "face" in own
        for line in ("ann: /sheet public:True", "bo: /sheet who:Roy", "ann: /status"):
            assert "Your hand" not in str(await room.ok(line))


async def test_the_words_on_a_sheet_can_be_looked_up(tmp_path):
    async with Room(tmp_path) as room:
        await room.ok("ann: /game new ruleset:dungeon")
        for word, fact in (("X", "3 Xs"), ("face", "score 1"), ("boost", "further copy"), ("flip", "rest")):
            assert fact in str(await room.ok(f"ann: /rules topic:{word}"))


def test_the_overview_does_not_pass_a_monster_off_as_a_rooms_name():
    scene = Scene("Roy")
    scene.put("1D", FILLER)
    assert str(RULESET.overview(scene.seen_by(None), None)[-1]) == f"Monsters in 1D {FILLER}"


def test_going_down_with_no_stairs_says_how_to_find_them():
    assert "Search for them" in Scene("Roy").refusal("move down")
