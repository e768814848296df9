"""The work that no command waits for."""

import asyncio
import gc

from bot.documents import wording
from bot.runtime import queues, warm_up
from bot.runtime.in_flight import InFlight
from rules.dice import grammar


async def test_queues_that_are_kept_waiting_leave_room_for_another(monkeypatch):
    monkeypatch.setattr(queues, "LONGEST_TURN_SECONDS", 0.001)
    served = asyncio.Event()

    async def serve(queue):
        if queue == "free":
            served.set()
        else:
            await asyncio.sleep(600)

    workers = queues.Queues(serve, at_once=2)
    for queue in (*"abcde", "free"):
        workers.wake(queue)
    assert await asyncio.wait_for(served.wait(), 10)
    await workers.finish(0)


async def test_warming_up_builds_the_dice_grammar_and_compiles_the_templates(monkeypatch):
    monkeypatch.setattr(warm_up, "HEAD_START_SECONDS", 0)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    grammar._parser.cache_clear()
    wording._ENVIRONMENT.cache.clear()
    await warm_up.warm_up(InFlight())
    assert grammar._parser.cache_info().currsize == 1
    assert {"post.j2", "status.j2", "dungeon/sheet.j2"} <= {name for _, name in wording._ENVIRONMENT.cache}
