"""The Discord client: it routes interactions to the dispatcher, and keeps timers and deliveries going."""

import hashlib
import json
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot.commands.dispatch import Dispatcher, Outcome
from bot.commands.framework.model import Command, Opt
from bot.frontends.discord import errors, replies, tree
from bot.frontends.discord.delivery import Delivery
from bot.frontends.discord.status_block import StatusKeeper
from bot.referee import faults
from bot.referee.referee import Referee
from bot.render.dialect import dialect
from bot.runtime.in_flight import InFlight
from bot.runtime.queues import Queues
from bot.store.records import LOCAL
from bot.store.store import Store
from rules.engine import Option

log = logging.getLogger("turnpost")

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    create_private_threads=True,
    pin_messages=True,
)
TICK_SECONDS = 30
STATUS_GAP_SECONDS = 3.0
SHUTDOWN_SECONDS = 10.0


def _discord_time() -> float:
    return discord.utils.utcnow().timestamp()


class Turnpost(discord.AutoShardedClient):
    def __init__(
        self,
        database: Path,
        *,
        seed: int | None = None,
        status_gap: float = STATUS_GAP_SECONDS,
        now: Callable[[], float] = _discord_time,
        shard_count: int | None = None,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.tree = app_commands.CommandTree(self)
        self.tree.error(self._on_command_error)
        tree.fill(self.tree, self._run, self._complete)
        self._database, self._seed, self._status_gap, self._now = database, seed, status_gap, now
        self._store: Store | None = None
        self._traffic = InFlight()
        self._stopping = False
        self._timers = tasks.loop(seconds=TICK_SECONDS)(self._tick)

    async def open_store(self) -> None:
        if self._store:
            return
        self._store = await Store.open(self._database)
        self.referee = Referee(self._store, self._now, self._seed)
        self.dispatcher = Dispatcher(self.referee, dialect("discord"))
        self._statuses = Queues(
            StatusKeeper(self, self.referee, self._traffic).refresh, at_once=16, gap=self._status_gap
        )
        self._posts = Queues(
            Delivery(self, self.referee, self._traffic, self._statuses.wake).deliver, at_once=64
        )
        self.referee.on_posts = self._posts.wake

    async def setup_hook(self) -> None:
        await self.open_store()
        await self.referee.heartbeat()
        await self._sync_if_changed()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)
        self._timers.start()

    async def _sync_if_changed(self) -> None:
        declared = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(
            json.dumps([self.application_id, declared], sort_keys=True).encode()
        ).hexdigest()
        if self.referee.store.meta.get("commands") != digest:
            await self.tree.sync()
            await self.referee.store.set_meta(commands=digest)
            log.info("Registered %s commands with Discord.", len(declared))

    async def _tick(self) -> None:
        outbox = self.referee.store.outbox
        try:
            # Cut off from Discord, the bot takes no moves, so that time is lost time too.
            if self.is_ready() and not any(shard.is_closed() for shard in self.shards.values()):
                await self.referee.heartbeat()
                await self.referee.tick()
            waiting = [lane for lane in await outbox.lanes() if not lane.startswith(LOCAL)]
            for lane in waiting:
                self._posts.retry(lane)
            for channel in set(await outbox.stale_status_channels()).difference(waiting):
                self._statuses.retry(channel)
        except Exception as error:
            faults.record(error, "the timers")

    async def _answer(self, interaction: discord.Interaction, work: Callable[[], Awaitable[Outcome]]) -> None:
        if self._stopping:
            await interaction.response.send_message(
                "Turnpost is restarting. Try again in a minute.", ephemeral=True
            )
            return
        with self._traffic.answering():
            warning = f"⚠ {errors.CANNOT_POST}" if errors.cannot_post(interaction) else ""
            await replies.answer(interaction, work(), warning)
            self._posts.wake_if_resting(str(interaction.channel_id))

    async def _run(self, interaction: discord.Interaction, command: Command, args: dict[str, Any]) -> None:
        await self._answer(
            interaction, lambda: self.dispatcher.run(replies.caller_of(interaction), command, args)
        )

    async def _complete(self, interaction: discord.Interaction, opt: Opt, typed: str) -> list[Option]:
        if self._stopping:
            return []
        with self._traffic.answering():
            caller, others = replies.caller_of(interaction), vars(interaction.namespace)
            return await self.dispatcher.complete(caller, opt, typed, others)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        data: Any = interaction.data
        inputs = (
            part for row in data.get("components", ()) for part in row.get("components") or [row["component"]]
        )
        fields = (
            {part["custom_id"]: part.get("value") or "" for part in inputs} if "components" in data else None
        )
        caller = replies.caller_of(interaction)
        await self._answer(
            interaction,
            lambda: self.dispatcher.tap(caller, data["custom_id"], data.get("values", ()), fields),
        )

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        reference = faults.record(error.__cause__ or error, "a command")
        if not interaction.response.is_done():
            advice = f"That failed (reference `{reference}`). If Turnpost was just upgraded, try again in a minute."
            await interaction.response.send_message(advice, ephemeral=True)

    async def wind_down(self, seconds: float = SHUTDOWN_SECONDS) -> None:
        """Finishes the commands and posts in flight. Anything left is still in the outbox at the next start."""
        store, self._store, self._stopping = self._store, None, True
        if not store:
            return
        self._timers.cancel()
        await self._traffic.give_way(seconds)
        await self._posts.finish(seconds)
        await self._statuses.finish(seconds / 5)
        await store.close()

    async def close(self) -> None:
        await self.wind_down()
        await super().close()
