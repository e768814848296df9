"""One worker per queue, so that a queue keeps its order and a broken one holds up no other."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from bot.protocol import Blocked, Gone, TryAgain
from bot.referee import faults

log = logging.getLogger("turnpost")

QUICK_RETRIES = (0.2, 1.0, 3.0)
SHORTEST_REST_SECONDS = 10
LONGEST_REST_SECONDS = 1800
LONGEST_TURN_SECONDS = 0.25


class Turns:
    """Lets a few work at once. One that takes long is waiting for something, and no longer counts."""

    def __init__(self, at_once: int) -> None:
        self._room = asyncio.Semaphore(at_once)

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        await self._room.acquire()
        held = [self._room]

        def give_up() -> None:
            if held:
                held.pop().release()

        timer = asyncio.get_running_loop().call_later(LONGEST_TURN_SECONDS, give_up)
        try:
            yield
        finally:
            timer.cancel()
            give_up()


class Queues:
    def __init__(self, serve: Callable[[str], Awaitable[None]], *, at_once: int, gap: float = 0) -> None:
        """`gap` is the least time between two rounds of one queue, so that quick changes share a request."""
        self._serve = serve
        self._gap = gap
        self._finishing = asyncio.Event()
        self._turns = Turns(at_once)
        self._workers: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        self._resting: dict[str, tuple[float, float]] = {}

    def wake(self, queue: str) -> None:
        self._woken.add(queue)
        if queue not in self._workers:
            self._workers[queue] = asyncio.create_task(self._work(queue))

    def retry(self, queue: str) -> None:
        """Like `wake`, but waits longer after each refusal: refused requests count toward a ban."""
        if self._resting.get(queue, (0, 0))[0] <= time.monotonic():
            self.wake(queue)

    def wake_if_resting(self, queue: str) -> None:
        if queue in self._resting:
            self.wake(queue)

    async def finish(self, seconds: float) -> None:
        self._finishing.set()
        if self._workers:
            await asyncio.wait(self._workers.values(), timeout=seconds)
        workers = list(self._workers.values())
        for worker in workers:
            worker.cancel()
        await asyncio.gather(*workers, return_exceptions=True)

    async def _work(self, queue: str) -> None:
        try:
            while queue in self._woken:
                self._woken.discard(queue)
                if rest := await self._attempt(queue):
                    self._resting[queue] = time.monotonic() + rest, rest
                else:
                    self._resting.pop(queue, None)
                if self._gap:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._finishing.wait(), self._gap)
        finally:
            del self._workers[queue]

    async def _attempt(self, queue: str) -> float:
        """The seconds to rest, or 0 if all went well."""
        longer = min(self._resting.get(queue, (0, 0))[1] * 2 or SHORTEST_REST_SECONDS, LONGEST_REST_SECONDS)
        for pause in (*QUICK_RETRIES, None):
            try:
                async with self._turns.take():
                    await self._serve(queue)
            except Blocked as error:
                return math.inf if isinstance(error, Gone) else longer
            except TryAgain as error:
                if queue not in self._resting:
                    log.warning("Delivery to %s failed (%s).", queue, error)
                if pause is not None:
                    await asyncio.sleep(pause)
            except faults.CAUGHT as error:
                faults.record(error, "a delivery")
                return longer
            else:
                return 0
        return SHORTEST_REST_SECONDS  # No longer, so that the end of an outage is seen at the next tick.
