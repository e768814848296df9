"""Which posts carry the map."""

from bot.documents.blocks import Board


async def boards(room, line):
    result = await room.session.run(line)
    return [image.commit for post in result.public for image in post.images if isinstance(image, Board)]


async def test_a_wall_a_round_and_a_correction_each_post_the_map_as_it_now_is(room):
    await room.ok("gm: /game new ruleset:table", "ann: /game join Wren", "gm: /game start")
    await room.ok("gm: /do grid new 4x4; grid place Wren A1", "ann: /table sheet set Hp 9/9")
    assert await boards(room, "ann: /table sheet set Hp -1d6") == []
    for line in ("table grid wall B2", "table round", "gm override roll:1 faces:6 confirm:True"):
        assert await boards(room, f"gm: /{line}") != [], line

    await room.ok("gm: /table scene new name:Cellar who:Wren", "gm: /table round")
    corrected = await boards(room, "gm: /gm override roll:1 faces:2 confirm:True")
    assert corrected == [(await room.game()).meta.head]
