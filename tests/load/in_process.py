"""The real client against the fake Discord, in the tests' own process and with short waits."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from unittest import mock

import discord as library
import yarl

from bot.frontends.discord import server
from bot.frontends.discord.client import Turnpost
from bot.frontends.discord.frontend import address_of
from bot.frontends.discord.pages import text_in
from bot.runtime import queues
from bot.runtime.settings import Settings
from tests.load.fake_discord import NO_LIMIT, TOKEN, FakeDiscord
from tests.support import limits

ANN, BO = 1, 2


class Served(FakeDiscord):
    client = None
    clock_error = 0.0  # How far the host's clock is ahead of Discord's.
    database = None

    def now(self):
        return time.time() + self.clock_error

    async def connect(self):
        self.ready.clear()
        pace = Settings.requests_per_second if self.limits else NO_LIMIT
        self.client = Turnpost(self.database, seed=1, status_gap=0, now=self.now, requests_per_second=pace)
        self.client._connection.guild_ready_timeout = 0.005
        await self.client.__aenter__()
        await self.client.open_runtime()
        self.runtime = self.client.runtime
        await self.runtime.store.db.execute("PRAGMA synchronous = OFF")
        self.running = asyncio.create_task(
            server.connect(self.client, Settings(TOKEN, gateway_url=self.gateway.url))
        )
        await self.until(lambda: self.client.is_ready() or self.running.done())
        if self.running.done():
            self.running.result()

    async def disconnect(self):
        """With no time to finish anything, as in a crash."""
        await self.client.wind_down(0)
        self.running.cancel()
        with suppress(asyncio.CancelledError, Exception):
            await self.running
        await self.client.close()

    async def restart(self):
        await self.disconnect()
        await self.connect()

    async def settled(self):
        workers = [
            each._workers for each in (self.runtime._posts, self.runtime._edits, self.runtime._statuses)
        ]
        await self.until(lambda: not any(workers) and not self.runtime.in_flight._in_flight)

    async def pass_time(self, seconds):
        for step in [100] * (seconds // 100) + [seconds % 100]:
            self.clock_error += step
            await self.runtime.tick()
            await self.settled()

    async def game(self, channel=10):
        return await self.runtime.referee.load_at(address_of(channel))

    async def do(self, user, name, channel=10, /, **options):
        answer = await self.slash(channel, user, name, **options)
        await self.settled()
        return answer

    async def begin(self, channel=10, ruleset="table", **options):
        await self.slash(channel, ANN, "game new", ruleset=ruleset, **options)
        for player in (ANN, BO):
            await self.slash(channel, player, "game join")
        await self.do(ANN, "game start", channel)

    def status(self, channel=10):
        return [text_in(body) for number, body in self.messages[channel].items() if number in self.pins]

    def count(self, method, part):
        return sum(method == sent and part in path for sent, path, _ in self.requests)


@asynccontextmanager
async def served(folder, **options):
    async with Served(**options) as fake:
        fake.database = folder / "bot.db"
        with (
            mock.patch.object(library.http.Route, "BASE", fake.api_url),
            mock.patch.object(
                library.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(fake.gateway.url)
            ),
            mock.patch.multiple(queues, QUICK_RETRIES=(0.001,), SHORTEST_REST_SECONDS=1e-6),
        ):
            await fake.connect()
            try:
                yield fake
            finally:
                await fake.disconnect()
        for request in fake.requests:
            limits.check_request(*request)
