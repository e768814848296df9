"""The live card and the teams' threads, in a game of Mafia."""

from bot.frontends.discord.posting.live_card import MOST_MESSAGES_BELOW
from tests.bot.frontends.discord.test_threads import members
from tests.support.guild import labels, menus, simulated, text_of


async def begin(guild):
    """Ann and Bo are the Mafia."""
    options = "roles=Goon + Roleblocker + Cop, deal=listed"
    await guild.slash(guild.outsider, "game new", ruleset="mafia", options=options)
    for player in guild.players:
        await guild.slash(player, "game join")
    await guild.slash(guild.outsider, "game start")


def counts(guild):
    return [message for message in guild.channel.history() if "My panel" in labels(message)]


async def test_the_count_follows_the_talk_and_the_night_shows_nothing(tmp_path):
    async with simulated(tmp_path) as guild:
        await begin(guild)
        ann, bo, cy, *_ = guild.players
        [card] = counts(guild)
        assert guild.channel.history()[-1].id == card.id
        picker = (await guild.click(cy, card, "Vote")).response
        [menu] = menus(picker)
        await cy.select(picker, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
        assert [each.id for each in counts(guild)] == [card.id]
        assert "1/4" in text_of(counts(guild)[0])
        assert "Day 1: ann" in text_of((await guild.click(bo, card, "History")).response)
        assert "votes for" in text_of((await guild.click(bo, guild.latest("Details"), "Details")).response)
        for _ in range(MOST_MESSAGES_BELOW):
            await ann.send(guild.channel, "It was not me")
        await guild.env.advance_time(3700)
        assert [each.id for each in counts(guild)] == [guild.channel.history()[-1].id]

        await guild.slash(guild.outsider, "gm remove", player="flo")
        await guild.slash(cy, "mafia unvote")
        await guild.slash(guild.outsider, "gm skip")
        assert not counts(guild)
        team, dead = sorted(guild.channel.threads, key=lambda thread: thread.id)
        assert await members(guild, team) == {ann.id, bo.id, guild.outsider.id}
        since = len(guild.env.http_requests)
        assert "Goon" in text_of((await guild.slash(ann, "turn", where=team)).response)
        await guild.slash(ann, "mafia kill", where=team, target="cy")
        await guild.slash(bo, "mafia team", where=team, text="Zither")
        await guild.slash(guild.players[-1], "say", where=dead, text="Boo")
        assert "Zither" in text_of(team.history()[-1])
        assert "Boo" in text_of(dead.history()[-1])
        assert not [r for r in guild.env.http_requests[since:] if f"/channels/{guild.channel.id}" in r.path]


async def test_a_team_s_chat_reaches_someone_with_no_thread_and_no_direct_messages(tmp_path):
    async with simulated(tmp_path) as guild:
        ann, bo, *_ = guild.players
        guild.env.inject_error("POST", f"/channels/{guild.channel.id}/threads", status=403, code=50013)
        await begin(guild)
        await guild.slash(ann, "mafia team", text="Yak")
        assert "Yak" in text_of(bo.user.dm_channel.history()[-1])
        guild.env.inject_error("POST", f"/channels/{bo.user.dm_channel.id}/messages", status=403, code=50007)
        await guild.slash(ann, "mafia team", text="Zither")
        assert "Zither" in text_of((await guild.slash(bo, "turn")).response)
        assert not any("Zither" in text_of(message) for message in guild.channel.history())


async def test_a_team_s_thread_names_who_wrote_and_its_dice_take_no_number_or_set_face(tmp_path):
    async with simulated(tmp_path) as guild:
        await begin(guild)
        ann, [team] = guild.players[0], guild.channel.threads
        await guild.slash(guild.outsider, "gm dice", faces="17")
        await guild.slash(ann, "roll", where=team, dice="2d20kh1")
        await guild.slash(ann, "say", where=team, text="Evens it is [[1d20]]")
        await guild.slash(guild.players[1], "mafia team", text="Odds, then")
        told = "\n".join(map(text_of, team.history()))
        assert "**bo:** “Odds, then”" in told
        assert (told.count("🎲"), "(#" in told) == (2, False)
        await guild.slash(ann, "roll", dice="1d20")
        assert any("`17` (#1," in text_of(message) for message in guild.channel.history())
