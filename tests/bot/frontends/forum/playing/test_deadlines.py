from tests.support.forum_thread import DUNGEON, Thread
from tests.support.room import HOUR, Room

DEFAULT = "The deadline passed"
FIRST_DEADLINE = "Tue 5 Jan 2027, 12:03 UTC"  # 36 hours from the first reading.


async def test_a_post_in_time_counts_though_read_late_and_the_next_deadline_runs_from_the_reading(dungeon):
    dungeon.post("ann: [b]move down; fight[/b]")
    dungeon.time += 100 * HOUR
    run = await dungeon.play("cy: Any news?")
    assert (run.posts[0]["ok"], run.waiting, DEFAULT in run.update) == (True, ["bo"], False)
    assert "Sat 9 Jan 2027, 16:05 UTC" in run.update


async def test_a_posted_deadline_holds_and_a_late_post_finds_the_default_made(dungeon):
    dungeon.time += 35 * HOUR
    assert FIRST_DEADLINE in (await dungeon.run()).update
    dungeon.time += 2 * HOUR
    dungeon.post("ann: [b]move down[/b]")
    dungeon.time += 100 * HOUR
    run = await dungeon.run()
    assert (run.posts[0]["ok"], run.waiting, run.update.count(DEFAULT)) == (False, ["bo"], 1)
    assert "Mon 11 Jan 2027, 05:04 UTC" in run.update


async def test_no_default_while_a_post_in_time_may_be_unread(dungeon):
    stale = dungeon.save()
    dungeon.post("cy: Go on!")
    dungeon.time += 40 * HOUR
    for pages in (stale, dungeon.save(1), [dungeon.messages("bo: /sheet")]):
        run = await dungeon.run(*pages)
        assert (run.waiting, "no default is applied yet" in run.update) == (["ann"], True)
    assert (await dungeon.run()).waiting == ["bo"]


async def test_an_open_turn_waits_for_its_deadline_but_not_in_the_way_of_the_next_post(tmp_path):
    moves = "ann: /do move down; fight; wait"
    for name, waiting in (("posted", ["ann"]), ("same run", ["bo"])):
        thread = Thread(tmp_path / name)
        thread.post(*DUNGEON, moves)
        if name == "posted":
            assert "Belkar (ann) · move" in (await thread.run()).update
        thread.time += HOUR
        assert (await thread.play("bo: /do move 1A; wait")).waiting == waiting


async def test_no_timer_of_the_bot_or_the_local_table_touches_a_forums_game(dungeon):
    async with Room(dungeon.folder) as room:
        await room.restart(down=500 * HOUR)
        assert (await room.wait(100 * HOUR)).waiting == ["ann"]
        assert await room.store.games.due_to_wake(float("inf")) == []
    assert FIRST_DEADLINE in (await dungeon.run()).update


async def test_a_game_from_the_local_table_goes_on_with_a_full_deadline(thread):
    async with Room(thread.folder) as room:
        await room.ok(
            "ann: /game new ruleset:dungeon", "bo: /game join", "ann: /game join", "ann: /game start"
        )
    thread.time += 48 * HOUR
    run = await thread.play("ann: Still here.")
    assert (run.waiting, "Thu 7 Jan 2027, 12:01 UTC" in run.update) == (["ann"], True)
