from datetime import UTC, datetime

import pytest

from rules.engine import Refusal
from tests.bot.frontends.forum.playing.test_whole_games import TOWN
from tests.support.forum_thread import Thread
from tests.support.room import HOUR


@pytest.fixture
async def night(tmp_path):
    """ann is the Goon, and Gus was voted out."""
    thread = Thread(tmp_path)
    await thread.play(
        "gm: /game new ruleset:mafia options:roles=Goon, deal=listed",
        *(f"{name}: /game join" for name in TOWN),
        "gm: /game start",
        *(f"{name}: /mafia vote Gus" for name in TOWN[:3]),
    )
    return thread


def message(text, time):
    return f"Message from: ann\nTime: {datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M} UTC\n{text}\n\n"


@pytest.mark.parametrize(("hours", "post"), [(30, "cy: Is it morning?"), (2, "gm: /gm skip")])
async def test_an_order_with_no_time_is_not_lost_to_the_end_of_the_night(night, hours, post):
    sent = night.time + HOUR
    night.time += hours * HOUR
    night.post(post)
    with pytest.raises(Refusal, match=r"from ann have no time.*Time: "):
        await night.run(*night.save(), night.messages("ann: /mafia kill bo"))
    newest_first = message("/mafia kill cy", night.time + 60) + message("/mafia kill bo", sent)
    night.time += HOUR
    dawn = await night.run(*night.save(), night.file(newest_first))
    assert [each["ok"] for each in dawn.posts] == [True, True, False]
    assert dawn.waiting == ["ann", "cy", "di"]
    assert f"{datetime.fromtimestamp(night.time + 48 * HOUR, UTC):%b %Y, %H:%M} UTC" in dawn.update


async def test_a_message_needs_no_bold_and_one_with_no_order_is_pointed_out(night):
    assert "Night 1: give its private messages" in night.update.advice[-1]
    run = await night.run(night.messages("ann: Hello!\nKill: bo\nReady", "cy: Kill the lights, I am off."))
    assert [post["commands"] for post in run.posts] == [["/do Kill bo", "/do Ready"], []]
    assert "No order was found" in run.private["cy"]
    assert "No order was found in a message from cy." in night.update.advice[0]


async def test_a_private_scene_is_named_once_and_each_post_stands_apart(thread):
    await thread.play("gm: /game new ruleset:table", "ann: /game join", "bo: /game join", "gm: /game start")
    opening = "gm: /table scene new name:The cellar who:bo private:True"
    run = await thread.run(thread.messages(opening, "bo: /say One.\nFor the GM alone.", "bo: /say Two."))
    assert run.private["bo"].count("The cellar") == 1
    assert "[quote]One.[/quote]\n\n" in run.private["bo"]
