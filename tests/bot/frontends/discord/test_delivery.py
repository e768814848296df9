"""Posts go out once and in order, whatever Discord does, and a game that they cannot reach loses no time."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from tests.load.fake_discord import DM_BASE, Fault
from tests.load.fake_parts import GUILD
from tests.load.in_process import ANN, BO, served

POSTS = "/channels/10/messages"
ALWAYS = 10**6


async def test_posts_arrive_once_and_in_order_through_errors_and_lost_replies(discord):
    await discord.begin()
    discord.channels.nonce_seconds = 0
    faults = {
        "rate-limited": Fault("POST", POSTS, 429, times=2, retry_after=0.01),
        "broken": Fault("POST", POSTS, 500),
        "unavailable": Fault("POST", POSTS, 503),
        "unheard": Fault("POST", POSTS, 502, after_effect=True),
        "cut off": Fault("POST", POSTS, 0, after_effect=True),
    }
    for word, fault in faults.items():
        discord.faults.append(fault)
        await discord.slash(10, ANN, "say", text=word)
        await discord.do(ANN, "say", text=word)
        assert fault.times == 0
    assert discord.said() == [word for word in faults for _ in range(2)]


async def test_after_long_downtime_a_post_is_found_under_the_chat_and_a_changed_name(discord):
    await discord.begin()
    discord.channels.nonce_seconds = 0
    unreadable = Fault("GET", POSTS, 503, times=ALWAYS)
    discord.faults += [Fault("POST", POSTS, 502, after_effect=True), unreadable]
    await discord.do(BO, "say", text="Is anybody there?")
    await discord.runtime.store.db.execute("UPDATE people SET name = 'Bo' WHERE name = 'player2'")
    await discord.disconnect()
    unreadable.times = 0
    discord.channels.chat(10, 150)
    await discord.connect()
    await discord.do(ANN, "say", text="Yes")
    assert discord.said() == ["Is anybody there?", "Yes"]
    assert any("-# Bo · move" in post for post in discord.posts(10))


async def test_without_the_history_the_nonce_still_prevents_a_double(discord):
    await discord.begin()
    discord.faults += [Fault("POST", POSTS, 502, after_effect=True), Fault("GET", POSTS, 403, 50013)]
    await discord.do(BO, "say", text="once")
    assert discord.said() == ["once"]


async def test_after_a_restore_no_post_is_swallowed_and_later_commands_are_withdrawn(discord, tmp_path):
    await discord.begin()
    await discord.runtime.store.db.execute("VACUUM INTO ?", (str(tmp_path / "backup.db"),))
    await discord.do(ANN, "say", text="before")
    ours = discord.commands
    discord.commands = [*ours, {"name": "newer", "description": "Of a later release", "type": 1}]
    discord.database = tmp_path / "backup.db"
    await discord.restart()
    await discord.do(ANN, "say", text="after")
    assert discord.said() == ["before", "after"]
    await discord.until(lambda: discord.commands == ours)


@pytest.mark.parametrize("status", [503, 401])
async def test_a_game_whose_ping_cannot_go_out_loses_no_time(discord, status):
    await discord.begin(ruleset="scoobies", pace="2m")
    await discord.do(ANN, "done")
    await discord.pass_time(60)
    discord.faults.append(outage := Fault(".*", "/channels/.*", status, times=ALWAYS))
    await discord.do(BO, "done")
    head = (await discord.game()).meta.head
    await discord.pass_time(300)
    outage.times = 0
    await discord.restart()
    await discord.pass_time(0)
    game = await discord.game()
    assert (game.meta.head, game.meta.paused) == (head, "")
    assert [clock.due - game.clock for clock in game.meta.clocks] == [pytest.approx(120, abs=3)]
    shown = int(re.findall(r"<t:(\d+)", discord.posts(10)[-1])[0])
    assert 55 < shown - discord.now() <= 120, "the post gives the new deadline, to the minute"
    await discord.pass_time(125)
    assert (await discord.game()).meta.head > head


async def test_a_channel_that_refuses_even_the_notice_pauses_its_game_and_tells_the_gm(discord):
    await discord.begin()
    discord.faults.append(refusal := Fault("POST", POSTS, 400, 200000, times=ALWAYS))
    await discord.do(BO, "say", text="hello")
    assert (await discord.game()).meta.paused == "blocked"
    [told] = discord.posts(DM_BASE + ANN)
    assert "AutoMod" in told
    refusal.times = 0
    await discord.do(BO, "status")
    assert (discord.said(), (await discord.game()).meta.paused) == (["hello"], "")


async def test_a_broken_channel_holds_up_no_other_and_its_gm_is_told_once(discord):
    for channel in (10, 11, 12):
        await discord.begin(channel)
    discord.channels.hidden.add(10)
    discord.faults.append(Fault("POST", "/channels/11/messages", 404, 10003, times=ALWAYS))
    for word in ("one", "two"):
        for channel in (10, 11, 12):
            await discord.do(ANN, "say", channel, text=word)
    assert discord.said(12) == ["one", "two"]
    discord.channels.hidden.clear()
    await discord.do(ANN, "status")
    assert discord.said() == ["one", "two"]
    told = [("View Channel" in dm, "was deleted" in dm) for dm in discord.posts(DM_BASE + ANN)]
    assert told == [(True, False), (False, True)]
    assert [(await discord.game(channel)).meta.paused for channel in (10, 11)] == ["", "blocked"]
    assert "The record of game 2" in (await discord.slash(12, ANN, "game export", game=2)).text


async def test_after_removal_from_a_server_nothing_is_tried_until_a_command_comes(discord):
    await discord.begin()
    discord.channels.hidden.add(10)
    await discord.gateway.dispatch("GUILD_DELETE", {"id": GUILD})
    await discord.do(BO, "say", text="kept")
    assert "was removed" in discord.posts(DM_BASE + ANN)[0]
    tried = len(discord.requests)
    await discord.pass_time(300)
    assert len(discord.requests) == tried
    discord.channels.hidden.clear()
    await discord.do(BO, "status")
    assert (discord.said(), (await discord.game()).meta.paused) == (["kept"], "")


async def test_throttled_edits_hold_up_neither_a_new_post_nor_another_channels_status(discord):
    for channel in (10, 11):
        await discord.begin(channel)
    await discord.do(ANN, "say", text="first")
    discord.faults += [
        Fault(method, f"{POSTS}/.*", 429, 30046, times=ALWAYS, retry_after=600)
        for method in ("PATCH", "DELETE")
    ]
    edits = discord.count("PATCH", POSTS)
    await discord.slash(10, ANN, "words", text="reworded")
    await discord.until(lambda: discord.count("PATCH", POSTS) > edits)
    for channel in (10, 11):
        await discord.slash(channel, ANN, "gm pause")
    await discord.slash(10, ANN, "say", text="second")
    await discord.until(lambda: discord.said() == ["first", "second"] and "paused" in discord.status(11)[0])


async def test_a_burst_keeps_within_the_global_limit_and_each_routes_bucket(tmp_path):
    async with served(tmp_path, rate_limits=True) as discord:
        discord.limits.size, discord.limits.seconds = 2, 0.2
        await asyncio.gather(*(discord.slash(c, c, "game new", ruleset="table") for c in range(10, 60)))
        await asyncio.gather(*(discord.slash(10, user, "roll", dice="d6") for user in range(1, 6)))
        await discord.settled()
        assert discord.count("POST", "/messages") == 55
        assert discord.limits.broken == {"global": 0, "route": 0}


async def test_closed_dms_fall_back_to_the_channel_without_the_secret(discord):
    await discord.begin()
    discord.faults.append(Fault("POST", f"/channels/{DM_BASE + BO}/messages", 403, 50007))
    await discord.do(ANN, "whisper", to="player2", text="the key is under the mat")
    assert "waits for you" in discord.posts(10)[-1]
    assert f"<@{BO}>" in discord.posts(10)[-1]
    assert "mat" not in "".join(discord.posts(10))
    assert "under the mat" in (await discord.slash(10, BO, "turn")).text


async def test_dms_that_must_wait_are_not_closed_and_their_channel_is_kept_until_erasure(discord):
    await discord.begin()
    for status, code in ((400, 40003), (403, 40003), (401, 0)):
        discord.faults.append(Fault("POST", "/users/@me/channels", status, code))
    await discord.do(ANN, "whisper", to="player2", text="one")
    await discord.pass_time(300)
    await discord.restart()
    await discord.do(ANN, "whisper", to="player2", text="two")
    assert [dm.rpartition("> ")[2][:3] for dm in discord.posts(DM_BASE + BO)] == ["one", "two"]
    assert "waits for you" not in "".join(discord.posts(10))
    assert discord.count("POST", "/users/@me/channels") == 4
    await discord.do(BO, "me forget", confirm=True)
    await discord.disconnect()
    with closing(sqlite3.connect(discord.database)) as db:
        assert not db.execute("SELECT * FROM lanes WHERE lane GLOB '*:dm:*'").fetchall()
    assert f"discord:{DM_BASE + BO}".encode() not in discord.database.read_bytes()
