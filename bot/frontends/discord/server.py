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

from bot.frontends.discord import codes
from bot.frontends.discord.client import Turnpost
from bot.frontends.discord.interactions.registration import CommandsRefused
from bot.runtime.settings import Settings
from bot.runtime.warm_up import warm_up

# The codes with which Discord closes the gateway for good.
BAD_TOKEN = 4004
WRONG_SHARDS = (4010, 4011)
UNSUPPORTED = {4012: "version of its API", 4013: "intents", 4014: "intents"}


class TokenRefused(Exception):
    pass


class Unreachable(Exception):
    """A restart may mend it."""


class Unsupported(Exception):
    """No restart will mend it."""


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
    async with Turnpost(settings.database, requests_per_second=settings.requests_per_second) as client:
        await client.open_runtime()
        client.runtime.referee.quotas = settings.quotas
        gc.freeze()  # What is loaded by now lives for good, and need not be scanned in the middle of a move.
        running = asyncio.create_task(connect(client, settings))
        warming = asyncio.create_task(_warm_up_once_connected(client))
        await asyncio.wait([running, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
        warming.cancel()
        if running.done():
            running.result()
        await client.wind_down()
        running.cancel()


async def _warm_up_once_connected(client: Turnpost) -> None:
    await client.wait_for("connect")
    await warm_up(client.runtime.in_flight)


def _why_closed(code: int) -> Exception:
    if code == BAD_TOKEN:
        return TokenRefused()
    if code in WRONG_SHARDS:
        return Unreachable(
            f"Discord wants another number of shards (close code {code}), as the bot is in more servers now. "
            "Start it again, and it asks Discord for the number. A proxy must pass on /gateway/bot."
        )
    if code in UNSUPPORTED:
        return Unsupported(
            f"Discord no longer accepts this release's {UNSUPPORTED[code]} (close code {code}). Upgrade Turnpost."
        )
    return Unreachable(f"Discord closed the connection (close code {code}). Start the bot again.")


async def connect(client: Turnpost, settings: Settings) -> None:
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
    except discord.ConnectionClosed as error:
        raise _why_closed(error.code) from None
    except discord.PrivilegedIntentsRequired:
        raise _why_closed(4014) from None
    except CommandsRefused as error:
        raise Unsupported(str(error)) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        if getattr(error, "status", 0) == 401:
            raise TokenRefused from None
        raise Unreachable(
            f"Could not connect to Discord ({codes.describe(error)}). Check the network and the settings."
        ) from None
