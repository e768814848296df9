"""**Add to the story**."""

from dataclasses import replace
from pathlib import Path

from bot.commands.voices.prose import add_to_story
from bot.frontends.discord.interactions.message_options import readable
from bot.frontends.typed import person_named
from tests.support.guild import simulated, text_of
from tests.support.shown import said

TABLE = ("gm: /game new table", "ann: /game join Mira", "bo: /game join Tor", "gm: /game start")


async def add(room, who, author, words, message="1", **caller):
    args = {"message": message, "author": author and person_named(author), "text": words}
    outcome = await room.session.dispatcher.run(
        replace(room.session.caller(who), **caller), add_to_story, args
    )
    assert not any(game.changes.posts for game in outcome.saved)
    room.reply = outcome.reply
    return said(outcome)


async def speeches(room):
    return [(e["character"], e["player"], e["say"]) for e in (await room.export("bo"))["log"] if e["say"]]


async def test_prose_is_kept_once_as_its_authors_speech_and_rolls_nothing(room):
    await room.ok(*TABLE)
    assert "as the words of **Mira**" in await add(room, "ann", "ann", "I creep in. [[1d20]]")
    assert "already" in await add(room, "gm", "ann", "I creep in. [[1d20]]")
    await add(room, "gm", "gm", "It is dark.", "2")
    assert "no seat" in await add(room, "cy", "cy", "A crow calls.", "3")
    await add(room, "gm", "cy", "A crow calls.", "3")
    assert "Updated" in await add(room, "ann", "ann", "I stride in.")
    await room.restart()
    assert await speeches(room) == [
        ("Mira", "ann", "I stride in."),
        ("The GM", "gm", "It is dark."),
        ("cy", "cy", "A crow calls."),
    ]
    assert not (await room.export())["rolls"]
    assert "I stride in." in (await room.ok("bo: /recap")).told("bo")
    for style in ("markdown", "bbcode"):
        [file] = (await room.ok(f"bo: /game export format:{style}")).files
        assert "I stride in." in Path(file).read_text(encoding="utf-8")  # noqa: ASYNC240


async def test_who_and_what_is_refused(room):
    await room.ok(*TABLE, "cy: /game join", "gm: /gm remove cy")
    before = await room.dump()
    assert "Only its author or a GM" in await add(room, "bo", "ann", "Hello")
    assert "Only what a person typed" in await add(room, "gm", None, "Hello")
    assert "no words" in await add(room, "ann", "ann", " ")
    assert "4,000" in await add(room, "ann", "ann", "a" * 4001)
    assert "took you out" in await add(room, "cy", "cy", "Hello")
    assert "was taken out" in await add(room, "gm", "cy", "Hello")
    elsewhere = {"address": "local:chat", "parent": room.session.caller("ann").address}
    assert "game's own channel" in await add(room, "ann", "ann", "Hello", **elsewhere)
    assert await room.dump() == before


async def test_its_author_can_reword_it_by_number_and_a_button_takes_it_out(room):
    await room.ok(*TABLE, "ann: /say First.")
    await add(room, "gm", "ann", "Second.")
    button, number = room.button("Take it out"), (await room.game()).meta.entries
    await room.ok("ann: /words text:One.")
    assert not (await room.ok(f"ann: /words move:{number} text:Two. [[1d6]]")).rolls
    assert "not a post of yours" in await room.refused(f"bo: /words move:{number} text:Mine.")
    assert not (await room.tap("bo", button)).ok
    assert [say for _, _, say in await speeches(room)] == ["One.", "Two. [[1d6]]"]
    assert (await room.tap("gm", button)).ok
    assert [say for _, _, say in await speeches(room)] == ["One."]


async def test_it_is_erased_with_its_author_and_not_with_the_gm_who_added_it(room):
    await room.ok(*TABLE)
    await add(room, "gm", "Quuxling", "Quux was here.")
    await add(room, "gm", "Quuxling", "Quux was there.")
    await add(room, "gm", "bo", "I stay.", "2")
    await room.ok("Quuxling: /me forget confirm:True")
    assert b"Quux" not in b"".join(path.read_bytes() for path in room.folder.glob("games.db*"))
    await room.ok("gm: /me forget confirm:True")
    assert (await speeches(room))[1] == ("Tor", "bo", "I stay.")


def test_discords_own_markup_reads_as_words():
    typed = "## Dusk\n> <a:wave:12> at <t:86400:R>, </gm say:3> <https://example.org/a>"
    assert readable(typed) == "Dusk\n<a:wave:12> at <t:86400:R>, /gm say https://example.org/a"


async def test_the_menu_in_discord_posts_nothing_and_pings_nobody(tmp_path):
    async with simulated(tmp_path) as guild:
        ann, bo = guild.players[:2]
        await guild.slash(ann, "game new", ruleset="table")
        await guild.slash(bo, "game join", character="Tor")
        await guild.slash(ann, "game start")
        own_post = guild.channel.history()[-1]
        message = await bo.send(guild.channel, f"I wave to <@{ann.id}>, and to @everyone.")
        since = len(guild.env.http_requests)
        added = await bo.context_menu(guild.channel, "Add to the story", message)
        assert added.response.ephemeral
        assert "as the words of **Tor**" in text_of(added.response)
        refused = await ann.context_menu(guild.channel, "Add to the story", own_post)
        assert "Only what a person typed" in text_of(refused.response)
        assert not guild.sent(since)
        recap = await guild.slash(ann, "recap")
        assert "I wave to @ann, and to @\u200beveryone." in text_of(recap.response)
