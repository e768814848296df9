"""The GM's picture and the players' portraits, in a board."""

import io
from pathlib import Path

from PIL import Image

from bot.render import pictures
from rules.engine import Photo, Picture
from tests.support.guild import labels, menus, simulated

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def halves(left, right):
    image = Image.new("RGBA", (10, 6), right)
    image.paste((*left, 255), (0, 0, 5, 6))
    return image


def text_in(file):
    return Path(file).read_text()


def has(file, colour):
    with Image.open(file) as image:
        pixels = image.convert("RGB").resize((150, 150), Image.Resampling.NEAREST).getcolors(150 * 150)
    return any(max(abs(a - b) for a, b in zip(pixel, colour, strict=True)) < 12 for _, pixel in pixels)


async def pick(actor, panel, label):
    [(menu, value)] = [(m, o["value"]) for m in menus(panel) for o in m["options"] if o["label"] == label]
    await actor.select(panel, [value], custom_id=menu["custom_id"])


def test_no_trace_of_a_blanked_part_is_drawn():
    picture = Picture(60, 40, (Photo(0, 0, 60, 40, "a", blanked=((0.5, 0, 1, 1),)),), "")
    drawn = {pictures.draw_with_photos(picture, {"a": halves(GREEN, secret)}) for secret in (RED, BLUE)}
    assert len(drawn) == 1
    assert has(io.BytesIO(*drawn), GREEN)


async def test_a_map_has_its_picture_and_portraits_until_their_senders_are_forgotten(room, tmp_path):
    halves(GREEN, RED).save(tmp_path / "cave.png")
    Image.new("RGB", (9, 9), BLUE).save(tmp_path / "face.png")
    await room.ok("gm: /game new ruleset:table", "ann: /game join character:Ann", "gm: /game start")
    assert "no map" in await room.refused("ann: /map")
    laid = await room.ok(f"gm: /table grid new size:4x2 hidden:True image:{tmp_path / 'cave.png'}")
    assert "stretched" in laid.told("gm")
    await room.ok(f"ann: /portrait image:{tmp_path / 'face.png'}", "gm: /table grid reveal A1-B2")
    await room.ok("gm: /table grid wall D2", "ann: /table move A1")

    async def colours(who):
        [file] = (await room.ok(f"{who}: /map")).files
        return [has(file, colour) for colour in (GREEN, RED, BLUE)]

    assert await colours("ann") == [True, False, True]
    for style in ("json", "markdown", "html"):
        [file] = (await room.ok(f"ann: /game export format:{style}")).files
        assert " D2" not in text_in(file)
    assert "data:image/jpeg" in text_in(file)
    await room.ok("gm: /me forget confirm:True")
    assert await colours("ann") == [False, False, True]


async def test_in_discord_a_move_is_tapped_over_the_board_and_the_round_shows_the_map(tmp_path):
    async with simulated(tmp_path) as guild:
        gm, ann = guild.players[:2]
        await guild.slash(gm, "game new", ruleset="table")
        await guild.slash(ann, "game join", character="Ann")
        await guild.slash(gm, "game start")
        assert "Map" not in labels((await guild.slash(ann, "turn")).response)
        await guild.slash(gm, "do", orders="grid new 3x3; grid place Ann A1; order start fixed")
        panel = (await guild.slash(ann, "turn")).response
        assert "Map" in labels(panel)
        await guild.click(ann, panel, "Move")
        assert panel.attachments[-1].description == "Battle map, A1-C3. Ann at A1 (to act)."
        await pick(ann, panel, "Column C")
        await pick(ann, panel, "2")
        await guild.click(ann, panel, "Go")
        before = len(guild.env.http_requests)
        await guild.slash(ann, "done")
        files = [file for sent in guild.sent(before) for file in sent.get("attachments", ())]
        maps = {file["description"] for file in files if file["filename"] == "map.png"}
        assert maps == {"Battle map, A1-C3. Ann at C2 (to act)."}
