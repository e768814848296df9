"""Keeps each game's pinned status block current, touching only what has changed."""

import asyncio
import hashlib
from contextlib import suppress
from typing import Any

import discord

from bot.documents.blocks import File
from bot.documents.status import picture_of, status_document
from bot.frontends.discord import components, errors
from bot.frontends.discord.delivery import reopening
from bot.frontends.discord.frontend import snowflake_of
from bot.frontends.discord.pages import Page, pages
from bot.protocol import Address, Blocked
from bot.render.images import image_name
from bot.runtime.runtime import Runtime
from bot.store.loaded_game import LoadedGame
from bot.store.outbox import StatusBlock


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode("utf-8", "replace"), digest_size=8).hexdigest()


class StatusKeeper:
    def __init__(self, client: discord.Client, runtime: Runtime) -> None:
        self._client = client
        self._runtime = runtime
        self._referee = runtime.referee
        # A game is read only when it holds this, so only its latest picture is drawn.
        self._drawing = asyncio.Lock()

    async def refresh(self, address: Address) -> None:
        outbox = self._referee.store.outbox
        for game_id, due, block in await outbox.stale_statuses(address):
            try:
                await self._refresh(address, game_id, block)
            except Exception as error:
                await outbox.record_status(game_id, 0, block)
                code = getattr(error, "code", 0)
                if code == errors.UNKNOWN_CHANNEL:
                    await errors.channel_gone(self._referee, address, game_id)
                if isinstance(error, discord.HTTPException) and error.status < 429:
                    raise Blocked from None
                raise
            await outbox.record_status(game_id, due, block)

    async def _refresh(self, address: Address, game_id: int, block: StatusBlock) -> None:
        channel = self._client.get_partial_messageable(snowflake_of(address))
        for _ in range(2):
            async with self._drawing:
                await self._runtime.in_flight.give_way()
                game = await self._referee.load(game_id)
                assert game
                parts = pages(status_document(game))
                if len(parts) != len(block.messages):
                    await self._take_down(channel, block)
                picture, files = await self._picture(game, block)
            try:
                await self._put(channel, game, block, parts, picture, files)
            except discord.NotFound as error:
                if error.code != errors.UNKNOWN_MESSAGE:
                    raise
                await self._take_down(channel, block)
            else:
                await self._pin(channel, game, block)
                await errors.unblocked(self._referee, game)  # A refresh follows only a drained outbox.
                return

    async def _picture(self, game: LoadedGame, block: StatusBlock) -> tuple[str, list[File] | None]:
        """The picture's digest, and its file unless the one that is up will do."""
        picture = picture_of(game)
        digest = _digest(picture or game.meta.image)
        if digest == block.picture:
            return digest, None
        if picture:
            return digest, [File("map.png", await self._runtime.draw(picture), picture.alt)]
        image = game.meta.image and await self._referee.store.games.file(game.meta.image)
        return digest, [File(image_name(image), image, "The GM's latest picture")] if image else []

    async def _put(
        self,
        channel: discord.PartialMessageable,
        game: LoadedGame,
        block: StatusBlock,
        parts: list[Page],
        picture: str,
        files: list[File] | None,
    ) -> None:
        for index, part in enumerate(parts):
            attached = None if index else files
            if attached is None and block.digests[index : index + 1] == [_digest(part)]:
                continue
            try:
                await self._put_part(channel, game, block, index, part, attached)
            except discord.Forbidden:
                if not attached:
                    raise
                await self._put_part(channel, game, block, index, part, [])
                await errors.tell_gm_once(self._referee, game.id, errors.CANNOT_ATTACH)
            block.digests[index : index + 1] = [_digest(part)]
        block.picture = picture

    async def _put_part(
        self,
        channel: discord.PartialMessageable,
        game: LoadedGame,
        block: StatusBlock,
        index: int,
        part: Page,
        files: list[File] | None,
    ) -> None:
        async def request() -> None:
            body: dict[str, Any] = {"content": part.content, "embeds": components.embeds_of(part)}
            body["allowed_mentions"] = discord.AllowedMentions.none()
            attached = list(map(components.attachment, files or ()))
            if index < len(block.messages):
                body |= {} if files is None else {"attachments": attached}
                await channel.get_partial_message(block.messages[index]).edit(**body)
            else:
                nonce = f"{self._referee.store.meta['instance']}s{game.id:x}.{block.postings}.{index}"
                block.messages.append((await channel.send(**body, files=attached, nonce=nonce)).id)

        await reopening(self._client, channel.id, request)

    async def _take_down(self, channel: discord.PartialMessageable, block: StatusBlock) -> None:
        """The block is posted anew when it grows, shrinks or loses a message, so that it stays together."""
        block.postings += bool(block.messages)
        while block.messages:
            with suppress(discord.NotFound):
                await reopening(
                    self._client, channel.id, channel.get_partial_message(block.messages[-1]).delete
                )
            block.messages.pop()
        block.digests, block.picture, block.pinned = [], "", False

    async def _pin(self, channel: discord.PartialMessageable, game: LoadedGame, block: StatusBlock) -> None:
        if block.pinned:
            return
        try:
            for message in map(channel.get_partial_message, reversed(block.messages)):
                await message.pin()
            block.pinned = True
        except discord.HTTPException as error:
            if error.status >= 429:
                raise
            advice = errors.CANNOT_PIN if error.status == 403 else errors.NO_ROOM_TO_PIN
            await errors.tell_gm_once(self._referee, game.id, advice)
