"""The Discord client: it routes interactions to the dispatcher."""

import hashlib
import json
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot.commands.dispatch import Outcome
from bot.commands.framework.declaration import Command, Opt
from bot.frontends.discord import errors, replies, tree
from bot.frontends.discord.frontend import DiscordFrontend, address_of
from bot.frontends.discord.sender import DiscordSender
from bot.referee import faults
from bot.runtime.runtime import SHUTDOWN_SECONDS, STATUS_GAP_SECONDS, Runtime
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
        self._is_open = self._stopping = False

    async def open_runtime(self) -> None:
        if not self._is_open:
            self.runtime = await Runtime.open(self._database, self._now, self._seed, self._status_gap)
            self.runtime.attach(DiscordFrontend(), DiscordSender(self, self.runtime))
            self._is_open = True

    async def setup_hook(self) -> None:
        await self.open_runtime()
        await self.runtime.referee.heartbeat()
        await self._sync_if_changed()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)
        self.runtime.start_timers()

    async def _sync_if_changed(self) -> None:
        declared = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(
            json.dumps([self.application_id, declared], sort_keys=True).encode()
        ).hexdigest()
        if self.runtime.store.meta.get("commands") != digest:
            await self.tree.sync()
            await self.runtime.store.set_meta(commands=digest)
            log.info("Registered %s commands with Discord.", len(declared))

    async def _answer(self, interaction: discord.Interaction, work: Callable[[], Awaitable[Outcome]]) -> None:
        if self._stopping:
            await interaction.response.send_message(
                "Turnpost is restarting. Try again in a minute.", ephemeral=True
            )
            return
        with self.runtime.in_flight.answering():
            warning = f"⚠ {errors.ADVICE[errors.CANNOT_POST]}" if errors.cannot_post(interaction) else ""
            await replies.answer(interaction, work(), self.runtime, warning)
            self.runtime.try_again(address_of(interaction.channel_id))

    async def _run(self, interaction: discord.Interaction, command: Command, args: dict[str, Any]) -> None:
        await self._answer(
            interaction, lambda: self.runtime.dispatcher.run(replies.caller_of(interaction), command, args)
        )

    async def _complete(self, interaction: discord.Interaction, opt: Opt, typed: str) -> list[Option]:
        if self._stopping:
            return []
        with self.runtime.in_flight.answering():
            caller, others = replies.caller_of(interaction), vars(interaction.namespace)
            return await self.runtime.dispatcher.complete(caller, opt, typed, others)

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
            lambda: self.runtime.dispatcher.tap(caller, data["custom_id"], data.get("values", ()), fields),
        )

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        reference = faults.record(error.__cause__ or error, "a command")
        if not interaction.response.is_done():
            advice = f"That failed (reference `{reference}`). If Turnpost was just upgraded, try again in a minute."
            await interaction.response.send_message(advice, ephemeral=True)

    async def wind_down(self, seconds: float = SHUTDOWN_SECONDS) -> None:
        was_open, self._is_open, self._stopping = self._is_open, False, True
        if was_open:
            await self.runtime.close(seconds)

    async def close(self) -> None:
        await self.wind_down()
        await super().close()
