"""One worker per lane, so that a lane keeps its order and a broken one holds up no other."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.referee import faults

log = logging.getLogger("turnpost")

QUICK_RETRIES = (0.2, 1.0, 3.0)
LONGEST_REST_SECONDS = 1800


class Blocked(Exception):
    """Nothing will get through this lane until a person changes something."""


class Queues:
    def __init__(self, serve: Callable[[str], Awaitable[None]], *, at_once: int, gap: float = 0) -> None:
        """`gap` is the least time between two rounds of one lane, so that quick changes share a request."""
        self._serve = serve
        self._gap = gap
        self._room = asyncio.Semaphore(at_once)
        self._workers: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        self._resting: dict[str, tuple[float, float]] = {}

    def wake(self, lane: str) -> None:
        self._woken.add(lane)
        if lane not in self._workers:
            self._workers[lane] = asyncio.create_task(self._work(lane))

    def retry(self, lane: str) -> None:
        """Like `wake`, but waits longer after each failure: refused requests count toward a ban."""
        if self._resting.get(lane, (0, 0))[0] <= time.monotonic():
            self.wake(lane)

    def wake_if_resting(self, lane: str) -> None:
        if lane in self._resting:
            self.wake(lane)

    async def finish(self, seconds: float) -> None:
        self._gap = 0
        if self._workers:
            await asyncio.wait(self._workers.values(), timeout=seconds)
        workers = list(self._workers.values())
        for worker in workers:
            worker.cancel()
        await asyncio.gather(*workers, return_exceptions=True)

    async def _work(self, lane: str) -> None:
        try:
            while lane in self._woken:
                self._woken.discard(lane)
                if await self._attempt(lane):
                    self._resting.pop(lane, None)
                else:
                    rest = min(self._resting.get(lane, (0, 5))[1] * 2, LONGEST_REST_SECONDS)
                    self._resting[lane] = time.monotonic() + rest, rest
                if self._gap:
                    await asyncio.sleep(self._gap)
        finally:
            del self._workers[lane]

    async def _attempt(self, lane: str) -> bool:
        for pause in (*QUICK_RETRIES, None):
            try:
                async with self._room:
                    await self._serve(lane)
            except Blocked:
                return False
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning(
                    "Delivery to %s failed (%s %s).", lane, type(error).__name__, getattr(error, "status", "")
                )
                if pause is not None:
                    await asyncio.sleep(pause)
            except Exception as error:
                faults.record(error, "a delivery")
                return False
            else:
                return True
        return False
