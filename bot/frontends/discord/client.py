"""The Discord client: it routes interactions to the dispatcher."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot.commands.dispatch import Outcome
from bot.commands.framework.declaration import Command, Opt
from bot.documents.blocks import Paragraph
from bot.frontends.discord import errors, traffic
from bot.frontends.discord.frontend import DiscordFrontend, address_of
from bot.frontends.discord.interactions import registration, replies, tree
from bot.frontends.discord.interactions.lateness import Lateness
from bot.frontends.discord.interactions.suggestions import Suggestions
from bot.frontends.discord.posting.sender import DiscordSender
from bot.referee import faults
from bot.runtime.runtime import SHUTDOWN_SECONDS, STATUS_GAP_SECONDS, Runtime
from bot.runtime.settings import Settings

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
        requests_per_second: int = Settings.requests_per_second,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            http_trace=traffic.watcher(requests_per_second),
        )
        self.tree = app_commands.CommandTree(self)
        self.tree.error(self._on_command_error)
        tree.fill(self.tree, self._run, self._complete)
        self._database, self._seed, self._status_gap, self._now = database, seed, status_gap, now
        self._is_open = self._stopping = False
        self._lateness = Lateness(now)
        self._checking_commands: asyncio.Task[None] | None = None

    async def open_runtime(self) -> None:
        if not self._is_open:
            self.runtime = await Runtime.open(self._database, self._now, self._seed, self._status_gap)
            self._sender = DiscordSender(self, self.runtime)
            self.runtime.attach(DiscordFrontend(), self._sender)
            self._is_open = True

    async def setup_hook(self) -> None:
        await self.open_runtime()
        await self.runtime.referee.heartbeat()
        if not await registration.register_if_changed(self.tree, self.runtime.store):
            self._checking_commands = asyncio.create_task(registration.check(self.tree))
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)
        self.runtime.start_timers()

    async def _answer(self, interaction: discord.Interaction, work: Callable[[], Awaitable[Outcome]]) -> None:
        answer, address = replies.Answer(interaction), address_of(interaction.channel_id)
        if self._stopping:
            await answer.say("Turnpost is restarting. Try again in a minute.")
            return

        async def work_and_warn() -> Outcome:
            outcome = await work()
            if not outcome.reply.public and (
                warning := await errors.warning_for(referee, interaction)
                or errors.thread_warning(outcome.saved, interaction)
            ):
                outcome.reply.document.blocks = [Paragraph(warning), *outcome.reply.document.blocks]
            return outcome

        referee = self.runtime.referee
        self._sender.permissions.note(address, interaction.app_permissions)
        with self.runtime.in_flight.answering():
            late = await self._lateness.of(interaction.id, answer.standing)
            if late is None:
                log.info("Dropped a command that had expired before it arrived.")
                return
            await answer.give(work_and_warn(), self.runtime, late)
            self.runtime.try_again(address)

    async def _run(self, interaction: discord.Interaction, command: Command, args: dict[str, Any]) -> None:
        await self._answer(interaction, lambda: self._suggestions(interaction, command).run(args))

    async def _complete(
        self, interaction: discord.Interaction, command: Command, opt: Opt, typed: str
    ) -> dict[str, str]:
        if self._stopping:
            return {}
        with self.runtime.in_flight.answering():
            return await self._suggestions(interaction, command).offer(
                opt, typed, vars(interaction.namespace)
            )

    def _suggestions(self, interaction: discord.Interaction, command: Command) -> Suggestions:
        return Suggestions(self.runtime.dispatcher, replies.caller_of(interaction), command)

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
            await replies.Answer(interaction).say(advice)

    async def wind_down(self, seconds: float = SHUTDOWN_SECONDS) -> None:
        was_open, self._is_open, self._stopping = self._is_open, False, True
        if self._checking_commands:
            self._checking_commands.cancel()
        if was_open:
            await self.runtime.close(seconds)

    async def close(self) -> None:
        await self.wind_down()
        await super().close()
