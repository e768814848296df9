"""Scenes at the local table, which has no threads."""

import json

import pytest

from rules.games.open_table.action_lines import reading
from tests.conformance.test_secrets import refusals
from tests.support.room import HOUR

SPLIT = "gm: /table scene new name:Cellar who:Wren, Tor"
INSIDE, OUTSIDE = "gm: /gm scene Cellar", "gm: /gm scene Main"


@pytest.fixture
async def party(room):
    await room.ok("gm: /game new ruleset:table", "ann: /game join Wren", "bo: /game join Tor")
    await room.ok("cy: /game join Mira", "gm: /game start", "ann: /table sheet set Hp 10/10, AC 10")
    return room


async def sheet(room, name):
    return next(sheet for sheet in (await room.game()).current.state.sheets if sheet.name == name)


async def test_each_scene_has_its_own_people_turns_rounds_and_posts(party):
    await party.ok(
        "ann: /table condition add name:Blessed rounds:2", SPLIT, "gm: /table order start kind:fixed"
    )
    started = await party.ok(
        INSIDE, "gm: /table npc add Rat", "gm: /table order start kind:fixed who:everyone"
    )
    assert "**Order** Wren, Tor, Rat" in started.posted
    assert sorted(started.waiting) == ["ann", "cy"]

    assert not (await party.ok("ann: /table sheet set Hp -1")).public  # Her turn is open.
    for _ in range(2):
        outside = await party.ok("cy: /done")
    assert "End of round 2" in outside.posted
    assert "Wren" not in outside.posted
    assert "Cellar" not in outside.posted
    assert [each.rounds for each in (await sheet(party, "Wren")).conditions] == [2]

    inside = await party.ok("ann: /done")
    assert inside.posted.startswith("🎬 **Cellar**")
    assert "10/10 → " in inside.posted
    assert "End of round 1" in (await party.ok("bo: /done", "gm: /done")).posted
    assert [each.rounds for each in (await sheet(party, "Wren")).conditions] == [1]
    assert "Mira is in another scene" in await party.refused("gm: /table sheet set Hp 3 who:Mira")


async def test_a_deadline_skips_the_gm_in_one_scene_alone(party):
    await party.ok(SPLIT, "gm: /table npc add Ogre", "gm: /table order start kind:fixed who:Ogre, Mira")
    await party.wait(12 * HOUR)
    await party.ok(INSIDE, "gm: /table npc add Rat", "gm: /table order start kind:fixed who:Rat, Wren")
    assert "/gm scene name:Main" in (await party.ok("gm: /turn")).options
    first = await party.wait(25 * HOUR)  # A day and a half after the Ogre came up.
    assert "**Done** Ogre" in first.posted
    assert "**Done** Rat" not in first.posted
    assert sorted(first.waiting) == ["cy", "gm"]
    second = await party.wait(12 * HOUR)
    assert "**Done** Rat" in second.posted
    assert "two deadlines" not in second.posted


async def test_a_deserted_scene_pauses_alone(party):
    await party.ok("gm: /table scene new name:Cellar who:Wren", INSIDE, "gm: /table order start kind:fixed")
    assert (await party.wait(5 * 36 * HOUR)).posted.count("**Paused**") == 1
    await party.ok(OUTSIDE, "gm: /table order start kind:fixed")
    assert "**Done** Tor" in (await party.wait(37 * HOUR)).posted
    assert "resumes" in (await party.ok("ann: /turn")).posted


async def test_a_private_scene_reaches_only_its_players_and_the_gm(party):
    answers = [
        await party.ok(line)
        for line in (
            f"{SPLIT} private:True",
            INSIDE,
            "gm: /table npc add Zombie",
            "gm: /gm dice 17",
            "ann: /table sheet set Hp -1d20, Loot: Zircon",
            "gm: /gm override roll:1 faces:3 reason:Zeal",
            "ann: /roll 1d100 Zeppelin",
            "gm: /gm override roll:2 faces:77 reason:Zeal",
            "gm: /gm say Zigzag",
            "gm: /table order start kind:initiative",
            "gm: /table vote question:Zodiac options:Yes, No",
            "bo: /say Zither",
            "gm: /table round",
            *(
                f"{who}: /{look} public:True"
                for who in ("ann", "gm")
                for look in ("status", "recap", "sheet")
            ),
            *(f"cy: /{look}" for look in ("status", "recap", "sheet Wren", "turn")),
        )
    ]
    secrets = ("Cellar", "Zombie", "Zircon", "Zeal", "Zeppelin", "Zigzag", "Zodiac", "Zither", "7/10")
    for_members = "".join(answer.told("bo") for answer in answers)
    for_others = "".join(answer.posted + answer.told("cy") + "".join(answer.edited) for answer in answers)
    for_others += json.dumps(await party.export("cy"))
    for style in ("html", "markdown"):
        await party.ok(f"cy: /game export format:{style}")
        for_others += party.reply.document.files[0].data.decode()
    assert [word for word in secrets if word not in for_members] == []
    assert [word for word in secrets if word in for_others] == []
    assert not any(answer.rolls for answer in answers)
    assert "moderators" in answers[0].told("gm")

    ended = await party.ok("gm: /table scene end")
    later = ended.posted + (await party.ok("cy: /recap since:round 1")).told("cy")
    assert [word for word in secrets if word in later] == []
    assert "Zither" in (await party.ok("ann: /recap since:round 1")).told("ann")
    assert "7/10" in (await party.ok("cy: /sheet Wren")).told("cy")
    assert (await sheet(party, "Zombie")).hidden
    assert not ended.waiting

    late = await party.ok("gm: /gm override roll:1 faces:4 confirm:True")
    assert "6/10" in late.told("bo")
    assert "6/10" not in late.posted + late.told("cy")


