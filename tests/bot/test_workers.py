import asyncio
import threading

import pytest

from bot.frontends.terminal.lines import read_command
from bot.workers import in_worker, leave_loop, on_loop, with_workers


def where():
    return threading.current_thread().name.partition("_")[0]


@on_loop
async def waiting_call():
    await asyncio.sleep(0)
    return where()


async def test_a_coroutine_stays_on_the_loop_until_it_leaves_and_comes_back_for_marked_calls():
    async def work():
        places = [where(), await waiting_call()]
        await leave_loop()
        places += [where(), await waiting_call(), where()]
        await leave_loop(long=True)
        await leave_loop()
        return [*places, where(), await in_worker(where)]

    loop = where()
    assert await with_workers(work()) == [
        loop,
        loop,
        "short-work",
        loop,
        "short-work",
        "long-work",
        "short-work",
    ]
    await leave_loop()
    assert where() == loop


async def test_errors_cross_both_ways_and_an_unmarked_wait_is_one():
    @on_loop
    async def failing():
        raise KeyError

    async def work():
        await leave_loop()
        with pytest.raises(KeyError):
            await failing()
        await asyncio.sleep(0)

    with pytest.raises(RuntimeError, match="on_loop"):
        await with_workers(work())


async def test_work_that_is_cancelled_on_a_worker_still_cleans_up():
    began, go_on, cleaned = threading.Event(), threading.Event(), []

    async def work():
        await leave_loop()
        began.set()
        go_on.wait()
        cleaned.append(await waiting_call())

    task = asyncio.create_task(with_workers(work()))
    await in_worker(began.wait, long=True)
    task.cancel()
    await asyncio.sleep(0)
    go_on.set()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert cleaned == [where()]


@pytest.mark.parametrize(
    "line",
    [
        "/game export",
        "/recap",
        "/roll 1d6",
        "/say hi",
        "/gm show",
        "/status",
        "/done say:[[900d6]]",
        "/do " + "x" * 99,
    ],
)
async def test_all_but_short_moves_and_the_panel_leave_the_loop(town, line):
    async def off_loop(line):
        return (await town.session.dispatcher.run(town.session.caller("ann"), *read_command(line))).off_loop

    assert not await off_loop("/turn")
    assert await off_loop(line)


async def test_a_move_that_starts_again_on_a_worker_keeps_its_dice(town):
    await town.ok("ann: /done say:[[1d6]] [[900d6]]")
    counters = [die["counter"] for roll in (await town.export())["rolls"] for die in roll["dice"]]
    assert counters == list(range(1, len(counters) + 1))


async def test_the_rolls_of_one_command_share_one_budget(town):
    await town.ok("ann: /say [[1000d6]]")
    assert "too much for one command" in await town.refused("ann: /say " + "[[1000d6]]" * 6)
