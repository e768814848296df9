"""The real `turnpost serve` process, against a loopback fake of Discord that misbehaves."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.load import kills
from tests.load.fake_discord import DM_BASE, ROOT, TOKEN, FakeDiscord, Fault
from tests.support import limits

ANN, BO = 1, 2


@pytest.fixture
async def discord(tmp_path):
    async with FakeDiscord() as fake:
        fake.database = tmp_path / "bot.db"
        await fake.start(fake.database)
        yield fake
        log = fake.log.read_text()
        assert TOKEN not in log
        assert "interaction-secret" not in log
        for request in fake.requests:
            limits.check_request(*request)


async def begin(discord, channel):
    await discord.slash(channel, ANN, "game new", ruleset="scoobies")
    for player in (ANN, BO):
        await discord.slash(channel, player, "game join")
    await discord.slash(channel, ANN, "game start")
    await discord.until(lambda: discord.pins & set(discord.messages[channel]))


async def say(discord, channel, words):
    return await discord.slash(channel, ANN, "say", text=words)


def said(discord, channel):
    return [post.rpartition("> ")[2] for post in discord.posts(channel) if " says · " in post]


def status_of(discord, channel):
    return [body["content"] for number, body in discord.messages[channel].items() if number in discord.pins]


async def turnpost(discord, *arguments, database=None):
    env = discord.environment(database or discord.database)
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", *arguments, env=env, cwd=ROOT, stdout=pipe, stderr=pipe
    )
    out, errors = await process.communicate()
    return process.returncode, (out + errors).decode()


async def test_a_few_kills_lose_nothing(tmp_path):
    tally = await kills.survive(tmp_path, 4)
    assert tally["moves"] > 0
    assert tally["posts"] > 0


async def test_it_logs_its_invite_asks_no_privilege_and_syncs_only_once(discord):
    assert discord.identify["intents"] == 1
    assert await discord.stop() == 0
    await discord.start(discord.database)
    assert [method for method, path, _ in discord.requests if path.endswith("/commands")] == ["PUT"]
    assert (
        "oauth2/authorize?client_id=900&scope=bot+applications.commands&permissions=2252177770925056"
        in discord.log.read_text()
    )


async def test_a_refused_token_and_a_second_bot_get_advice(discord, tmp_path):
    code, output = await turnpost(discord, "serve")
    assert code == 1
    assert "Another Turnpost is using" in output
    assert "no game" in (await say(discord, 10, "still here")).text
    process = await discord.spawn(tmp_path / "other.db", token="wrong.token.here")
    assert await process.wait() == 1
    assert "Discord refused the token" in discord.log.read_text()
    assert "Traceback" not in discord.log.read_text()
    assert "wrong.token.here" not in discord.log.read_text()


async def test_posts_arrive_once_and_in_order_through_errors_and_lost_replies(discord):
    await begin(discord, 10)
    path = "/channels/10/messages"
    for word, fault in {
        "rate-limited": Fault("POST", path, 429, times=2),
        "broken": Fault("POST", path, 500),
        "unavailable": Fault("POST", path, 503),
        "unheard": Fault("POST", path, 500, after_effect=True),
    }.items():
        discord.faults.append(fault)
        await say(discord, 10, word)
        await say(discord, 10, f"after {word}")
        await discord.until(lambda word=word: f"after {word}" in said(discord, 10))
        assert fault.times == 0
    words = ("rate-limited", "broken", "unavailable", "unheard")
    assert said(discord, 10) == [line for word in words for line in (word, f"after {word}")]


async def test_a_dropped_gateway_a_late_interaction_and_a_repeated_one(discord):
    await begin(discord, 10)
    discord.ready.clear()
    await discord.socket.close(code=4000)
    await asyncio.wait_for(discord.ready.wait(), 30)

    discord.faults.append(Fault("POST", "/interactions/.*", 404, 10062))
    late = asyncio.create_task(say(discord, 10, "late"))
    await discord.until(lambda: said(discord, 10) == ["late"])
    late.cancel()

    twice = discord.call(10, ANN, "scoobies draw")
    assert "Evil" in (await discord.send(twice)).text
    assert "already done" in (await discord.send(twice)).text
    answers = await asyncio.gather(*(discord.slash(10, ANN, "done") for _ in range(2)))
    assert sorted("Posted" in answer.text for answer in answers) == [False, True]


async def test_the_status_block_outlives_an_archived_thread_and_its_own_deletion(discord):
    await begin(discord, 10)
    [pinned] = discord.pins
    discord.faults.append(Fault("PATCH", f"/channels/10/messages/{pinned}", 400, 50083))
    await discord.slash(10, ANN, "gm pause")
    await discord.until(lambda: "paused" in status_of(discord, 10)[0])
    assert ("PATCH", "/channels/10", {"archived": False}) in discord.requests

    del discord.messages[10][pinned]
    await discord.slash(10, ANN, "gm resume")
    await discord.until(lambda: status_of(discord, 10))
    assert "paused" not in status_of(discord, 10)[0]


async def test_a_broken_channel_holds_up_no_other_and_its_gm_is_told_once(discord):
    for channel in (10, 11, 12):
        await begin(discord, channel)
    forbidden = Fault("POST", "/channels/10/messages", 403, 50013, times=1000)
    discord.faults += [forbidden, Fault("POST", "/channels/11/messages", 404, 10003, times=1000)]
    for word in ("one", "two"):
        for channel in (10, 11, 12):
            await say(discord, channel, word)
    await discord.until(
        lambda: said(discord, 12) == ["one", "two"] and len(discord.posts(DM_BASE + ANN)) >= 2
    )
    forbidden.times = 0
    await discord.slash(10, ANN, "status")
    await discord.until(lambda: said(discord, 10) == ["one", "two"])
    told = discord.posts(DM_BASE + ANN)
    assert sorted(("Send Messages" in dm, "was deleted" in dm) for dm in told) == [
        (False, True),
        (True, False),
    ]
    assert "The record of game 2" in (await discord.slash(12, ANN, "game export", game=2)).text


async def test_closed_dms_fall_back_to_the_channel_without_the_secret(discord):
    await begin(discord, 10)
    discord.faults.append(Fault("POST", f"/channels/{DM_BASE + BO}/messages", 403, 50007))
    await discord.slash(10, ANN, "whisper", to="player2", text="the key is under the mat")
    await discord.until(lambda: "waits for you" in discord.posts(10)[-1])
    assert f"<@{BO}>" in discord.posts(10)[-1]
    assert "mat" not in "".join(discord.posts(10))
    assert "under the mat" in (await discord.slash(10, BO, "turn")).text


async def test_a_locked_database_refuses_the_move_and_keeps_the_game(discord):
    await begin(discord, 10)
    await discord.quiet(0.2)
    with closing(sqlite3.connect(discord.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        # The second waits behind the first, long enough to need a "thinking" placeholder.
        answers = await asyncio.gather(*(discord.slash(10, ANN, "scoobies draw") for _ in range(2)))
    assert all("locked" in answer.text and "Nothing changed" in answer.text for answer in answers)
    assert [body for _, path, body in discord.requests if path.endswith("/callback")][-1] == {
        "type": 5,
        "data": {"flags": 64},
    }
    assert "Evil" in (await discord.slash(10, ANN, "scoobies draw")).text


async def test_sigterm_finishes_what_is_in_flight(discord):
    await begin(discord, 10)
    discord.faults.append(Fault("POST", "/channels/10/messages", 503))
    await say(discord, 10, "last words")
    assert await discord.stop(signal.SIGTERM) == 0
    assert said(discord, 10) == ["last words"]
    assert "ERROR" not in discord.log.read_text()


async def test_a_backup_under_load_is_sound_and_plays_on(discord, tmp_path):
    await begin(discord, 10)
    backup = asyncio.create_task(turnpost(discord, "backup", str(tmp_path / "copy.db")))
    while not backup.done():
        await say(discord, 10, "busy")
    assert backup.result()[0] == 0, backup.result()
    code, report = await turnpost(discord, "doctor", database=tmp_path / "copy.db")
    assert code == 0
    assert "1 of 1 games load" in report
    await discord.stop(signal.SIGKILL)
    await discord.start(tmp_path / "copy.db")
    assert "Posted" in (await discord.slash(10, BO, "done")).text
