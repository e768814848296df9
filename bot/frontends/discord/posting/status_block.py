"""Keeps each game's pinned status block current, touching only what has changed."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.documents.status import map_of, status_parts
from bot.frontends.discord import codes, errors
from bot.frontends.discord.cards import text_display
from bot.frontends.discord.pages import Page
from bot.frontends.discord.posting import live_card
from bot.frontends.discord.posting.channel import Channel, digest
from bot.frontends.discord.posting.permissions import Permissions
from bot.frontends.discord.posting.status_layout import FEW_SHEETS, StatusMessage, status_messages
from bot.protocol import Address, Blocked
from bot.runtime.queues import Turns
from bot.runtime.runtime import Runtime
from bot.store.posts.outbox import StatusBlock
from bot.workers import leave_loop, with_workers

log = logging.getLogger("turnpost")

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
    messages: list[StatusMessage]
    card: Page | None
    phase: str


class StatusKeeper:
    def __init__(self, client: discord.Client, runtime: Runtime, permissions: Permissions) -> None:
        self._client = client
        self._runtime = runtime
        self._referee = runtime.referee
        self._outbox = runtime.store.outbox
        self._permissions = permissions
        self._drawing = Turns(1)  # A game is read only in its turn, so only its latest picture is drawn.
        self._locks: WeakValueDictionary[Address, asyncio.Lock] = WeakValueDictionary()

    async def refresh(self, address: Address) -> None:
        """Its own queue calls this, and so does the delivery of a game's opening."""
        async with self._locks.setdefault(address, asyncio.Lock()):
            await self._refresh_each(address)

    async def _refresh_each(self, address: Address) -> None:
        for game_id, due, block in await self._outbox.stale_statuses(address):
            try:
                is_done = await self._refresh(address, game_id, block)
            except Exception as error:
                await self._outbox.record_status(game_id, 0, block)
                if isinstance(error, discord.HTTPException) and codes.is_refusal(error):
                    log.warning("Discord refused the status of game %s (%s).", game_id, codes.describe(error))
                    lost = await errors.lost_channel(self._client, self._referee, address, game_id, error)
                    raise lost or Blocked() from None
                raise
            await self._outbox.record_status(game_id, due if is_done else 0, block)

    async def _refresh(self, address: Address, game_id: int, block: StatusBlock) -> bool:
        """False if it must be done again, once the posts that are waiting are out."""
        channel = Channel(self._client, address)
        await self._find_unanswered(channel, block)
        for _ in range(2):
            async with self._drawing.take():
                await self._runtime.in_flight.give_way()
                status = await with_workers(self._read(game_id, address, len(block.messages)))
                is_growing = 0 < len(block.digests) < len(status.messages) and not block.nonce
                for index, message in enumerate(status.messages):
                    if is_growing or not _is_up(block, index, message):
                        await self._draw(message)
            if status.blocked:
                if await self._outbox.has_unsent(address):
                    raise Blocked  # It stays due, so that the game is seen to when its posts are out.
                await errors.unblocked(self._referee, game_id)
            if is_growing:
                await self._take_down(channel, block)
            try:
                await self._put(channel, address, status, block)
            except discord.NotFound as error:
                if error.code != codes.UNKNOWN_MESSAGE:
                    raise
                await self._take_down(channel, block)
            else:
                await self._pin(channel, address, status, block)
                return await self._keep_card(channel, address, status, block)
        return True

    async def _keep_card(
        self, channel: Channel, address: Address, status: _Status, block: StatusBlock
    ) -> bool:
        if not (status.card or block.card or block.card_attempts):
            return True
        if await self._outbox.has_unsent(address):  # The card belongs below them.
            return False
        salt = self._referee.store.meta["instance"], status.game_id
        save = partial(self._outbox.record_status, status.game_id, 0, block)
        await live_card.keep(channel, block, status.card, status.phase, salt, save)
        return True

    async def _read(self, game_id: int, address: Address, already_up: int) -> _Status:
        """Loading a large game leaves the loop. A small one's status is quicker than the trip to a worker."""
        game = await self._referee.load(game_id)
        assert game
        pause = self._runtime.in_flight.pause
        image = map_of(game) if self._permissions.may_attach(address) else None
        await pause()
        parts = status_parts(game)
        await (leave_loop() if len(parts.sheets) > FEW_SHEETS else pause())
        messages = status_messages(game, parts, image, already_up)
        phase = game.phase.name if game.phase else ""
        return _Status(game_id, game.over, errors.is_blocked(game), messages, live_card.page_of(game), phase)

    async def _draw(self, message: StatusMessage) -> None:
        if message.image:
            message.attach((await self._runtime.images.files([message.image])).get(message.image))

    async def _find_unanswered(self, channel: Channel, block: StatusBlock) -> None:
        if not block.attempts:
            return
        for posted in await channel.own_messages(after=max(block.messages, default=0)):
            if digest(posted.text) in block.attempts:
                block.messages.append(posted.id)
                block.attempts = []
                return

    async def _put(self, channel: Channel, address: Address, status: _Status, block: StatusBlock) -> None:
        for index, message in enumerate(status.messages):
            if not _is_up(block, index, message):
                await self._runtime.in_flight.pause()
                put = partial(self._put_message, channel, status.game_id, block, index)
                await self._put_what_is_taken(put, address, status.game_id, message.page)
                block.digests[index : index + 1] = [message.digest]
        while len(block.messages) > len(status.messages):
            await channel.delete(block.messages[-1])
            block.messages.pop()
        del block.digests[len(block.messages) :]
        block.nonce, block.attempts = "", []

    async def _put_what_is_taken(
        self, put: Callable[[Page], Awaitable[None]], address: Address, game: int, page: Page
    ) -> None:
        try:
            await put(page)
        except discord.HTTPException as error:
            is_forbidden = isinstance(error, discord.Forbidden) and codes.is_refusal(error)
            if page.text == UNSENDABLE or not (codes.refuses_content(error) or (page.files and is_forbidden)):
                raise
            log.warning("Discord refused part of the status of game %s (%s).", game, codes.describe(error))
            lesser = page.without_files() if page.files else Page(cards=[text_display(UNSENDABLE)])
            await self._put_what_is_taken(put, address, game, lesser)
            if is_forbidden:
                await self._permissions.files_refused(address, game)

    async def _put_message(
        self, channel: Channel, game: int, block: StatusBlock, index: int, page: Page
    ) -> None:
        if index >= len(block.messages):
            is_retry, block.pinned = bool(block.attempts), False
            block.nonce = block.nonce or secrets.token_hex(8)
            block.attempts = [*block.attempts, digest(page.text)][-ATTEMPTS_KEPT:]
            await self._outbox.record_status(game, 0, block)
            posted = await channel.send(page, f"{block.nonce}s{index}")
            block.messages.append(posted.id)
            block.attempts = []
            if not is_retry or posted.text == page.text:
                return
        await channel.edit(block.messages[index], page)

    async def _take_down(self, channel: Channel, block: StatusBlock) -> None:
        """The block is posted anew when it grows or loses a message, so that it stays together."""
        while block.messages:
            await channel.delete(block.messages[-1])
            block.messages.pop()
        block.digests, block.pinned, block.nonce, block.attempts = [], False, "", []

    async def _pin(self, channel: Channel, address: Address, status: _Status, block: StatusBlock) -> None:
        """A finished game gives its pins back, as a channel has only so many."""
        wanted = not status.over
        if block.pinned == wanted or (wanted and not self._permissions.may_pin(address)):
            return
        try:
            for message in reversed(block.messages):
                await channel.set_pinned(message, wanted)
        except discord.HTTPException as error:
            if not codes.is_refusal(error):
                raise
            log.warning("Discord refused a pin of game %s (%s).", status.game_id, codes.describe(error))
            if wanted:
                self._permissions.pin_refused(address)
                advice = errors.CANNOT_PIN if error.status == 403 else errors.NO_ROOM_TO_PIN
                await errors.tell_gm_once(self._referee, status.game_id, advice)
                return
        block.pinned = wanted


def _is_up(block: StatusBlock, index: int, message: StatusMessage) -> bool:
    return index < len(block.messages) and block.digests[index : index + 1] == [message.digest]
