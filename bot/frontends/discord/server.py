"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import re
import signal
import sys
from contextlib import suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.frontends.discord.client import Turnpost
from bot.runtime.settings import Settings


class TokenRefused(Exception):
    pass


class Unreachable(Exception):
    pass


class _Redacting(logging.Formatter):
    """discord.py may log a URL, and an interaction's URL holds its token."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = re.compile(
            rf"{re.escape(token)}|(?:(?<=/interactions/)|(?<=/webhooks/))\d+/[^/\s?']+"
        )

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("[hidden]", super().format(record))


def point_at(settings: Settings) -> None:
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


async def serve(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings.token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    point_at(settings)
    sys.setswitchinterval(0.0005)  # Or the drawing thread could keep an answer waiting 5 ms at every step.
    stop = asyncio.Event()
    for name in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has no such handlers; Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(name, stop.set)
    async with Turnpost(settings.database) as client:
        await client.open_runtime()
        gc.freeze()  # What is loaded by now lives for good, and need not be scanned in the middle of a move.
        running = asyncio.create_task(_connect(client, settings))
        await asyncio.wait([running, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        await client.wind_down()
        running.cancel()


async def _connect(client: Turnpost, settings: Settings) -> None:
    if not (settings.token.isascii() and settings.token.isprintable()):
        raise TokenRefused  # It could not even be sent as a header.
    try:
        await client.login(settings.token)
        if settings.gateway_url:
            # With a count of its own, discord.py keeps to the gateway that it was given.
            with suppress(discord.HTTPException, discord.GatewayNotFound):
                client.shard_count = (await client.http.get_bot_gateway())[0]
            client.shard_count = client.shard_count or 1
        await client.connect()
    except discord.LoginFailure:
        raise TokenRefused from None
    except (
        discord.HTTPException,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
        aiohttp.ClientError,
        OSError,
    ) as error:
        if getattr(error, "code", 0) == 4004:
            raise TokenRefused from None
        raise Unreachable(
            f"Could not connect to Discord ({type(error).__name__}). Check the network and the settings."
        ) from None
