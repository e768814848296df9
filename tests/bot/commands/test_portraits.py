import io
from dataclasses import replace

import pytest
from PIL import Image

from bot.commands import registry
from bot.commands.voices import portrait
from bot.documents.blocks import StoredImage
from bot.documents.story.telling import Telling
from bot.frontends.terminal.lines import read_command
from bot.referee.limits.quotas import Quotas
from tests.support.shown import said

TABLE = ("gm: /game new table", "ann: /game join Mira", "bo: /game join Tor", "gm: /game start")
RED, BLUE = (200, 0, 0), (0, 0, 200)


@pytest.fixture
def send(tmp_path):
    def line(who, colour=RED, options=""):
        Image.new("RGB", (300, 200), colour).save(path := tmp_path / f"{colour[0]}.png")
        return f"{who}: /portrait image:{path} {options}"

    return line


async def colour_of(room, image):
    """None for the game's own portrait."""
    if not isinstance(image, StoredImage):
        return None
    pixel = Image.open(io.BytesIO(await room.store.games.file(image.digest))).getpixel((9, 9))
    return tuple(round(part, -1) for part in pixel)


async def spoken(room, line):
    """The colour of the portrait on that speech's card."""
    await room.ok(line)
    game = await room.game()
    [entry] = await room.store.log.entries(game, [game.meta.entries])
    return await colour_of(room, Telling(game.meta.look).portrait(entry.character, entry.person))


async def files(room):
    return len(await room.store.db.execute_fetchall("SELECT 1 FROM files"))


async def offered(room, who):
    opt = registry.commands()["portrait"].opts[1]
    return [o.value for o in await room.session.dispatcher.complete(room.session.caller(who), opt, "", {})]


async def test_a_portrait_is_set_replaced_and_removed_and_leaves_no_file_behind(room, send):
    await room.ok(*TABLE)
    assert not (await room.ok(send("ann"))).public
    assert await colour_of(room, room.reply.document.cards[0].portrait) == RED
    await room.restart()
    assert await spoken(room, "ann: /say Hello") == RED
    await room.ok(send("gm", BLUE, "who:mira"))
    assert (await spoken(room, "ann: /say Hello"), await files(room)) == (BLUE, 1)
    await room.ok("ann: /portrait remove")
    assert (await spoken(room, "ann: /say Hello"), await files(room)) == (None, 0)
    assert "no portrait of Mira" in await room.refused("ann: /portrait remove")


async def test_a_known_name_is_for_its_player_or_a_gm(room, send):
    await room.ok(*TABLE, "gm: /table npc add Goblin x2", send("ann"))
    for who in ("Mira", "goblin", "Goblin 2", "GM"):
        assert "Only a GM, or whoever plays" in await room.refused(send("bo", BLUE, f"who:{who}"))
    assert "Only a GM" in await room.refused("bo: /portrait who:Mira remove:True")
    assert "no seat" in await room.refused(send("cy"))
    assert "not both" in await room.refused(send("ann", RED, "remove:True"))
    await room.ok(send("gm", BLUE))
    assert await spoken(room, "gm: /gm say Dusk.") == BLUE
    assert (await offered(room, "bo"), await offered(room, "gm")) == (
        ["Tor"],
        ["The GM", "Mira", "Tor", "Goblin"],
    )


async def test_nothing_gives_away_a_hidden_npc(room, send):
    async def tried():
        lines = ("bo: /portrait who:Ogre", "bo: /portrait who:Ogre remove:True", "bo: /portrait who:Ogr")
        told = [(await room.send(line)).told("bo") for line in lines]
        return told, await offered(room, "bo"), await spoken(room, "bo: /say text:Boo as:Ogre")

    await room.ok(*TABLE)
    before = await tried()
    await room.ok("gm: /table npc add Ogre hidden:yes", send("gm", RED, "who:Ogre"))
    assert await tried() == before
    await room.ok(send("bo", BLUE, "who:Ogre"))
    assert await spoken(room, "gm: /gm say text:Boo as:Ogre") == RED
    assert await spoken(room, "bo: /say text:Boo as:Ogre") == BLUE
    assert await spoken(room, "ann: /say text:Boo as:Ogre") is None


async def test_a_built_in_character_is_known_from_the_lobby_on(room, send):
    await room.ok("gm: /game new scoobies", "ann: /game join Buffy", send("ann"))
    assert [(p.name, p.scope) for p in (await room.game()).meta.portraits] == [("Buffy", "all")]


async def test_forgetting_takes_the_file_and_the_name_though_another_sent_the_same_picture(room, send):
    await room.ok(*TABLE, send("ann"), send("ann", RED, "who:Quuxling"), send("bo"))
    await room.ok("ann: /me forget confirm:True")
    assert [p.name for p in (await room.game()).meta.portraits] == ["Tor"]
    assert await files(room) == 1
    assert b"Quuxling" not in b"".join(path.read_bytes() for path in room.folder.glob("games.db*"))
    assert await spoken(room, "bo: /say Hello") == RED


async def test_a_player_and_a_game_hold_only_so_many(room, send, monkeypatch):
    monkeypatch.setattr(portrait, "MOST_FOR_A_PLAYER", 1)
    monkeypatch.setattr(portrait, "MOST_IN_GAME", 2)
    await room.ok(*TABLE, send("ann"))
    assert "A player can have 1" in await room.refused(send("ann", RED, "who:Cat"))
    await room.ok(send("gm"), send("ann", BLUE))
    assert "A game holds 2" in await room.refused(send("bo"))


async def test_a_portrait_counts_toward_the_upload_quota(room, send):
    await room.ok(*TABLE)
    room.referee.quotas = Quotas(upload_mb_per_person=0.0001)
    caller = replace(room.session.caller("ann"), is_host=False)
    outcome = await room.session.dispatcher.run(caller, *read_command(send("ann").removeprefix("ann: ")))
    assert "can store" in said(outcome)
    assert await files(room) == 0
