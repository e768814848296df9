"""Lists the commands and deliveries under way, which may hold what has since been erased."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.protocol import Address

Ending = asyncio.Future[None]


class Underway:
    """Used on the event loop alone."""

    def __init__(self) -> None:
        self._work: dict[object, tuple[Address | None, Ending]] = {}

    @contextmanager
    def working(self, queue: Address | None = None) -> Iterator[None]:
        """A delivery gives its queue. A command may read any game."""
        self._work[asyncio.current_task()] = queue, asyncio.get_running_loop().create_future()
        try:
            yield
        finally:
            self.leave()

    def leave(self) -> None:
        """From here on, nobody waits for the caller."""
        if work := self._work.pop(asyncio.current_task(), None):
            work[1].set_result(None)

    def endings(self, of_queue: Callable[[Address], bool] = lambda queue: False) -> list[Ending]:
        """Of every command, and of some deliveries."""
        return [ending for queue, ending in self._work.values() if queue is None or of_queue(queue)]


async def have_ended(endings: list[Ending], seconds: float) -> bool:
    if endings and seconds:
        await asyncio.wait(endings, timeout=seconds)
    return all(ending.done() for ending in endings)
