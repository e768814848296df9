"""Deadlines, reminders, absences, stand-ins and queued turns. The default pace is 36 hours."""

import pytest

from rules.engine import UserText
from tests.support.room import HOUR, MONDAY

DEFAULTED = "The deadline passed, so the default move was made."


async def test_a_deadline_shows_in_each_readers_zone_and_a_round_shares_it(town):
    assert f"<t:{MONDAY + 36 * HOUR}:f>" in town.posts[-1]
    await town.wait(5 * HOUR)
    assert f"<t:{MONDAY + 36 * HOUR}:f>" in (await town.ok("bo: /done")).posted


async def test_one_reminder_comes_before_the_deadline_and_then_the_default_move(town):
    await town.ok("bo: /done", "cy: /done")
    assert not (await town.wait(26 * HOUR)).public
    [reminder] = (await town.wait(9 * HOUR)).public
    assert "Reminder" in reminder
    assert "@ann" in reminder
    missed = (await town.wait(HOUR)).posted
    assert DEFAULTED in missed
    assert "Buffy (ann)" in missed


async def test_whoever_was_kept_waiting_by_an_open_turn_gets_time_of_their_own(town):
    await town.ok("bo: /scoobies draw")
    assert (await town.wait(36 * HOUR)).posted.count(DEFAULTED) == 1
    assert DEFAULTED not in (await town.wait(8 * HOUR)).posted
    assert (await town.wait(HOUR)).posted.count(DEFAULTED) == 2


async def test_a_turn_with_only_optional_steps_left_ends_quietly_and_is_no_miss(town):
    assert not (await town.ok("bo: /do draw; research master; wait")).public
    assert not (await town.wait(14 * 60)).public
    assert "ended by itself" in (await town.wait(60)).posted
    assert (await town.game()).meta.seats["s2"].misses == 0


async def miss_a_round(town):
    for _ in range(6):
        for name in (await town.ok("ann: /status")).waiting:
            if name != "cy":
                await town.send(f"{name}: /done")
        if (await town.ok("ann: /status")).waiting == ["cy"]:
            return await town.wait(36 * HOUR)
    return None


async def test_after_two_misses_a_stand_in_plays_until_the_player_is_back(town):
    assert "two deadlines" not in (await miss_a_round(town)).posted
    assert "two deadlines" in (await miss_a_round(town)).posted
    assert "Played by a stand-in" in (await town.ok("ann: /done")).posted
    assert "cy is back" in (await town.ok("cy: /turn")).posted
    await town.ok("bo: /done")
    assert "cy" in (await town.ok("ann: /status")).waiting


async def test_the_clock_waits_for_someone_away_and_gives_them_a_full_allowance(town):
    assert "cy is away" in (await town.ok("cy: /me away until:10 days cover:wait")).posted
    await town.ok("ann: /done", "bo: /done")
    assert DEFAULTED not in (await town.wait((240 + 35) * HOUR)).posted
    assert DEFAULTED in (await town.wait(HOUR)).posted


async def test_a_stand_in_covers_someone_away_until_they_say_they_are_back(town):
    assert "Played by a stand-in" in (await town.ok("cy: /me away until:20 January cover:stand-in")).posted
    await town.ok("cy: /me away until:back", "ann: /done")
    assert "cy" in (await town.ok("bo: /done")).waiting


async def test_reminders_go_by_dm_or_not_at_all(town):
    await town.ok("ann: /me reminders how:off", "bo: /me reminders how:dm")
    later = await town.wait(30 * HOUR)
    assert ["Willow" in post for post in later.public] == [True]
    assert list(later.private) == ["bo"]


async def test_quiet_hours_hold_a_ping_and_a_reminder_until_they_end(town):
    await town.ok(
        "cy: /me reminders how:channel quiet:22-07", "ann: /me reminders off", "bo: /me reminders off"
    )
    await town.ok("ann: /gm pace 36h")
    assert "Willow" not in (await town.wait(6 * HOUR)).posted
    assert "Willow" in (await town.wait(HOUR)).posted
    assert not (await town.wait(23 * HOUR)).public  # The reminder would fall at 03:00.
    assert "Willow" in (await town.wait(HOUR)).posted


async def test_no_deadline_runs_while_paused_or_with_the_pace_off(town):
    await town.ok("ann: /gm pause")
    assert not (await town.wait(900 * HOUR)).public
    await town.ok("ann: /gm resume")
    assert DEFAULTED not in (await town.wait(35 * HOUR)).posted
    await town.ok("ann: /gm pace off")
    assert not (await town.wait(900 * HOUR)).public


async def test_weekends_off_is_an_option_of_a_new_game(room):
    room.time += 4 * 24 * HOUR
    await room.ok(
        "ann: /game new ruleset:scoobies options:weekends=off pace:2 days",
        "ann: /game join",
        "bo: /game join",
    )
    assert f"<t:{MONDAY + 8 * 24 * HOUR}:f>" in (await room.ok("ann: /game start")).posted


async def test_a_queued_turn_runs_when_the_next_turn_comes(town):
    await town.ok("bo: /done")
    assert "Order 3" in await town.refused("bo: /orders set name:next value:draw; move libary; research zzz")
    await town.ok("bo: /orders set name:next value:stall; research master", "ann: /done")
    answer = await town.ok("cy: /done")
    assert "Played from a queued turn." in answer.posted
    assert "**Research**" in answer.posted
    assert answer.waiting == ["ann", "cy"]
    assert "**next**: not set" in (await town.ok("bo: /orders list")).told("bo")


async def test_a_queued_turn_that_no_longer_fits_pings_its_player(town):
    await town.ok("bo: /done", "bo: /orders set name:next value:fight luke", "ann: /done")
    answer = await town.ok("cy: /done")
    assert "queued turn that no longer fits" in answer.posted
    assert "fight luke" not in answer.posted.lower(), "the queued line is private"
    assert "did not run" in answer.told("bo")
    assert "bo" in answer.waiting


async def test_bots_alone_never_play_a_game_out(room):
    await room.ok("ann: /game new ruleset:scoobies", "ann: /game add-bot", "ann: /game add-bot")
    answer = await room.ok("ann: /game start")
    assert "**Paused**" in answer.posted
    assert (await room.game()).current.round == 2
    assert "/gm resume" in (await room.ok("ann: /turn")).options


async def test_one_person_can_play_a_whole_game_with_bots(room):
    await room.ok(
        "ann: /game new scoobies",
        "ann: /game join",
        "ann: /game add-bot",
        "ann: /game add-bot",
        "ann: /game start",
    )
    await room.play()
    assert (await room.game()).current.ending
    assert "**Paused**" not in "".join(room.posts)


async def test_my_games_lists_those_that_wait_on_me(town):
    other = town.other_session("attic")
    for line in ("ann: /game new ruleset:scoobies title:Second", "bo: /game join"):
        await other.run(line)
    waiting, _, rest = (await town.ok("bo: /me games")).told("bo").partition("Your other games")
    assert "#table" in waiting
    assert "#attic" in rest


@pytest.mark.parametrize("queued", [False, True])
async def test_a_move_of_ones_own_wipes_out_an_earlier_miss(town, queued):
    await town.ok("ann: /done", "cy: /done")
    async with town.referee.change(1) as game:
        game.meta.seats["s2"].queued = UserText("done") if queued else None
        game.meta.seats["s2"].misses = 1
    if not queued:
        await town.ok("bo: /done")
    assert (await town.game()).meta.seats["s2"].misses == 0
