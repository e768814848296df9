"""Cuts the real bot off from Discord's REST API, and then throttles one channel.

scripts/dev tests.load.outage [SECONDS]
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from statistics import median

from bot.frontends.discord.pages import text_in
from bot.store.blobs.texts import payload
from tests.load.fake_discord import FakeDiscord, Fault
from tests.load.fake_parts import time_of

GAMES = range(100, 200)
PACE = 120
PLAYER = 2
THROTTLED_SECONDS = 8
FOR_EVER = 10**9


async def _begin(discord, channel):
    """Each game has its own GM, to stay within the quotas. Only `PLAYER` has yet to end round 1."""
    gm = channel * 10
    await discord.slash(channel, gm, "game new", ruleset="scoobies", pace=f"{PACE // 60}m")
    for player in (gm, PLAYER):
        await discord.slash(channel, player, "game join")
    await discord.slash(channel, gm, "game start")
    await discord.slash(channel, gm, "done")


async def _unanswered(discord, channel, name, **options):
    with suppress(TimeoutError):
        await discord.send(discord.call(channel, PLAYER, name, options), patience=0.5)


def _is_settled(database):
    with closing(sqlite3.connect(database)) as db:
        query = "SELECT 1 FROM posts WHERE due UNION ALL SELECT 1 FROM delays WHERE since < until"
        return not db.execute(query).fetchone()


def _time_left_after_pings(database, discord):
    """For each game, from the moment that its last ping went out until its first deadline."""
    with closing(sqlite3.connect(database)) as db:
        [(lost,)] = db.execute("SELECT value FROM meta WHERE name = 'lost'")
        query = "SELECT address, desk FROM games JOIN addresses ON game = id"
        for address, desk in db.execute(query):
            messages = discord.messages[int(address.partition(":")[2])]
            pinged = max(number for number, body in messages.items() if body["allowed_mentions"].get("users"))
            yield min(clock["due"] for clock in json.loads(payload(desk))["clocks"]) + lost - time_of(pinged)


async def _outage(discord, database, seconds):
    # The first post of each game is taken, and only its reply is lost. Its nonce is soon forgotten.
    discord.channels.nonce_seconds = min(60, seconds / 2)
    lost_replies = [Fault("POST", f"/channels/{c}/messages", 502, after_effect=True) for c in GAMES]
    discord.faults += [*lost_replies, outage := Fault(".*", ".*", 503, times=FOR_EVER)]
    began, before = time.monotonic(), len(discord.requests)
    await asyncio.gather(*(_unanswered(discord, channel, "say", text="first") for channel in GAMES))
    await asyncio.gather(*(_unanswered(discord, channel, "done") for channel in GAMES))
    await asyncio.sleep(seconds / 2)
    await asyncio.gather(*(_unanswered(discord, channel, "say", text="second") for channel in GAMES))
    await asyncio.sleep(began + seconds - time.monotonic())
    outage.times, ended, tried = 0, time.monotonic(), len(discord.requests) - before
    while not _is_settled(database):
        assert time.monotonic() - ended < 120, "the posts never went out"
        await asyncio.sleep(0.2)
    assert not any(fault.times for fault in lost_replies)
    for channel in GAMES:
        posts = [text_in(body) for n, body in discord.messages[channel].items() if n not in discord.pins]
        assert discord.said(channel) == ["first", "second"], posts
        assert len(set(posts)) == len(posts), posts
        assert sum("(player2)" in post and "### " in post for post in posts) == 1, posts
        assert not any("deadline passed" in post for post in posts), posts
    left = list(_time_left_after_pings(database, discord))
    assert min(left) > PACE - 2, left
    return {
        "requests during the outage": tried,
        "seconds until all was out": round(time.monotonic() - ended, 1),
        f"seconds left after the ping, of {PACE}": (round(min(left), 1), round(max(left), 1)),
    }


async def _post_times(discord, channels, word):
    times = []
    for channel in channels:
        began = time.monotonic()
        await discord.slash(channel, PLAYER, "say", text=word)
        await discord.until(lambda channel=channel: word in discord.said(channel))
        times.append(time.monotonic() - began)
        await asyncio.sleep(0.05)
    return f"median {median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms"


async def _throttle(discord):
    throttled, others = GAMES[:70], GAMES[70:]
    figures = {"a post with no channel throttled": await _post_times(discord, others, "calm")}
    discord.faults += [
        Fault(".*", f"/channels/{channel}/.*", 429, times=FOR_EVER, retry_after=THROTTLED_SECONDS)
        for channel in throttled
    ]
    await asyncio.gather(*(discord.slash(channel, PLAYER, "say", text="held") for channel in throttled))
    await discord.quiet(0.3)
    figures[f"a post with {len(throttled)} others throttled"] = await _post_times(discord, others, "free")
    return figures


async def measure(folder, seconds):
    database = folder / "bot.db"
    async with FakeDiscord(rate_limits=True) as discord:
        await discord.start(database)
        for channel in GAMES:
            await _begin(discord, channel)
        await discord.until(lambda: len(discord.pins) == len(GAMES), 120)
        await discord.quiet(3.5)
        figures = await _outage(discord, database, seconds)
        await discord.quiet(3.5)
        figures |= await _throttle(discord)
        assert "ERROR" not in discord.log.read_text(), discord.log.read_text()
        return figures | {
            "429s earned": discord.limits.broken,
            "busiest second": discord.limits.busiest_second,
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        found = asyncio.run(measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 300))
    print("No move or post was lost or doubled, and no deadline was missed.")
    print(*(f"{name}: {value}" for name, value in found.items()), sep="\n")
