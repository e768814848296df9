"""Watches every request that discord.py makes, its own retries too."""

import asyncio
import time

import aiohttp

from bot.protocol import TryAgain

# Of the limit. What is left over allows for requests that bunch up on their way.
STEADY_SHARE = 0.8
BURST_SHARE = 0.06


class Pacer:
    """Keeps under Discord's global limit, which no header announces until it is broken."""

    def __init__(self, per_second: int) -> None:
        self._interval = 1 / (per_second * STEADY_SHARE)
        self._head_start = per_second * BURST_SHARE * self._interval
        self._next = 0.0
        self._line = asyncio.Lock()

    async def wait(self) -> None:
        async with self._line:
            if (early := self._next - self._head_start - time.monotonic()) > 0:
                await asyncio.sleep(early)
            self._next = max(self._next, time.monotonic()) + self._interval


def watcher(requests_per_second: int) -> aiohttp.TraceConfig:
    pacer, trace = Pacer(requests_per_second), aiohttp.TraceConfig()

    async def before(session: object, context: object, request: aiohttp.TraceRequestStartParams) -> None:
        if "Authorization" in request.headers:  # Answers to interactions carry none, and are exempt.
            await pacer.wait()

    async def after(session: object, context: object, request: aiohttp.TraceRequestEndParams) -> None:
        # discord.py would send it again blindly, perhaps after its nonce has expired.
        if request.response.status >= 500 and request.method == "POST" and request.url.name == "messages":
            request.response.release()
            raise TryAgain(f"status {request.response.status}")

    trace.on_request_start.append(before)
    trace.on_request_end.append(after)
    return trace
