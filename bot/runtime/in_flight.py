"""Counts the interactions in flight, so that background work and shutdown can wait for them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.workers import on_loop

LONGEST_GIVING_WAY = 0.5
LONGEST_PAUSE = 0.02
TURNS_TO_ARRIVE = 3  # Of the event loop, from a frame on the gateway to its command.


class InFlight:
    def __init__(self) -> None:
        self._in_flight = 0
        self._idle = asyncio.Event()

    @contextmanager
    def answering(self) -> Iterator[None]:
        self._in_flight += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._in_flight -= 1
            if not self._in_flight:
                self._idle.set()

    async def give_way(self, seconds: float = LONGEST_GIVING_WAY) -> None:
        """A person is watching for their answer, while a post can come a moment later."""
        if self._in_flight:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._idle.wait()

    @on_loop
    async def pause(self) -> None:
        """Between two steps of background work, so that a command that has just come waits for only one."""
        for _ in range(TURNS_TO_ARRIVE):
            await asyncio.sleep(0)
        await self.give_way(LONGEST_PAUSE)
