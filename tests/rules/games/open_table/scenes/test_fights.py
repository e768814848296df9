"""Fights, conditions and companions in two scenes at once."""

import pytest

from tests.rules.games.open_table.scenes.test_scenes import INSIDE, sheet


@pytest.fixture
async def party(room):
    await room.ok("gm: /game new ruleset:table options:system=5e", "ann: /game join Wren")
    await room.ok("cy: /game join Mira", "gm: /game start", "ann: /table sheet set Hp 5/5, AC 10, Gold: 3")
    return room


async def test_a_private_scene_rolls_its_own_death_saves_while_the_main_one_plays_on(party):
    await party.ok(
        "gm: /table order start kind:fixed", "gm: /table scene new name:Cellar who:Wren private:True"
    )
    await party.ok(INSIDE, "gm: /do npc add from:goblin; order start fixed who:Goblin, Wren")
    felled = await party.ok("gm: /gm dice 15 6 4", "gm: /do use Scimitar Wren")
    assert "1 failure" in felled.told("ann")
    assert not felled.public
    assert not felled.told("cy")
    assert sorted(felled.waiting) == ["cy", "gm"]
    await party.restart()
    outside = await party.ok("cy: /done")
    assert "End of round 1" in outside.posted
    assert not outside.told("ann")

    ended = await party.ok("gm: /table scene end")
    assert "**Order** Mira, Wren" in ended.posted
    assert "2 failures" in (await party.ok("gm: /gm dice 9", "cy: /done")).posted


async def test_those_who_rejoin_a_fight_roll_initiative_in_the_open_and_take_nobodys_turn(party):
    await party.ok("gm: /table scene new name:Cellar who:Wren private:True", "gm: /gm dice 5")
    await party.ok("gm: /table order start kind:initiative", INSIDE, "gm: /gm dice 18")
    ended = await party.ok("gm: /table scene end")
    assert "**Order** Wren (18), Mira (5)" in ended.posted
    assert [roll["faces"] for roll in ended.rolls] == [[18]]
    assert ended.waiting == ["cy"]


async def test_a_gm_plays_a_companion_while_its_owner_is_in_another_scene(party):
    await party.ok("ann: /table npc companion Owl", "gm: /table scene new name:Cellar who:Owl", INSIDE)
    assert (await party.ok("gm: /table order start kind:fixed")).waiting == ["gm"]
    assert "End of round 1" in (await party.ok("gm: /done")).posted
    assert (await party.ok("gm: /table scene move who:Wren to:Cellar")).waiting == ["ann"]


async def test_copies_from_two_scenes_never_share_a_name(party):
    await party.ok("gm: /table npc add Rat x2", "gm: /table scene new name:Cellar who:Wren", INSIDE)
    moved = await party.ok("gm: /table npc add Rat x2", "gm: /table scene move who:Rat 1 (2) to:Main")
    assert "**Leaving** Rat 1," in moved.posted
    assert "**Arriving** Rat 3," in moved.posted
    await party.ok("gm: /table scene end")
    assert (await sheet(party, "Rat 4")).hidden


@pytest.mark.parametrize("line", ["give item:1 gp to:Mira", "use action:Dagger targets:Mira"])
async def test_a_player_in_another_scene_is_said_to_be_there(party, line):
    await party.ok(
        "ann: /table sheet set Dagger: +4 to hit, 1d4", "gm: /table scene new name:Cellar who:Wren"
    )
    assert "Mira is in another scene" in await party.refused(f"ann: /table {line}")


async def test_the_gm_is_told_of_a_fight_that_every_player_has_left(party):
    await party.ok("gm: /do npc add Rat; order start fixed")
    first = await party.ok("gm: /table scene new name:Cellar who:Wren")
    last = await party.ok("gm: /table scene new name:Roof who:Mira")
    assert ["no player is left" in each.told("gm") for each in (first, last)] == [False, True]
