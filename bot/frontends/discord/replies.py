"""Answers an interaction: privately, at once, and with a placeholder only if the answer is slow."""

import asyncio
import gzip
import logging
from collections.abc import Awaitable
from typing import Any

import aiohttp
import discord

from bot.commands.dispatch import Outcome
from bot.commands.framework.reply import Reply, could_not_show
from bot.commands.framework.request import Caller
from bot.documents.blocks import File, Paragraph
from bot.frontends.discord import components
from bot.frontends.discord.frontend import DIALECT, address_of
from bot.frontends.discord.pages import Page, pages
from bot.render.markup import render
from bot.render.messages import split
from bot.runtime.runtime import Runtime

log = logging.getLogger("turnpost")

PATIENCE_SECONDS = 1.8  # Discord drops an interaction that has no answer after 3.
MOST_MESSAGES = 5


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


async def answer(
    interaction: discord.Interaction, work: Awaitable[Outcome], runtime: Runtime, warning: str = ""
) -> None:
    placeholder: list[asyncio.Task[Any]] = []

    def defer() -> None:
        # Always private: whether the answer may be public is not known yet, and cannot be changed later.
        placeholder.append(asyncio.create_task(interaction.response.defer(ephemeral=True, thinking=True)))

    timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, defer)
    try:
        outcome = await work
        reply = outcome.reply
        for picture in reply.document.pictures:
            reply.adding(File("map.png", await runtime.draw(picture), picture.alt))
    finally:
        timer.cancel()
    if warning and not reply.public:
        reply.document.blocks.insert(0, Paragraph(warning))
    try:
        if placeholder:
            await placeholder[0]
        await _send(interaction, outcome, deferred=bool(placeholder))
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        # The move is saved and its post is in the outbox. Only the private answer is lost.
        log.warning(
            "An answer did not reach Discord (%s %s).", type(error).__name__, getattr(error, "code", "")
        )


def _fitted(reply: Reply, largest_file: int) -> tuple[list[Page], list[File]]:
    files = [
        f if len(f.data) <= largest_file else File(f"{f.name}.gz", gzip.compress(f.data))
        for f in reply.document.files
    ]
    parts = (
        pages(reply.document)
        if reply.in_place
        else [Page(part.text) for part in split(reply.document, DIALECT)]
    )
    if len(parts) > MOST_MESSAGES:
        parts[MOST_MESSAGES - 1 :] = [Page("-# This is too long for Discord. The file has all of it.")]
        files.append(File("all-of-it.md", render(reply.document, DIALECT).encode()))
    return parts, files


async def _send(interaction: discord.Interaction, outcome: Outcome, *, deferred: bool) -> None:
    reply = outcome.reply
    if reply.form and not deferred:
        await interaction.response.send_modal(components.modal_of(reply.form))
        return
    if reply.form:
        reply.adding(Paragraph("That took too long to open a form. Please try again."))
    try:
        parts, files = _fitted(reply, interaction.filesize_limit)
    except Exception as error:
        reply = Reply(could_not_show(error, saved=bool(outcome.saved)))
        parts, files = _fitted(reply, interaction.filesize_limit)
    tapped = interaction.message
    in_place = reply.in_place and tapped is not None and tapped.flags.ephemeral
    if deferred and reply.public:
        await interaction.edit_original_response(content="Here it is.")
    for index, part in enumerate(parts):
        is_last = index == len(parts) - 1
        view = components.view_of(reply.document.rows) if is_last else None
        attached = [components.attachment(file) for file in files if is_last]
        body: dict[str, Any] = {"content": part.content, "embeds": components.embeds_of(part)}
        body["allowed_mentions"] = discord.AllowedMentions.none()
        fresh: dict[str, Any] = (
            body | {"ephemeral": not reply.public, "files": attached} | ({"view": view} if view else {})
        )
        if index or (deferred and reply.public):
            await interaction.followup.send(**fresh)
        elif deferred:
            await interaction.edit_original_response(**body, view=view, attachments=attached)
        elif in_place:
            await interaction.response.edit_message(**body, view=view, attachments=attached)
        else:
            await interaction.response.send_message(**fresh)
