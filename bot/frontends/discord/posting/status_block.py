"""Keeps each game's pinned status block current, touching only what has changed."""

import logging
import secrets
from dataclasses import dataclass

import discord
from cachetools import LRUCache

from bot.documents.blocks import File
from bot.documents.status import picture_of
from bot.frontends.discord import codes, errors
from bot.frontends.discord.pages import Page
from bot.frontends.discord.posting.channel import Channel, digest
from bot.frontends.discord.posting.status_layout import status_messages
from bot.protocol import Address, Blocked
from bot.render.images import image_name
from bot.runtime.queues import Turns
from bot.runtime.runtime import Runtime
from bot.store.posts.outbox import StatusBlock
from bot.workers import with_workers
from rules.engine import Picture

log = logging.getLogger("turnpost")

SECONDS_BETWEEN_REFUSED_PINS = 6 * 3600
ATTEMPTS_KEPT = 20
UNSENDABLE = (
    "-# This part of the status could not be shown; a server filter may have blocked it. Try `/status`."
)


@dataclass
class _Status:
    """All that is needed of a game, which may be large, while Discord keeps us waiting."""

    game_id: int
    over: bool
    blocked: bool
    messages: list[str]
    picture: Picture | None
    image: str
    picture_digest: str
    files: list[File] | None = None  # None if the picture that is up will do.


