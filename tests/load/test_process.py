"""The real `turnpost serve` process, against a loopback fake of Discord that misbehaves."""

import asyncio
import signal
import sys

import pytest

from tests.load import kills
from tests.load.fake_discord import ROOT, TOKEN, FakeDiscord, Fault
from tests.support import limits

ANN, BO = 1, 2


@pytest.fixture
async def discord(tmp_path):
    async with FakeDiscord() as fake:
        fake.database = tmp_path / "bot.db"
        fake.interactions.token_seconds = 20  # The machine may be busy.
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


async def turnpost(discord, *arguments, database=None):
    env = discord.environment(database or discord.database)
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", *arguments, env=env, cwd=ROOT, stdout=pipe, stderr=pipe
    )
    out, errors = await process.communicate()
    return process.returncode, (out + errors).decode()


async def test_a_few_kills_lose_nothing(tmp_path):
    tally = await kills.survive(tmp_path, 2, rate_limits=False)
    assert tally["moves"] > 0
    assert tally["posts"] > 0


async def test_it_logs_its_invite_syncs_only_once_and_finishes_its_posts_at_sigterm(discord):
    assert discord.gateway.identify["intents"] == 1
    await begin(discord, 10)
    discord.faults.append(Fault("POST", "/channels/10/messages", 503))
    await say(discord, 10, "last words")
    assert await discord.stop(signal.SIGTERM) == 0
    assert discord.said(10) == ["last words"]
    await discord.start(discord.database)
    await discord.quiet(0.3)
    assert [method for method, path, _ in discord.requests if path.endswith("/commands")] == ["PUT", "GET"]
    log = discord.log.read_text()
    assert (
        "oauth2/authorize?client_id=900&scope=bot+applications.commands&permissions=2252177770925056" in log
    )
    assert "ERROR" not in log


async def test_what_no_restart_can_mend_gets_advice_and_a_status_of_its_own(tmp_path):
    (tmp_path / "notes.db").write_text("Not a database, but long enough to be taken for one. " * 9)
    async with FakeDiscord() as discord:
        foreign = await discord.spawn(tmp_path / "notes.db")
        assert await foreign.wait() == 78
        refused = await discord.spawn(tmp_path / "other.db", token="wrong.token.here")
        assert await refused.wait() == 78
    assert "Discord refused the token" in discord.log.read_text()
    assert "Traceback" not in discord.log.read_text()
    assert "wrong.token.here" not in discord.log.read_text()


async def test_a_second_bot_gets_advice_but_a_backup_under_load_is_sound_and_plays_on(discord, tmp_path):
    code, output = await turnpost(discord, "serve")
    assert code == 1
    assert "Another Turnpost is using" in output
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
