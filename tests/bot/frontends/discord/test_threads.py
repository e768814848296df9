"""Rooms get threads, once, with the right members, and do without where Discord refuses."""

from contextlib import asynccontextmanager

import discord as library
from aiohttp import web

from bot.frontends.discord.frontend import snowflake_of
from rules.kit import Room
from tests.load.fake_discord import DM_BASE, Fault
from tests.load.fake_parts import BOT_USER, GUILD, reply
from tests.load.in_process import ANN, BO
from tests.support import ridge as ridge_game
from tests.support.guild import labels, simulated, text_of


@asynccontextmanager
async def table(tmp_path):
    async with simulated(tmp_path) as guild:
        guild.gm, (guild.ann, guild.bo, *_) = guild.outsider, guild.players
        await guild.slash(guild.gm, "game new", ruleset="table")
        for player in (guild.ann, guild.bo):
            await guild.slash(player, "game join")
        await guild.slash(guild.gm, "game start")
        yield guild


def read(channel):
    """Without the notice of a new thread, which simcord gives even for a private one."""
    names = [thread.name for thread in channel.threads]
    return "\n".join(text for text in map(text_of, channel.history()) if text not in names)


async def members(guild, thread):
    found = await guild.env.bot.http.get_thread_members(thread.id)
    return {int(member["user_id"]) for member in found} - {guild.env.bot.user.id}


async def details(guild, thread):
    return await guild.env.bot.http.get_channel(thread.id)


async def test_a_private_scene_plays_in_a_thread_that_follows_the_seats(tmp_path):
    async with table(tmp_path) as guild:
        gm, ann, bo, cy = guild.gm, guild.ann, guild.bo, guild.players[2]
        await guild.slash(gm, "table scene new", name="Cellar", who="ann", private=True)
        [thread] = guild.channel.threads
        assert (await details(guild, thread))["type"] == library.ChannelType.private_thread.value
        assert await members(guild, thread) == {gm.id, ann.id}

        await guild.slash(gm, "table npc add", where=thread, name="Zombie")
        await guild.slash(gm, "table order start", where=thread, kind="fixed")
        strayed = await guild.slash(ann, "say", text="Zither")
        assert f"<#{thread.id}>" in text_of(strayed.response)
        call = next(message for message in reversed(thread.history()) if "Take my turn" in labels(message))
        assert f"<@{ann.id}>" in text_of(call)
        assert "Cellar" in text_of((await guild.click(ann, call, "Take my turn")).response)
        card = next(message for message in thread.history() if "Details" in labels(message))
        assert "Zombie" in text_of((await guild.click(ann, card, "Details")).response)
        assert all(word in read(thread) for word in ("Zombie", "Zither"))
        assert not any(word in read(guild.channel) for word in ("Zombie", "Zither", "Cellar"))

        await guild.slash(gm, "gm replace", player="ann", by=cy)
        await guild.slash(gm, "gm add", user=bo)
        assert await members(guild, thread) == {gm.id, cy.id, bo.id}
        await guild.slash(gm, "me forget", confirm=True)
        assert await members(guild, thread) == {cy.id, bo.id}
        assert (await details(guild, thread))["name"] == "A scene"
        await guild.slash(bo, "table scene end", where=thread)
        assert (await details(guild, thread))["thread_metadata"]["archived"]


async def test_a_public_scene_is_linked_and_outlives_its_thread(tmp_path):
    async with table(tmp_path) as guild:
        await guild.slash(guild.gm, "table scene new", name="Roof", who="ann")
        [thread] = guild.channel.threads
        assert f"<#{thread.id}>" in read(guild.channel)
        assert "not in this scene" in text_of(
            (await guild.slash(guild.bo, "say", where=thread, text="Hi")).response
        )
        await guild.env.bot.http.delete_channel(thread.id)
        await guild.slash(guild.ann, "say", text="Still up here")
        assert all(
            words in text_of(guild.channel.history()[-1]) for words in ("🎬 **Roof**", "Still up here")
        )
        assert not (await guild.game()).meta.paused


