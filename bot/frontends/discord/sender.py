"""What the runtime's workers call to reach Discord."""

from collections.abc import Awaitable

import aiohttp
import discord

from bot.frontends.discord.delivery import Delivery
from bot.frontends.discord.status_block import StatusKeeper
from bot.protocol import Address, TryAgain
from bot.runtime.runtime import Runtime


class DiscordSender:
    def __init__(self, client: discord.AutoShardedClient, runtime: Runtime) -> None:
        self._client = client
        self._delivery = Delivery(client, runtime.referee)
        self._statuses = StatusKeeper(client, runtime)

    def is_online(self) -> bool:
        return self._client.is_ready() and not any(
            shard.is_closed() for shard in self._client.shards.values()
        )

    async def deliver(self, queue: Address) -> None:
        await _or_try_again(self._delivery.deliver(queue))

    async def refresh_status(self, address: Address) -> None:
        await _or_try_again(self._statuses.refresh(address))


async def _or_try_again(work: Awaitable[None]) -> None:
    try:
        await work
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise TryAgain(f"{type(error).__name__} {getattr(error, 'status', '')}") from None
