"""Answers an interaction: privately, at once, and with a placeholder only if the answer is slow."""

import asyncio
import gzip
import logging
from collections.abc import Awaitable, Sequence
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.commands.dispatch import Outcome
from bot.commands.framework.reply import Reply, could_not_show
from bot.commands.framework.request import Caller
from bot.documents.blocks import File
from bot.documents.controls import Row
from bot.frontends.discord import codes, components
from bot.frontends.discord.frontend import DIALECT, address_of
from bot.frontends.discord.interactions.lateness import Standing
from bot.frontends.discord.pages import Page, signposted_pages
from bot.render.markup import render
from bot.render.messages import split
from bot.runtime.runtime import Runtime
from bot.workers import in_worker

log = logging.getLogger("turnpost")

PATIENCE_SECONDS = 1.8  # Discord drops an interaction that has no answer after 3.
LEAST_PATIENCE_SECONDS = 0.3
MOST_MESSAGES = 5
MANY_BLOCKS = 40
FILE_REFUSED = "⚠ Discord would not take the file. It may be too large, or Turnpost may lack Attach Files."
_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


def caller_of(interaction: discord.Interaction) -> Caller:
    channel = interaction.channel
    return Caller(
        account=address_of(interaction.user.id),
        name=interaction.user.display_name,
        address=address_of(interaction.channel_id),
        parent=address_of(channel.parent_id) if isinstance(channel, discord.Thread) else "",
        server=str(interaction.guild_id or ""),
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
        alone=not interaction.guild_id,
        receipt=interaction.id,
    )


class Answer:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._placeholder: asyncio.Task[Standing] | None = None
        self._placeholder_is_public = False
        self._is_begun = False  # Whether a first message is out, so that any other follows it.

    async def standing(self) -> Standing:
        """Asks Discord, by putting up the placeholder."""
        try:
            return await self._defer()
        except _FAILURES:
            return "expired"

    async def say(self, line: str) -> None:
        try:
            await self._put(Reply(), Page(line), [], [])
        except _FAILURES as error:
            _log_lost(error)

    async def give(self, work: Awaitable[Outcome], runtime: Runtime, late: float) -> None:
        """`late` is the seconds that the interaction took to arrive."""
        patience = max(PATIENCE_SECONDS - late, LEAST_PATIENCE_SECONDS)
        timer = asyncio.get_running_loop().call_later(patience, self._defer)
        try:
            outcome = await work
            reply, parts, files = await _prepared(outcome, runtime, self._interaction.filesize_limit)
        finally:
            timer.cancel()
        try:
            await self._send(reply, parts, files, saved=bool(outcome.saved))
        except _FAILURES as error:
            _log_lost(error)

    def _defer(self, *, public: bool = False, in_place: bool = False) -> asyncio.Task[Standing]:
        """Private unless the answer is known to be public, as that cannot be changed later."""

        async def defer() -> Standing:
            try:
                await self._interaction.response.defer(ephemeral=not public, thinking=not in_place)
            except discord.HTTPException as error:
                if error.code != codes.ALREADY_ANSWERED:
                    raise
                return "acknowledged"
            return "waiting"

        if not self._placeholder:
            self._placeholder, self._placeholder_is_public = asyncio.create_task(defer()), public
        return self._placeholder

    def _is_in_place(self, reply: Reply) -> bool:
        tapped = self._interaction.message
        return reply.in_place and tapped is not None and tapped.flags.ephemeral

    async def _send(self, reply: Reply, parts: list[Page], files: list[File], *, saved: bool) -> None:
        if files or self._placeholder:  # An upload may take longer than Discord waits for an answer.
            await self._defer(public=reply.public, in_place=self._is_in_place(reply))
        try:
            if reply.form and not self._placeholder:
                await self._interaction.response.send_modal(components.modal_of(reply.form))
            elif reply.form:
                await self._put(reply, Page("That took too long to open a form. Please try again."), [], [])
            else:
                await self._put_all(reply, parts, files)
        except discord.HTTPException as error:
            if not _is_refused(error):
                raise
            log.warning("Discord refused an answer (%s).", codes.describe(error))
            done = "That was saved, but Discord" if saved else "Discord"
            await self.say(f"{done} would not show the answer; a filter may have blocked it. Try `/turn`.")

    async def _put_all(self, reply: Reply, parts: list[Page], files: list[File]) -> None:
        if self._placeholder and reply.public and not self._placeholder_is_public:
            await self._put(reply, Page("Here it is."), [], [])
        *first, last = parts or [Page("")]
        for part in first:
            await self._put(reply, part, [], [])
        try:
            await self._put(reply, last, reply.document.rows, files)
        except discord.HTTPException as error:
            if not files or not _is_refused(error):
                raise
            log.warning("Discord refused a file (%s).", codes.describe(error))
            if last.content or reply.document.rows:
                await self._put(reply, last, reply.document.rows, [])
            await self.say(FILE_REFUSED)

    async def _put(self, reply: Reply, page: Page, rows: Sequence[Row], files: list[File]) -> None:
        interaction, view = self._interaction, components.view_of(rows)
        attached = list(map(components.attachment, files))
        body: dict[str, Any] = {"content": page.content, "embeds": components.embeds_of(page)}
        body["allowed_mentions"] = discord.AllowedMentions.none()
        fresh: dict[str, Any] = (
            body | {"ephemeral": not reply.public, "files": attached} | ({"view": view} if view else {})
        )
        if self._is_begun:
            await interaction.followup.send(**fresh)
        elif self._placeholder:
            await interaction.edit_original_response(**body, view=view, attachments=attached)
        elif self._is_in_place(reply):
            await interaction.response.edit_message(**body, view=view, attachments=attached)
        else:
            await interaction.response.send_message(**fresh)
        self._is_begun = True


def _is_refused(error: discord.HTTPException) -> bool:
    return error.code != codes.ALREADY_ANSWERED and (codes.refuses_content(error) or error.status == 403)


def _log_lost(error: BaseException) -> None:
    # A move is saved by now, and its post is in the outbox. Only the private answer is lost.
    log.warning("An answer did not reach Discord (%s).", codes.describe(error))


async def _prepared(
    outcome: Outcome, runtime: Runtime, largest_file: int
) -> tuple[Reply, list[Page], list[File]]:
    reply = outcome.reply
    try:
        for picture in reply.document.pictures:
            reply.adding(File("map.png", await runtime.draw(picture), picture.alt))
        fit = partial(_fitted, reply, largest_file)
        is_long = len(reply.document.blocks) > MANY_BLOCKS
        if any(len(file.data) > largest_file for file in reply.document.files):
            return reply, *await in_worker(fit, long=True)
        return reply, *(await in_worker(fit, long=is_long) if outcome.off_loop else fit())
    except Exception as error:
        reply = Reply(could_not_show(error, saved=bool(outcome.saved)))
        return reply, *_fitted(reply, largest_file)


def _fitted(reply: Reply, largest_file: int) -> tuple[list[Page], list[File]]:
    document, files = reply.document, reply.document.files
    if reply.in_place:
        parts = signposted_pages(document)
    else:
        parts = [Page(message.text) for message in split(document, DIALECT, stop_after=MOST_MESSAGES + 1)]
    if len(parts) > MOST_MESSAGES:
        parts[MOST_MESSAGES - 1 :] = [Page("-# This is too long for Discord. The file has all of it.")]
        files.append(File("all-of-it.md", render(document, DIALECT).encode()))
    return parts, [
        file if len(file.data) <= largest_file else File(f"{file.name}.gz", gzip.compress(file.data))
        for file in files
    ]
