"""The pinned status block, against a Discord that refuses things."""

from bot.documents.status import status_parts
from bot.frontends.discord.pages import text_in
from bot.frontends.discord.posting.status_layout import status_messages
from bot.render.messages import length
from tests.load.fake_discord import Fault
from tests.load.fake_interactions import INVITED_PERMISSIONS
from tests.load.in_process import ANN, BO

PIN_MESSAGES = 1 << 51


def sheet(number, between):
    return between.join(f"Skill {at}: notes of {number} on {at}" for at in range(50))


async def test_it_outlives_an_archived_thread_and_its_own_deletion(discord):
    await discord.begin()
    [pinned] = discord.pins
    discord.faults.append(Fault("PATCH", f"/channels/10/messages/{pinned}", 400, 50083))
    await discord.do(ANN, "gm pause")
    assert "paused" in discord.status()[0]
    assert ("PATCH", "/channels/10", {"archived": False}) in discord.requests

    del discord.messages[10][pinned]
    discord.channels.nonce_seconds = 0
    discord.faults += [Fault("POST", "/channels/10/messages", 502, after_effect=True, times=2)]
    await discord.do(ANN, "gm resume")
    await discord.pass_time(0)
    [status] = discord.status()
    assert "paused" not in status
    assert discord.posts(10).count(status) == 1


async def test_a_refused_edit_is_logged_and_leaves_no_stale_facts(discord, caplog):
    await discord.begin()
    discord.faults.append(Fault("PATCH", "/channels/10/messages/.*", 400, 200000))
    await discord.do(ANN, "gm pause")
    assert "code 200000" in caplog.text
    assert "could not be shown" in discord.status()[0]
    await discord.do(ANN, "gm resume")
    assert "The open table" in discord.status()[0]


async def test_a_refused_pin_waits_for_the_permission_and_a_finished_game_is_unpinned(discord):
    discord.permissions[10] = INVITED_PERMISSIONS & ~PIN_MESSAGES
    discord.faults.append(Fault("PUT", ".*/pins/.*", 403, 50013))
    await discord.begin()
    await discord.do(ANN, "gm pause")
    assert (discord.count("PUT", "/pins/"), discord.pins) == (1, set())
    discord.permissions.clear()
    await discord.do(ANN, "gm resume")
    [pinned] = discord.pins
    await discord.do(ANN, "game end", confirm=True)
    assert not discord.pins
    assert "· over" in text_in(discord.messages[10][pinned])


async def test_a_long_one_takes_more_messages_and_no_embeds(discord):
    await discord.begin()
    for player in (ANN, BO):
        await discord.do(player, "table sheet paste", text=sheet(player, " of a long and winding kind\n"))
    status = discord.status()
    assert len(status) == 2
    assert all(f"notes of {player} on 49" in "".join(status) for player in (ANN, BO))
    assert not any(body.get("embeds") for _, _, body in discord.requests if isinstance(body, dict))


async def test_a_huge_one_keeps_the_players_sheets_and_says_where_the_rest_is(room):
    await room.ok("gm: /game new ruleset:table", "ann: /game join", "gm: /game start")
    for number in range(16):
        await room.ok(f"gm: /table npc add name:Guard no{number} sheet:" + sheet(number, "\\n"))
    await room.ok("ann: /table sheet paste text:Hp: 9999", "gm: /table order start kind:initiative")
    game = await room.game()
    messages = [message.page.text for message in status_messages(game, status_parts(game), None)]
    assert len(messages) <= 5
    assert all(length(message) <= 4000 and message.count("||") % 2 == 0 for message in messages)
    assert all(part in "".join(messages) for part in ("9999", "Turn order", "`/sheet` has each sheet"))
