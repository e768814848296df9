"""Answers an interaction: privately, at once, and with a placeholder only if the answer is slow."""

import asyncio
import logging
from collections.abc import Awaitable

import aiohttp
import discord

from bot.commands.dispatch import Outcome
from bot.commands.framework.reply import Reply
from bot.commands.framework.request import Caller
from bot.frontends.discord import codes, components
from bot.frontends.discord.cards import text_display
from bot.frontends.discord.frontend import address_of
from bot.frontends.discord.interactions.lateness import Standing
from bot.frontends.discord.interactions.reply_layout import prepared
from bot.frontends.discord.pages import Page
from bot.runtime.runtime import Runtime

log = logging.getLogger("turnpost")

PATIENCE_SECONDS = 1.8  # Discord drops an interaction that has no answer after 3.
LEAST_PATIENCE_SECONDS = 0.3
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
            await self._put(Reply(), self._line(line))
        except _FAILURES as error:
            _log_lost(error)

    async def give(self, work: Awaitable[Outcome], runtime: Runtime, late: float) -> None:
        """`late` is the seconds that the interaction took to arrive."""
        patience = max(PATIENCE_SECONDS - late, LEAST_PATIENCE_SECONDS)
        timer = asyncio.get_running_loop().call_later(patience, self._defer)
        try:
            outcome = await work
            reply, pages = await prepared(outcome, runtime, self._interaction.filesize_limit)
        finally:
            timer.cancel()
        try:
            await self._send(reply, pages, saved=bool(outcome.saved))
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

    def _line(self, line: str) -> Page:
        """A placeholder may stand for a panel, which can never go back to plain text."""
        return Page(cards=[text_display(line)]) if self._placeholder and not self._is_begun else Page(line)

    async def _send(self, reply: Reply, pages: list[Page], *, saved: bool) -> None:
        # An upload may take longer than Discord waits for an answer. A portrait is too small to count.
        if self._placeholder or reply.document.files or reply.document.images:
            await self._defer(public=reply.public, in_place=self._is_in_place(reply))
        try:
            if reply.form and not self._placeholder:
                await self._interaction.response.send_modal(components.modal_of(reply.form))
            elif reply.form:
                await self._put(reply, self._line("That took too long to open a form. Please try again."))
            else:
                await self._put_all(reply, pages)
        except discord.HTTPException as error:
            if not _is_refused(error):
                raise
            log.warning("Discord refused an answer (%s).", codes.describe(error))
            done = "That was saved, but Discord" if saved else "Discord"
            await self.say(f"{done} would not show the answer; a filter may have blocked it. Try `/turn`.")

    async def _put_all(self, reply: Reply, pages: list[Page]) -> None:
        if self._placeholder and reply.public and not self._placeholder_is_public:
            await self._put(reply, self._line("Here it is."))
        for page in pages:
            try:
                await self._put(reply, page)
            except discord.HTTPException as error:
                if not page.files or not _is_refused(error):
                    raise
                log.warning("Discord refused a file (%s).", codes.describe(error))
                if page.text or page.rows:
                    await self._put(reply, page.without_files())
                if reply.document.files or reply.document.images:  # Nobody asked for a portrait.
                    await self.say(FILE_REFUSED)

    async def _put(self, reply: Reply, page: Page) -> None:
        interaction, nobody = self._interaction, discord.AllowedMentions.none()
        if self._is_begun:
            body = components.new_message(page)
            await interaction.followup.send(**body, ephemeral=not reply.public, allowed_mentions=nobody)
        elif self._placeholder:
            await interaction.edit_original_response(
                **components.edited_message(page), allowed_mentions=nobody
            )
        elif self._is_in_place(reply):
            await interaction.response.edit_message(
                **components.edited_message(page), allowed_mentions=nobody
            )
        else:
            body = components.new_message(page)
            await interaction.response.send_message(
                **body, ephemeral=not reply.public, allowed_mentions=nobody
            )
        self._is_begun = True


def _is_refused(error: discord.HTTPException) -> bool:
    return error.code != codes.ALREADY_ANSWERED and (codes.refuses_content(error) or error.status == 403)


def _log_lost(error: BaseException) -> None:
    # A move is saved by now, and its post is in the outbox. Only the private answer is lost.
    log.warning("An answer did not reach Discord (%s).", codes.describe(error))
