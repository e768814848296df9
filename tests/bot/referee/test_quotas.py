import asyncio

import pytest

from bot.commands.framework.request import Caller, Upload
from bot.commands.registry import commands
from bot.frontends.terminal.lines import read_command
from bot.referee.limits.quotas import DAY, Quotas
from bot.runtime import settings
from rules.engine import Refusal
from tests.support.shown import said


async def on_server(room, name, channel, line, server="1", **args):
    caller = Caller(f"local:{name}", name, f"local:{channel}", server=server)
    command, args = (commands()[line], args) if args else read_command(line)
    outcome = await room.runtime.dispatcher.run(caller, command, args)
    return "" if outcome.reply.ok else said(outcome)


def picture(megabytes, shade):
    data = b"\x89PNG\r\n\x1a\n" + bytes([shade]) * int(megabytes * 1e6)

    async def read():
        return data

    return Upload("map.png", len(data), read)


async def test_open_games_are_counted_for_a_person_and_for_a_server(room):
    room.referee.quotas, new = Quotas(games_per_person=2, games_per_server=3), "/game new ruleset:table"
    at_once = await asyncio.gather(*(on_server(room, "ann", channel, new) for channel in "abc"))
    [refusal] = filter(None, at_once)
    assert "One person can have 2 games open" in refusal
    assert "in 90 days" in refusal
    assert await on_server(room, "ann", "z", new, server="2") == refusal
    assert await on_server(room, "bo", "d", new) == ""
    assert "A server can have 3 games" in await on_server(room, "cy", "e", new)
    assert await on_server(room, "cy", "y", new, server="2") == ""
    assert await on_server(room, "bo", "d", "/game end") == ""
    assert await on_server(room, "cy", "e", new) == ""
    room.time += 90 * DAY + 1
    assert await on_server(room, "ann", "f", new) == ""


async def test_pictures_are_counted_for_thirty_days(room):
    room.referee.quotas = Quotas(upload_mb_per_person=2, upload_mb_per_server=3)
    for name in ("ann", "bo"):
        await on_server(room, name, name, "/game new ruleset:table")
    assert await on_server(room, "ann", "ann", "gm say", image=picture(1.5, 1)) == ""
    room.time += 10 * DAY
    refusal = await on_server(room, "ann", "ann", "gm say", image=picture(1, 2))
    assert "One person can store 2 MB" in refusal
    assert "in 20 days" in refusal
    assert "A server can store 3 MB" in await on_server(room, "bo", "bo", "gm say", image=picture(1.6, 3))
    assert await on_server(room, "ann", "ann", "/gm say text:Words are free.") == ""
    room.time += 20 * DAY + 1
    assert await on_server(room, "ann", "ann", "gm say", image=picture(1, 2)) == ""


async def test_heavy_commands_are_counted_but_never_moves_or_the_local_table(town):
    town.referee.quotas = Quotas(1, 1, 1, 1, heavy_commands_per_person=2, heavy_commands_per_server=3)
    assert await on_server(town, "di", "table", "/game export") == ""
    town.time += 240
    assert await on_server(town, "di", "table", "/me forget confirm:True") == ""
    refusal = await on_server(town, "di", "table", "/recap")
    assert "One person can give 2 heavy commands in 10 minutes" in refusal
    assert "lifts in 6 minutes" in refusal
    assert "Only a GM" in await on_server(town, "cy", "table", "/gm rewind to:6")
    for _ in range(2):
        assert await on_server(town, "bo", "table", "/recap") == ""
    assert "A server can give 3" in await on_server(town, "cy", "table", "/recap")
    assert await on_server(town, "ed", "table", "/me forget confirm:True") == ""
    for line in ("/turn", "/status", "/roll 1d6", "/done"):
        assert await on_server(town, "bo", "table", line) == ""
    await town.ok(*["ann: /game export"] * 4)
    town.session = town.other_session("second")
    await town.ok("ann: /game new ruleset:table")
    town.time += 361
    assert await on_server(town, "di", "table", "/recap") == ""


async def test_zero_is_no_limit(room):
    room.referee.quotas = Quotas(0, 0, 0, 0, 0, 0)
    for line in ("/game new ruleset:table", "/game export"):
        assert await on_server(room, "ann", "a", line) == ""


def test_each_quota_is_a_setting(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNPOST_GAMES_PER_SERVER", " 7 ")
    assert settings.load().quotas == Quotas(games_per_server=7)
    monkeypatch.setenv("TURNPOST_UPLOAD_MB_PER_PERSON", "2 GB")
    with pytest.raises(Refusal, match="TURNPOST_UPLOAD_MB_PER_PERSON must be a whole number"):
        settings.load()