async def test_an_outsiders_view_and_refusals_do_not_change_with_a_private_fight(party):
    async def known_to_mira():
        game = await party.game()
        return game.seen_by("s3").state, game.seen_by(None).position.room_rounds, refusals(game.current, "s3")

    await party.ok("gm: /table settings system:5e", "cy: /table sheet set Club: +2 to hit, 1d4 bludgeoning")
    await party.ok(f"{SPLIT} private:True", INSIDE)
    before = await known_to_mira()
    for line in (
        "npc add from:goblin",
        "grid new size:6x6",
        "order start kind:fixed who:Goblin, Wren",
        "round",
    ):
        await party.ok(f"gm: /table {line}")
    await party.ok("gm: /gm dice 19 6", "gm: /table use Scimitar targets:Wren who:Goblin")
    assert (await sheet(party, "Wren")).fields[0].amount == 10 - 6 - 2
    assert await known_to_mira() == before


async def test_someone_who_is_moved_hears_only_the_scene_that_they_are_in(party):
    await party.ok(f"{SPLIT} private:True", "ann: /say Before", "gm: /table scene move who:Tor to:Main")
    said = await party.ok("gm: /table scene move who:Mira to:Cellar", "ann: /say After")
    assert sorted(name for name in said.private if "After" in said.told(name)) == ["ann", "cy", "gm"]
    assert "Before" not in (await party.ok("cy: /recap since:round 1")).told("cy")
    assert "Outside" in (await party.ok("bo: /say Outside")).posted


async def test_an_override_redoes_its_own_scene_and_posts_no_other_again(party):
    await party.ok("gm: /gm dice 2", "ann: /table sheet set Hp -1d6", SPLIT, "ann: /table sheet set Hp -1")
    await party.ok("cy: /table sheet set Gold 5")
    answer = await party.ok("gm: /gm override roll:1 faces:6")
    assert (await sheet(party, "Wren")).fields[0].amount == 10 - 6 - 1
    assert "Gold" not in answer.posted
    assert "🎬 **Cellar**" in (await party.ok("ann: /say Still here")).posted


async def test_a_rewind_closes_and_reopens_scenes_and_an_ending_can_be_undone(party):
    before = (await party.game()).meta.head
    await party.ok(SPLIT, INSIDE, "gm: /table order start kind:fixed", "ann: /table sheet set Hp -1")
    during, first = (await party.game()).meta.head, (await party.game()).rooms[0].key
    assert not (await party.ok(f"gm: /gm rewind to:{before} confirm:True")).waiting
    assert "Cellar" not in (await party.ok("ann: /say Back")).posted
    await party.ok(SPLIT)
    assert (await party.game()).rooms[0].key != first

    assert (await party.ok(f"gm: /gm rewind to:{during} confirm:True")).waiting == ["ann"]
    assert not (await party.ok("gm: /table scene end")).waiting
    assert (await party.ok("gm: /undo")).waiting == ["ann"]
    assert [room.key for room in (await party.game()).rooms] == [first]


async def test_forgetting_the_gm_erases_a_scenes_name_and_what_was_read_of_their_words(party):
    await party.ok(SPLIT, "gm: /table sheet set Club: +2 to hit, 1d4 bludgeoning")
    assert reading.read.cache_info().currsize
    await party.ok("gm: /me forget confirm:True")
    assert not reading.read.cache_info().currsize
    assert "🎬 **\\[erased" in (await party.ok("bo: /say Still here")).posted


async def test_bad_scene_commands_are_refused(party):
    assert "together" in await party.refused("gm: /table scene end")
    await party.ok(SPLIT, "gm: /table scene new name:Roof who:Mira")
    assert "Cellar or Roof" in await party.refused("gm: /table scene end")
    await party.ok(INSIDE)
    assert "already" in await party.refused("gm: /table scene new name:roof who:Tor")
    assert "Only a GM" in await party.refused("ann: /table scene end")


async def test_a_sheet_is_read_in_the_linked_channel(party):
    await party.ok("ann: /table sheet set Dex +300", "gm: /gm link chat")
    result = await party.other_session("chat").run("ann: /roll 1d20+@Dex")
    assert 301 <= result.reply.extras["totals"][0] <= 320
    assert result.public
