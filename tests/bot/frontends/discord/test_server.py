"""The bot in a simulated server: typed commands, threads, forms, pings and pins."""

import discord

from tests.support.guild import labels, simulated, text_of
from tests.support.setups import Setup

SCOOBIES = Setup("scoobies", 3)


async def test_a_whole_game_by_typed_commands_with_a_restart_and_an_override(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.begin(SCOOBIES)
        ann, _, cy = guild.players[:3]
        await guild.slash(cy, "do", orders="stall; research master", say="Found it.")
        [post] = [message for message in guild.channel.history() if "Found it." in text_of(message)]
        await guild.restart()
        [latest, *_] = await ann.autocomplete(guild.channel, "gm override", "roll", "")
        assert "Research" in latest["name"]
        assert await cy.autocomplete(guild.channel, "gm override", "roll", "") == []
        await guild.slash(ann, "gm override", roll=latest["name"], faces="6", reason="a good book")
        assert text_of(next(each for each in guild.channel.history() if each.id == post.id)).startswith(
            "⚠ **Replaced.**"
        )
        while not (await guild.game()).over:
            await guild.type_move()
        assert "### Game over" in text_of(guild.sent()[-1])
        assert any("· over" in text_of(message) for message in guild.channel.history())
        assert not guild.channel.pinned_messages()


async def test_answers_are_private_and_only_those_who_owe_a_move_are_pinged_once(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.begin(SCOOBIES)
        ann, bo, cy = guild.players[:3]

        def pinged():
            return [
                {int(user) for user in post["allowed_mentions"].get("users", [])}
                for post in guild.sent(before)
            ]

        before = len(guild.env.http_requests)
        for player in (bo, cy, ann):
            assert (await guild.slash(player, "done", say=f"@everyone {ann.mention}")).ephemeral
        assert pinged() == [set(), set(), set(), {bo.id, cy.id}]
        assert "Either of you may go next." in guild.sent()[-1]["content"], "a notification needs plain text"
        # An answer, a post and a status edit for each turn, and one ping.
        assert len(guild.env.http_requests) - before == 10


async def test_the_pinned_status_stays_current_with_its_map_and_alt_text(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.begin(SCOOBIES)
        await guild.slash(guild.players[1], "do", orders="stall; move library")
        [status] = guild.channel.pinned_messages()
        assert "At: Library" in text_of(status)
        assert text_of(status).count("||") == 6
        assert "Library" in status.attachments[0].description
        shown = await guild.click(guild.outsider, guild.latest("Map"), "Map")
        assert shown.ephemeral
        assert shown.response.attachments[0].filename == "map.png"


async def test_a_missing_pin_permission_is_told_once_and_loses_nothing(tmp_path):
    async with simulated(tmp_path) as guild:
        guild.env.inject_error("PUT", "/channels/*/pins/*", status=403, code=50013, times=None)
        await guild.begin(SCOOBIES)
        for player in guild.players[:2]:
            await guild.slash(player, "done")
        [told] = guild.gm.user.dm_channel.history()
        assert "Pin Messages" in told.content
        assert sum("Turn order" in text_of(message) for message in guild.channel.history()) == 1


async def test_threads_and_forum_posts_each_run_their_own_game(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.begin(SCOOBIES)
        ann, bot = guild.players[0], guild.env.bot
        forum = guild.server.create_forum_channel("games")
        await guild.env.settle()
        await bot.get_channel(guild.channel.id).create_thread(
            name="side", type=discord.ChannelType.public_thread
        )
        await bot.get_channel(forum.id).create_thread(name="post", content="A game")
        await guild.env.settle()
        thread, post = guild.channel.threads[0], forum.threads[0]
        assert "136" in text_of((await guild.slash(ann, "status", where=thread)).response)
        for place in (thread, post):
            await guild.slash(ann, "game new", where=place, ruleset="scoobies")
            assert "Join" in labels(place.last_message)
        assert [(await guild.game(place)).id for place in (guild.channel, thread, post)] == [1, 2, 3]
        await guild.slash(ann, "gm link", channel=(chat := guild.server.create_text_channel("chat")))
        assert "Humans 136" in text_of((await guild.slash(ann, "status", where=chat)).response)


async def test_forms_dms_people_and_files_go_through_the_tree(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.begin(SCOOBIES)
        ann, bo, cy, di = guild.players[:4]
        await bo.submit_modal(
            await guild.slash(bo, "say"), {"text": "One.\n\nTwo. " + "word " * 700, "as": "Ripper"}
        )
        assert text_of(guild.sent()[-1]).startswith("### Ripper, voiced by bo\n-# bo · move")
        await guild.slash(bo, "whisper", to=cy.mention, text="psst")
        assert "psst" in cy.user.dm_channel.last_message.content
        await guild.slash(ann, "gm replace", player="bo", by=di)
        assert di.mention in text_of(guild.sent()[-1])
        assert (await guild.slash(di, "game export")).response.attachments[0].filename.endswith(".json")
        in_private = await di.user.slash("roll", dice="2d6")
        assert "🎲" in in_private.response.content
        assert "needs a channel" in text_of((await di.user.slash("game new", ruleset="scoobies")).response)


async def test_the_bots_own_timer_serves_a_deadline(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.begin(SCOOBIES)
        await guild.slash(guild.gm, "gm pace", pace="live")
        for _ in range(22):
            await guild.env.advance_time(30)
        posts = "\n".join(text_of(post) for post in guild.sent())
        assert posts.count("**Reminder**") == 3
        assert posts.count("The deadline passed") == 3


async def test_no_deadline_passes_while_the_bot_cannot_post(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.begin(SCOOBIES)
        await guild.slash(guild.gm, "gm pace", pace="2m")
        guild.env.inject_error(
            "POST", f"/channels/{guild.channel.id}/messages", status=403, code=50013, times=6
        )
        await guild.slash(guild.players[1], "done")
        head = (await guild.game()).meta.head
        assert (await guild.game()).meta.paused == "blocked"
        for _ in range(4):
            await guild.slash(guild.gm, "status")
        game = await guild.game()
        assert (game.meta.paused, game.meta.head, game.meta.told) == ("", head, [])
        assert len(guild.sent()[-1]["allowed_mentions"]["users"]) == 2


async def test_a_post_that_a_filter_blocks_still_pings_the_next_player(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.begin(SCOOBIES)
        for player in guild.players[:2]:
            await guild.slash(player, "done")
        guild.env.inject_error("POST", f"/channels/{guild.channel.id}/messages", status=400, code=200000)
        await guild.slash(guild.players[2], "done", say="rude words")
        notice = guild.sent()[-1]
        assert "could not be shown" in text_of(notice)
        assert len(notice["allowed_mentions"]["users"]) == 2


async def test_lengthened_words_stay_in_their_own_post(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.begin(SCOOBIES)
        await guild.slash(guild.players[0], "done", say="Short.")
        post, sent = guild.channel.last_message, len(guild.sent())
        await guild.slash(guild.players[0], "words", text="long " * 560 + "END")
        assert len(guild.sent()) == sent
        assert "END" in text_of(next(each for each in guild.channel.history() if each.id == post.id))


async def test_a_roll_call_has_its_button_and_a_sheet_is_pasted_in_a_form(tmp_path):
    async with simulated(tmp_path) as guild:
        ann = guild.players[0]
        await guild.slash(guild.outsider, "game new", ruleset="table")
        await guild.slash(ann, "game join")
        await guild.slash(guild.outsider, "game start")
        form = await guild.slash(ann, "table sheet paste")
        await ann.submit_modal(
            form, {form.modal["components"][0]["component"]["custom_id"]: "Hp: 3/4\nDex: 50"}
        )
        await guild.slash(guild.outsider, "table call", dice="1d1+@Dex")
        await guild.click(ann, guild.latest("Roll"), "Roll")
        assert "**51**" in text_of(guild.sent()[-1])
