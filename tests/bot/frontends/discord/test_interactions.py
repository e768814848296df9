"""Commands that come late, answers that are refused, and what Discord is told of the commands."""

import asyncio
import io
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from bot.commands import registry
from bot.frontends.discord import server
from bot.frontends.discord.interactions import replies
from tests.load.fake_discord import Fault
from tests.load.fake_interactions import INVITED_PERMISSIONS, VIEW_CHANNEL, Expired, Upload, User
from tests.load.in_process import ANN


def answers(discord, since):
    return [(m, body) for m, path, body in discord.requests[since:] if path.startswith(("/inter", "/webh"))]


@pytest.mark.parametrize("clock_error", [0, 600, -600])
async def test_a_command_that_a_resume_replays_too_late_is_dropped(discord, clock_error):
    discord.clock_error = clock_error
    await discord.begin()
    await discord.gateway.close()
    missed = [
        asyncio.create_task(discord.send(discord.call(10, ANN, "say", {"text": text}, seconds_ago=age)))
        for text, age in (("long ago", 600), ("just now", 4), ("in time", 1))
    ]
    await discord.gateway.let_back_in()
    results = await asyncio.gather(*missed, return_exceptions=True)
    assert [isinstance(result, Expired) for result in results] == [True, True, False]
    await discord.do(ANN, "say", text="again")
    assert discord.said() == ["in time", "again"]
    assert "components" in (await discord.slash(10, ANN, "say")).body, "a form still opens"


async def test_a_move_whose_answer_is_lost_stands_and_is_recognised_after_a_restart(discord):
    await discord.begin(ruleset="scoobies")
    discord.faults.append(Fault("POST", "/interactions/.*", 404, 10062))
    twice = discord.call(10, ANN, "scoobies draw")
    lost = asyncio.create_task(discord.send(twice))
    await discord.until(lambda: not discord.faults[0].times)
    lost.cancel()
    await discord.restart()
    discord.clock_error, discord.interactions.token_seconds = 60, 60
    assert "already done" in (await discord.send(twice)).text
    both = await asyncio.gather(*(discord.slash(10, ANN, "done") for _ in range(2)))
    assert sorted("Posted" in answer.text for answer in both) == [False, True]


async def test_a_file_is_uploaded_after_the_placeholder_which_is_as_private_as_the_answer(discord):
    await discord.begin(ruleset="scoobies")
    discord.interactions.file_limit = 2000
    for name, options, flags, file in (
        ("game export", {}, 64, ".json.gz"),
        ("map", {"public": True}, 0, ".png"),
    ):
        since = len(discord.requests)
        await discord.do(ANN, name, **options)
        (_, placeholder), (method, filled) = answers(discord, since)
        assert (placeholder["type"], placeholder.get("data", {}).get("flags", 0)) == (5, flags)
        assert method == "PATCH"
        assert file in filled["attachments"][0]["filename"]


async def test_a_refused_answer_or_file_gets_a_plain_one(discord):
    await discord.begin()
    discord.faults.append(Fault("POST", "/interactions/.*", 400, 200000))
    assert "That was saved" in (await discord.do(ANN, "roll", dice="1d6")).text
    discord.faults.append(Fault("PATCH", "/webhooks/.*", 413, 40005))
    await discord.do(ANN, "game export")
    assert "would not take the file" in answers(discord, 0)[-1][1]["content"]


async def test_a_locked_database_refuses_the_move_after_a_placeholder(discord, monkeypatch, logged_errors):
    await discord.begin()
    monkeypatch.setattr(replies, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(replies, "LEAST_PATIENCE_SECONDS", 0.01)
    await discord.runtime.store.db.execute("PRAGMA busy_timeout = 100")
    with closing(sqlite3.connect(discord.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        answer = await discord.slash(10, ANN, "say", text="no")
    assert "locked" in answer.text
    assert "Nothing changed" in answer.text
    logged_errors.clear()
    assert answers(discord, 0)[-2][1] == {"type": 5, "data": {"flags": 64}}
    await discord.do(ANN, "say", text="yes")
    assert discord.said() == ["yes"]


async def test_files_and_people_come_as_options(discord):
    await discord.begin()
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    await discord.do(ANN, "gm say", text="Look.", image=Upload("cave.png", picture.getvalue()))
    assert list(discord.messages[10].values())[-1]["attachments"]
    await discord.do(ANN, "gm add", user=User(7))
    assert len((await discord.game()).meta.gms) == 2


async def test_the_warning_comes_only_where_a_game_cannot_be_posted_and_fits_the_place(discord):
    discord.interactions.private_threads.add(11)
    discord.permissions = {10: 0, 11: 0}
    assert "cannot post" not in (await discord.do(ANN, "help")).text
    assert "Add it by mentioning it" in (await discord.do(ANN, "game new", 11, ruleset="table")).text
    await discord.do(ANN, "game new", ruleset="table")
    for granted, warned in (
        (0, True),
        (INVITED_PERMISSIONS & ~VIEW_CHANNEL, True),
        (INVITED_PERMISSIONS, False),
    ):
        discord.permissions[10] = granted
        assert ("Grant it View Channel" in (await discord.do(ANN, "status")).text) == warned


async def test_commands_say_where_they_work_and_how_long_their_texts_may_be(discord):
    places = {c["name"]: (c["integration_types"], c["contexts"]) for c in discord.commands}
    assert places.pop("roll") == ([0, 1], [0, 1, 2])
    assert all(where == ([0], [0, 1]) for where in places.values())

    def texts(node, path):
        for option in node.get("options", ()):
            if option["type"] == 3:
                yield path, option["name"], option["max_length"]
            yield from texts(option, f"{path} {option['name']}")

    assert {each for command in discord.commands for each in texts(command, command["name"])} == {
        (name, opt.name, min(max(opt.longest, 100 if opt.complete else 0), 6000))
        for name, command in registry.commands().items()
        for opt in command.opts
        if opt.kind == "text"
    }


async def test_a_refused_registration_names_its_cause_unless_user_installs_are_only_off(discord, tmp_path):
    discord.database = tmp_path / "other.db"
    discord.faults.append(Fault("PUT", ".*/commands", 400, 50035, message="In 3.name: too long"))
    with pytest.raises(server.Unsupported, match=r"refused to register.*In 3\.name: too long"):
        await discord.restart()
    discord.faults.append(
        Fault("PUT", ".*/commands", 400, 50035, message="In 9.integration_types: not allowed")
    )
    await discord.restart()
    assert {tuple(command["integration_types"]) for command in discord.commands} == {(0,)}


@pytest.mark.parametrize(
    ("code", "kind", "cause"),
    [
        (4004, server.TokenRefused, None),
        (4011, server.Unreachable, "shards"),
        (4014, server.Unsupported, "intents"),
    ],
)
async def test_a_gateway_that_closes_for_good_names_its_cause(discord, code, kind, cause):
    await discord.gateway.close(code)
    with pytest.raises(kind, match=cause):
        await discord.running
