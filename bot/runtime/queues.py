"""One worker per queue, so that a queue keeps its order and a broken one holds up no other."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from bot.protocol import Blocked, TryAgain
from bot.referee import faults

log = logging.getLogger("turnpost")

QUICK_RETRIES = (0.2, 1.0, 3.0)
LONGEST_REST_SECONDS = 1800


class Queues:
    def __init__(self, serve: Callable[[str], Awaitable[None]], *, at_once: int, gap: float = 0) -> None:
        """`gap` is the least time between two rounds of one queue, so that quick changes share a request."""
        self._serve = serve
        self._gap = gap
        self._room = asyncio.Semaphore(at_once)
        self._workers: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        self._resting: dict[str, tuple[float, float]] = {}

    def wake(self, queue: str) -> None:
        self._woken.add(queue)
        if queue not in self._workers:
            self._workers[queue] = asyncio.create_task(self._work(queue))

    def retry(self, queue: str) -> None:
        """Like `wake`, but waits longer after each failure: refused requests count toward a ban."""
        if self._resting.get(queue, (0, 0))[0] <= time.monotonic():
            self.wake(queue)

    def wake_if_resting(self, queue: str) -> None:
        if queue in self._resting:
            self.wake(queue)

    async def finish(self, seconds: float) -> None:
        self._gap = 0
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
                if await self._attempt(queue):
                    self._resting.pop(queue, None)
                else:
                    rest = min(self._resting.get(queue, (0, 5))[1] * 2, LONGEST_REST_SECONDS)
                    self._resting[queue] = time.monotonic() + rest, rest
                if self._gap:
                    await asyncio.sleep(self._gap)
        finally:
            del self._workers[queue]

    async def _attempt(self, queue: str) -> bool:
        for pause in (*QUICK_RETRIES, None):
            try:
                async with self._room:
                    await self._serve(queue)
            except Blocked:
                return False
            except TryAgain as error:
                log.warning("Delivery to %s failed (%s).", queue, error)
                if pause is not None:
                    await asyncio.sleep(pause)
            except Exception as error:
                faults.record(error, "a delivery")
                return False
            else:
                return True
        return False