async def test_a_private_scene_whose_thread_is_refused_goes_by_direct_message(tmp_path):
    async with table(tmp_path) as guild:
        guild.env.inject_error("POST", f"/channels/{guild.channel.id}/threads", status=403, code=50013)
        await guild.slash(guild.gm, "table scene new", name="Cellar", who="ann", private=True)
        await guild.slash(guild.ann, "say", text="Zither")
        assert not guild.channel.threads
        assert all("Zither" in read(member.user.dm_channel) for member in (guild.ann, guild.gm))
        assert "Create Private Threads" in read(guild.gm.user.dm_channel)
        assert "by private message" in read(guild.channel)
        assert "Zither" not in read(guild.channel)


async def test_any_ruleset_can_have_a_room_for_talk(tmp_path, ridge_installed, monkeypatch):
    def rooms(g):
        return [Room("hut", "The hut", [g.seats[1].id], private=True)]

    monkeypatch.setattr(ridge_game.RULESET, "rooms", rooms)
    async with simulated(tmp_path) as guild:
        ann, bo = guild.players[:2]
        await guild.slash(ann, "game new", ruleset="ridge")
        for player, name in ((ann, "game join"), (bo, "game join"), (ann, "game start")):
            await guild.slash(player, name)
        [thread] = guild.channel.threads
        assert await members(guild, thread) == {bo.id}
        await guild.slash(bo, "say", where=thread, text="Zither")
        await guild.slash(bo, "say", text="Aloud")
        await guild.slash(ann, "ridge walk")
        await guild.slash(bo, "ridge walk", where=thread)
        assert "Zither" in read(thread)
        assert "Walk" not in read(thread)
        assert "Aloud" in read(guild.channel)
        assert read(guild.channel).count("Walk") == 2
        assert not any(word in read(guild.channel) for word in ("Zither", "hut"))


async def test_a_lost_reply_and_a_crash_make_no_second_thread(discord, monkeypatch):
    made, answer = [], discord._answer

    def with_threads(request, path, body, arrived):
        if path == "/channels/10/threads":
            made.append(body | {"id": str(500 + len(made)), "parent_id": "10", "owner_id": BOT_USER["id"]})
            return reply(made[-1])
        known = {"/channels/10": {"id": "10", "type": 0, "guild_id": GUILD}, active: {"threads": made}}
        if "thread-members" in path:
            return web.Response(status=204)
        return reply(known[path]) if path in known else answer(request, path, body, arrived)

    active = f"/guilds/{GUILD}/threads/active"
    monkeypatch.setattr(discord, "_answer", with_threads)
    await discord.begin()
    down = Fault("GET", active, 503, times=10**6)
    discord.faults += [Fault("POST", "/channels/10/threads", 502, after_effect=True), down]
    await discord.do(ANN, "table scene new", name="Roof", who="player2")
    await discord.do(2, "say", text="Up here")
    down.times = 0
    await discord.restart()
    await discord.until(lambda: discord.said(500) == ["Up here"])
    assert len(made) == 1


async def test_a_call_that_goes_by_direct_message_allows_each_ping_once(discord):
    await discord.begin()
    discord.faults.append(Fault("POST", "/channels/10/threads", 403, 50013))
    await discord.do(ANN, "table scene new", name="Cellar", who="player2", private=True)
    await discord.do(ANN, "gm scene", name="Cellar")
    await discord.do(ANN, "table order start", kind="fixed")
    call = [*discord.messages[DM_BASE + BO].values()][-1]
    assert call["allowed_mentions"]["users"] == [BO]


async def test_a_deleted_thread_keeps_nobody_who_is_forgotten_in_the_others(discord):
    await discord.begin()
    await discord.do(3, "game join")
    for name, who in (("Cellar", "player2"), ("Attic", "player3")):
        await discord.do(ANN, "table scene new", name=name, who=who, private=True)
    threads = await discord.runtime.store.threads.open_in((await discord.game()).id)
    deleted, other = (snowflake_of(thread.address) for thread in threads)
    discord.faults.append(Fault(".*", f"/channels/{deleted}.*", 404, 10003, times=10**6))
    await discord.do(ANN, "me forget", confirm=True)
    assert discord.count("DELETE", f"/channels/{other}/thread-members/{ANN}") == 1