class StatusKeeper:
    def __init__(self, client: discord.Client, runtime: Runtime) -> None:
        self._client = client
        self._runtime = runtime
        self._referee = runtime.referee
        self._outbox = runtime.store.outbox
        self._drawing = Turns(1)  # A game is read only in its turn, so only its latest picture is drawn.
        self._no_pins_until: dict[Address, float] = {}
        self._lacks_pin_permission = LRUCache[Address, bool](10_000)

    def note_pin_permission(self, address: Address, granted: bool) -> None:
        if not granted:
            self._lacks_pin_permission[address] = True
        elif self._lacks_pin_permission.pop(address, False):
            self._no_pins_until.pop(address, None)

    async def refresh(self, address: Address) -> None:
        for game_id, due, block in await self._outbox.stale_statuses(address):
            try:
                await self._refresh(address, game_id, block)
            except Exception as error:
                await self._outbox.record_status(game_id, 0, block)
                if isinstance(error, discord.HTTPException) and codes.is_refusal(error):
                    log.warning("Discord refused the status of game %s (%s).", game_id, codes.describe(error))
                    lost = await errors.lost_channel(self._client, self._referee, address, game_id, error)
                    raise lost or Blocked() from None
                raise
            await self._outbox.record_status(game_id, due, block)

    async def _refresh(self, address: Address, game_id: int, block: StatusBlock) -> None:
        channel = Channel(self._client, address)
        await self._find_unanswered(channel, block)
        for _ in range(2):
            async with self._drawing.take():
                await self._runtime.in_flight.give_way()
                status = await with_workers(self._read(game_id, len(block.messages)))
                is_growing = 0 < len(block.digests) < len(status.messages) and not block.nonce
                if is_growing or status.picture_digest != block.picture:
                    status.files = await self._files(status)
            if status.blocked:
                if await self._outbox.has_unsent(address):
                    raise Blocked  # It stays due, so that the game is seen to when its posts are out.
                await errors.unblocked(self._referee, game_id)
            if is_growing:
                await self._take_down(channel, block)
            try:
                await self._put(channel, status, block)
            except discord.NotFound as error:
                if error.code != codes.UNKNOWN_MESSAGE:
                    raise
                await self._take_down(channel, block)
            else:
                await self._pin(channel, address, status, block)
                return

    async def _read(self, game_id: int, already_up: int) -> _Status:
        """Loading a large game leaves the loop. A small one's status is quicker than the trip to a worker."""
        game = await self._referee.load(game_id)
        assert game
        messages, picture, image = status_messages(game, already_up), picture_of(game), game.meta.image
        blocked = errors.is_blocked(game)
        return _Status(game_id, game.over, blocked, messages, picture, image, digest(picture or image))

    async def _files(self, status: _Status) -> list[File]:
        if status.picture:
            return [File("map.png", await self._runtime.draw(status.picture), status.picture.alt)]
        image = status.image and await self._referee.store.games.file(status.image)
        return [File(image_name(image), image, "The GM's latest picture")] if image else []

    async def _find_unanswered(self, channel: Channel, block: StatusBlock) -> None:
        if not block.attempts:
            return
        for posted in await channel.own_messages(after=max(block.messages, default=0)):
            if digest(posted.content) in block.attempts:
                block.messages.append(posted.id)
                block.attempts = []
                return

    async def _put(self, channel: Channel, status: _Status, block: StatusBlock) -> None:
        for index, content in enumerate(status.messages):
            files = None if index else status.files
            is_current = index < len(block.messages) and block.digests[index : index + 1] == [digest(content)]
            if files is not None or not is_current:
                await self._put_what_is_taken(channel, status.game_id, block, index, content, files)
                block.digests[index : index + 1] = [digest(content)]
        while len(block.messages) > len(status.messages):
            await channel.delete(block.messages[-1])
            block.messages.pop()
        del block.digests[len(block.messages) :]
        block.picture, block.nonce, block.attempts = status.picture_digest, "", []

    async def _put_what_is_taken(
        self,
        channel: Channel,
        game: int,
        block: StatusBlock,
        index: int,
        content: str,
        files: list[File] | None,
    ) -> None:
        try:
            await self._put_message(channel, game, block, index, content, files)
        except discord.HTTPException as error:
            is_forbidden = isinstance(error, discord.Forbidden) and codes.is_refusal(error)
            if content == UNSENDABLE or not (codes.refuses_content(error) or (files and is_forbidden)):
                raise
            log.warning("Discord refused part of the status of game %s (%s).", game, codes.describe(error))
            lesser = content if files else UNSENDABLE
            await self._put_what_is_taken(channel, game, block, index, lesser, [] if files else files)
            if is_forbidden:
                await errors.tell_gm_once(self._referee, game, errors.CANNOT_ATTACH)

    async def _put_message(
        self,
        channel: Channel,
        game: int,
        block: StatusBlock,
        index: int,
        content: str,
        files: list[File] | None,
    ) -> None:
        if index >= len(block.messages):
            is_retry, block.pinned = bool(block.attempts), False
            block.nonce = block.nonce or secrets.token_hex(8)
            block.attempts = [*block.attempts, digest(content.strip())][-ATTEMPTS_KEPT:]
            await self._outbox.record_status(game, 0, block)
            posted = await channel.send(content, f"{block.nonce}s{index}", files=files or ())
            block.messages.append(posted.id)
            block.attempts = []
            if not is_retry or posted.content == content.strip():
                return
        await channel.edit(block.messages[index], Page(content), files=files)

    async def _take_down(self, channel: Channel, block: StatusBlock) -> None:
        """The block is posted anew when it grows or loses a message, so that it stays together."""
        while block.messages:
            await channel.delete(block.messages[-1])
            block.messages.pop()
        block.digests, block.picture, block.pinned, block.nonce, block.attempts = [], "", False, "", []

    async def _pin(self, channel: Channel, address: Address, status: _Status, block: StatusBlock) -> None:
        """A finished game gives its pins back, as a channel has only so many."""
        wanted = not status.over
        if block.pinned == wanted or (wanted and self._referee.now() < self._no_pins_until.get(address, 0)):
            return
        try:
            for message in reversed(block.messages):
                await channel.set_pinned(message, wanted)
        except discord.HTTPException as error:
            if not codes.is_refusal(error):
                raise
            log.warning("Discord refused a pin of game %s (%s).", status.game_id, codes.describe(error))
            if wanted:
                self._no_pins_until[address] = self._referee.now() + SECONDS_BETWEEN_REFUSED_PINS
                advice = errors.CANNOT_PIN if error.status == 403 else errors.NO_ROOM_TO_PIN
                await errors.tell_gm_once(self._referee, status.game_id, advice)
                return
        block.pinned = wanted
