"""The live card is never left twice in a channel."""

from bot.frontends.discord.posting.channel import Channel
from bot.protocol import TryAgain
from tests.bot.frontends.discord.test_phases import begin, counts
from tests.support.guild import simulated


async def test_a_card_whose_answer_was_lost_is_found_though_its_nonce_has_expired(tmp_path, monkeypatch):
    lost, send = [], Channel.send

    async def losing_the_first_card(channel, page, nonce, pinged=()):
        if nonce.endswith("sc") and not lost:
            lost.append(await send(channel, page, "expired", pinged))
            raise TryAgain("no answer")
        return await send(channel, page, nonce, pinged)

    monkeypatch.setattr(Channel, "send", losing_the_first_card)
    async with simulated(tmp_path) as guild:
        await begin(guild)
        await guild.env.advance_time(600)
        await guild.slash(guild.players[0], "mafia vote", target="cy")
        assert [card.id for card in counts(guild)] == [lost[0].id]
