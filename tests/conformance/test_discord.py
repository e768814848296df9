"""Whole games through the real command tree. The driver checks every payload against Discord's limits."""

from collections import Counter

from bot.render import pictures
from tests.support.guild import MARKUP_NAMES, controls, labels, simulated, text_of
from tests.support.room import next_move
from tests.support.setups import every_ruleset_that, whole_games

TAPS_OF_A_KIND = 2  # Later moves of that kind are typed, which takes one interaction and not three or four.


def kind_of(game, seat, move):
    question = game.current.question_for(seat)
    return move.action, *move.args, question and type(question.ask)


@whole_games
async def test_a_whole_game_with_each_kind_of_move_tapped_out(
    setup, tmp_path, monkeypatch, thorough, is_brief
):
    made, gm_ends_it = Counter(), is_brief or setup.ruleset.endless
    monkeypatch.setattr(
        pictures, "draw", lambda picture: picture.fingerprint
    )  # Drawing would be most of its time.
    async with simulated(tmp_path, MARKUP_NAMES) as guild:
        await guild.begin(setup)
        for number in range(25 if is_brief else 60 if setup.ruleset.endless else 3000):
            if (game := await guild.game()).over:
                break
            if number == 5:
                await guild.restart()
                status = guild.channel.pinned_messages()
                assert status
                assert not any(message.embeds for message in status)
                assert any("||" in text_of(message) for message in status) == setup.has_sheets
            seat, move = next_move(game, guild.luck)
            made[kind := kind_of(game, seat, move)] += 1
            play = guild.tap_out if thorough or made[kind] <= TAPS_OF_A_KIND else guild.type_out
            await play(game, seat, move)
        if gm_ends_it and not (await guild.game()).over:
            await guild.click(guild.gm, (await guild.slash(guild.gm, "game end")).response, "Confirm")
        assert (await guild.game()).over
        assert any("### Game over" in text_of(post) for post in guild.sent()[-4:])
        pinged = {str(user) for post in guild.sent() for user in post["allowed_mentions"].get("users", [])}
        assert pinged <= {str(actor.id) for actor in (*guild.players[: setup.players], guild.gm)}
        assert not any("@everyone" in text_of(post) or "<@1>" in text_of(post) for post in guild.sent())


@every_ruleset_that("has_plans")
async def test_take_my_turn_and_one_more_tap_play_a_suggestion(setup, tmp_path, monkeypatch, planner):
    monkeypatch.setattr(pictures, "draw", lambda picture: picture.fingerprint)
    async with simulated(tmp_path, MARKUP_NAMES) as guild:
        await guild.begin(setup)
        for _ in range(4):
            game = await guild.game()
            actor = guild.actor_at(game, game.waiting()[0])
            panel = (await guild.click(actor, guild.latest("Take my turn"), "Take my turn")).response
            assert 1 <= labels(panel).count("Go") <= 3
            assert {"Other moves", "Say", "Plan ahead"} <= {*labels(panel)}
            assert "quick pick" not in text_of(panel)
            await actor.click(panel, custom_id=controls(panel)[0]["custom_id"])
            assert (await guild.game()).meta.head > game.meta.head
        ahead = await guild.click(actor, panel, "Plan ahead")
        assert "Leave it to the planner" in labels(ahead.response)
