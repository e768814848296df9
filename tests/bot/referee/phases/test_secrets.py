"""Nothing that the table or a bystander sees depends on a secret."""

import json
from pathlib import Path

from tests.bot.referee.phases.tables import begin, phase
from tests.support.room import HOUR, NAMES, Room

# Flo is a Townie in both, and a GM too, who tries all that a GM can.
PRYING = [
    "/turn",
    "/status",
    "/me games",
    "/undo",
    "/recap since:round 1",
    "/mafia count",
    "/gm act player:ann orders:kill ed",
    "/gm act player:cy orders:act ed",
    "/gm act player:ann orders:team hi; ready",
    "/gm show path:kill",
    "/gm rewind to:15",
    "/game export",
]
BUSY = [
    *(f"ann: /mafia team text:Zither {number}" for number in range(12)),
    "ann: /mafia kill target:di say:Zither [[1d6]]",
    "bo: /mafia act target:ed",
    "cy: /mafia act target:ann",
    "di: /mafia ready",
    "ann: /whisper to:GM text:Zither",
    "ann: /mafia kill target:nobody",
]


async def seen_by_flo(folder, roles, night):
    folder.mkdir()
    async with Room(folder, "bbcode") as room:
        await begin(room, "setup=closed", roles=roles)
        await room.ok("gm: /gm add user:flo", "gm: /gm skip")
        for line in night:
            made = await room.ok(line)
            assert (made.public, made.waiting, made.told("flo")) == ([], NAMES, "")
        seen = []

        async def note(answer):
            files = [json.loads(Path(path).read_bytes()) for path in answer.files if path.endswith("json")]  # noqa: ASYNC240
            tokens = [b.token for row in room.reply.document.rows if isinstance(row, list) for b in row]
            tokens = [token for token in tokens if not token.startswith("confirm")]
            seen.append((answer.public, answer.edited, answer.told("flo"), answer.waiting, files, tokens))
            seen.append((await room.game()).wake_at)

        for line in PRYING:
            await note(await room.send(f"flo: {line}"))
        await note(await room.ok("flo: /mafia ready"))
        await note(await room.wait(24 * HOUR))
        await note(await room.ok("flo: /mafia vote target:ed"))
        await note(await room.ok("flo: /gm rewind to:17 confirm:True"))
        return seen, room.posts


async def test_two_games_that_differ_only_in_secrets_look_the_same(tmp_path):
    busy = await seen_by_flo(tmp_path / "a", "Goon + Roleblocker + Cop + Doctor", BUSY)
    idle = await seen_by_flo(tmp_path / "b", "Townie + Mason + Mason + Goon", [])
    assert busy == idle
    assert "Day 2" in str(busy)
    assert "peeks at a secret" in str(busy)
    assert "Zither" not in str(busy)


async def test_dawn_does_not_name_whoever_was_ready_last(tmp_path):
    async def dawn(folder, names):
        (tmp_path / folder).mkdir()
        async with Room(tmp_path / folder) as room:
            await begin(room)
            await room.ok("gm: /gm skip")
            return (await room.ok(*(f"{name}: /mafia ready" for name in names))).public, await room.export()

    first = await dawn("a", NAMES)
    assert "Day 2" in str(first[0])
    assert first == await dawn("b", NAMES[::-1])


async def test_a_gm_s_secret_move_names_nobody_and_a_rewind_can_be_taken_back(room):
    await begin(room)
    await room.ok("gm: /gm skip")
    assert "ann" not in (await room.ok("gm: /gm act player:ann orders:kill ed")).posted
    await room.ok("cy: /mafia act target:bo")
    back = await room.ok("gm: /gm rewind to:14 confirm:True")
    assert await phase(room) == "Day 1"
    await room.ok(f"gm: /gm rewind to:{back.posted.split('to:')[1].split('`')[0]} confirm:True")
    assert "**Mafia**" in (await room.ok("gm: /gm skip")).told("cy")


async def test_the_dead_are_silent_and_whispers_are_off(room):
    await begin(room)
    await room.ok("ed: /say text:Hello", "ed: /words text:Hello all", "ann: /whisper to:GM text:Hm")
    assert "Whispers are off" in await room.refused("ann: /whisper to:bo text:Hm")
    assert "Townie" in (await room.ok("gm: /gm remove player:ed")).posted
    for line in ("/say text:Ann", "/words text:Ann", "/roll dice:1d6 Ann", "/whisper to:bo text:Ann"):
        assert "The dead cannot speak" in await room.refused(f"ed: {line}")
    chat = await room.ok("ed: /mafia team text:Zither say:Ann")
    assert (chat.public, sorted(chat.private)) == ([], ["ed", "gm"])
    await room.ok("gm: /gm remove player:ed")
    assert "no seat" in await room.refused("ed: /mafia team text:Zither")
    assert "no seat is open" in await room.refused("zed: /game join")


async def test_a_substitute_gets_the_seat_s_past_and_the_leaver_loses_it(room):
    await begin(room, "whispers=on")
    await room.ok("ann: /mafia team text:Zither", "ann: /whisper to:cy text:Hm")
    briefed = (await room.ok("gm: /gm replace player:bo by:zed")).told("zed")
    assert "Roleblocker" in briefed
    assert "Zither" in briefed
    assert sorted((await room.ok("ann: /mafia team text:Yak")).private) == ["ann", "gm", "zed"]
    assert "Zither" not in (await room.ok("bo: /recap since:round 1")).told("bo")
    assert "votes for **bo**" in (await room.ok("di: /mafia vote target:@zed")).posted
    await room.ok("cy: /game leave")
    assert "You know the secrets" in await room.refused("bo: /game join")
    assert "Cop" in (await room.ok("cy: /game join")).told("cy")
    assert (await room.ok("ann: /turn")).told("ann").count("With you") == 1
