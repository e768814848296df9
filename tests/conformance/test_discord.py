"""Whole games through the real command tree. The driver checks every payload against Discord's limits."""

from bot.render import pictures
from tests.support.guild import MARKUP_NAMES, simulated, text_of
from tests.support.setups import whole_games


@whole_games
async def test_a_whole_game_by_taps_alone(setup, tmp_path, monkeypatch):
    monkeypatch.setattr(
        pictures, "draw", lambda picture: picture.fingerprint
    )  # Drawing would be most of its time.
    async with simulated(tmp_path, MARKUP_NAMES) as guild:
        await guild.begin(setup)
        for number in range(60 if setup.ruleset.endless else 3000):
            if (await guild.game()).over:
                break
            if number == 5:
                await guild.restart()
                status = guild.channel.pinned_messages()
                assert status
                assert not any(message.embeds for message in status)
                assert any("||" in text_of(message) for message in status) == setup.has_sheets
            await guild.tap_move()
        if setup.ruleset.endless:
            await guild.click(guild.gm, (await guild.slash(guild.gm, "game end")).response, "Confirm")
        assert (await guild.game()).over
        assert any("### Game over" in text_of(post) for post in guild.sent()[-4:])
        pinged = {str(user) for post in guild.sent() for user in post["allowed_mentions"].get("users", [])}
        assert pinged <= {str(actor.id) for actor in (*guild.players[: setup.players], guild.gm)}
        assert not any("@everyone" in text_of(post) or "<@1>" in text_of(post) for post in guild.sent())
