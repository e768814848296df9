"""What the runtime's workers call to reach Discord."""

import logging
from collections.abc import Awaitable
from typing import TypeVar

import aiohttp
import discord

from bot.frontends.discord import codes
from bot.frontends.discord.posting.delivery import Delivery
from bot.frontends.discord.posting.permissions import Permissions
from bot.frontends.discord.posting.status_block import StatusKeeper
from bot.frontends.discord.posting.threads import ThreadKeeper
from bot.protocol import Address, Blocked, TryAgain
from bot.runtime.runtime import Runtime

T = TypeVar("T")
log = logging.getLogger("turnpost")


class DiscordSender:
    def __init__(self, client: discord.AutoShardedClient, runtime: Runtime) -> None:
        self._client = client
        self.permissions = Permissions(runtime.referee)
        self._statuses = StatusKeeper(client, runtime, self.permissions)
        self._threads = ThreadKeeper(client, runtime.referee)
        self._delivery = Delivery(client, runtime, self._statuses, self._threads, self.permissions)

    def is_online(self) -> bool:
        return self._client.is_ready() and not any(
            shard.is_closed() for shard in self._client.shards.values()
        )

    async def deliver(self, queue: Address) -> None:
        await _or_try_again(self._delivery.deliver(queue))

    async def edit_next(self, queue: Address) -> bool:
        return await _or_try_again(self._delivery.edit_next(queue))

    async def refresh_status(self, address: Address) -> None:
        await _or_try_again(self._statuses.refresh(address))

    async def remove_from(self, thread: Address, account: Address) -> None:
        await _or_try_again(self._threads.remove(thread, account))


async def _or_try_again(work: Awaitable[T]) -> T:
    try:
        return await work
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        if getattr(error, "status", 0) in (401, 429):
            # These count toward a ban of the host's address, so each is followed by a longer rest.
            log.warning("Discord turned a delivery away (%s). It is kept.", codes.describe(error))
            raise Blocked from None
        raise TryAgain(codes.describe(error)) from None
