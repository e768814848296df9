"""Actions that take a file or give one."""

import hashlib

from PIL import Image

from bot.referee.limits.quotas import Quotas
from tests.bot.referee.test_quotas import on_server
from tests.rules.games.open_table.sheet_files.samples import as_bytes, knight, values


async def begin(room, **more):
    (path := room.folder / "my hero.json").write_bytes(as_bytes(knight(**more)))
    await room.ok("gm: /game new ruleset:table", "ann: /game join character:Mira", "gm: /game start")
    return path


async def sheet_of_ann(room):
    return values((await room.game()).current.state.sheet("s1"))


async def test_an_override_replays_an_import_without_its_file_and_forget_erases_it(room):
    path = await begin(room, name="Zorblax")
    [roll] = (await room.ok("ann: /table sheet set Luck = 1d6")).rolls
    await room.ok(f"ann: /table sheet import {path}")
    path.unlink()
    face = roll["faces"][0] % 6 + 1
    await room.ok(f"gm: /gm override roll:{roll['id']} faces:{face} confirm:True")
    assert [(await sheet_of_ann(room))[name] for name in ("Luck", "Hp")] == [str(face), "46/46"]
    await room.ok("ann: /me forget confirm:True")
    assert b"Zorblax" not in b"".join(each.read_bytes() for each in room.folder.glob("games.db*"))


async def test_no_line_can_stand_in_for_a_file_and_none_is_offered(room):
    await begin(room)
    for line in (
        'ann: /do import file:{"source":"SRD"}',
        "ann: /do import @file:x",
        "gm: /gm act Mira import x",
    ):
        assert "A file cannot be typed" in await room.refused(line)
    assert "is no move" in await room.refused("ann: /do sheet export")
    assert "opens no links" in await room.refused("ann: /table sheet import file:https://example.test/1")
    assert not [line for line in (await room.ok("ann: /turn")).options if "port" in line]


async def test_an_export_is_no_move_and_works_after_the_end(room):
    await room.ok(f"ann: /table sheet import file:{await begin(room)}", "gm: /game end confirm:True")
    before = await room.dump()
    answer = await room.ok("ann: /table sheet export")
    assert (answer.public, await room.dump()) == ([], before)
    await room.ok(
        "gm: /game new ruleset:table", "ann: /game join", f"ann: /table sheet import {answer.files[0]}"
    )
    assert (await sheet_of_ann(room))["AC"] == "17"
    whole = (await room.ok("ann: /game export format:json")).files[0]
    assert "export of a whole game" in await room.refused(f"ann: /table sheet import {whole}")


async def test_an_upload_is_limited_in_size_and_counted(room):
    path = await begin(room)
    with (huge := room.folder / "huge.json").open("wb") as file:
        file.truncate(5_000_001)
    assert "at most 5 MB" in await room.refused(f"ann: /table sheet import {huge}")
    room.referee.quotas, line = Quotas(heavy_commands_per_person=1), f"/table sheet import {path}"
    assert await on_server(room, "ann", "table", line) == ""
    assert "1 heavy command" in await on_server(room, "ann", "table", line)
    [(stored,)] = await room.store.db.execute_fetchall("SELECT bytes FROM uploads")
    assert 1000 < stored < 10_000


async def test_a_picture_is_checked_kept_and_erased_with_its_sender(room):
    await begin(room)
    Image.new("RGB", (40, 30)).save(path := room.folder / "cave.png")
    await room.ok(f"gm: /table grid new size:4x3 image:{path}")
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    assert await room.store.games.file(digest) == path.read_bytes()
    assert "cannot be typed" in await room.refused(f"gm: /do grid new 4x3 image:{digest}")
    path.write_bytes(path.read_bytes()[:45])
    assert "damaged" in await room.refused(f"gm: /table grid new size:4x3 image:{path}")
    await room.ok("gm: /me forget confirm:True")
    assert not await room.store.games.file(digest)
