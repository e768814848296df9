"""Delivers the outbox. A post leaves it only once Discord has taken it."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.documents.blocks import Document, File
from bot.documents.controls import Row
from bot.documents.post import fallback_document, post_document, replaced_mark
from bot.documents.tokens import post_rows
from bot.frontends.discord import components, errors
from bot.frontends.discord.frontend import DIALECT, snowflake_of
from bot.frontends.discord.pages import Page
from bot.protocol import Address, Blocked
from bot.referee import faults
from bot.referee.referee import Referee
from bot.render.images import image_name
from bot.render.markup import render
from bot.render.messages import Message, split
from bot.store.outbox import OutboxItem
from bot.store.records import Post
from rules.engine import text

T = TypeVar("T")
log = logging.getLogger("turnpost")

BATCH = 4
POST_LENGTH = 1900  # Leaves room for the mark that a later override may add.
UNSENDABLE = text("A post could not be shown here; a server filter may have blocked it. `/recap` has it.")
MOST_EMBEDDED = 3


async def reopening(client: discord.Client, channel: int, request: Callable[[], Awaitable[T]]) -> T:
    """An archived thread refuses edits until it is opened again."""
    try:
        return await request()
    except discord.HTTPException as error:
        if error.code != errors.THREAD_ARCHIVED:
            raise
    await client.http.edit_channel(channel, archived=False)
    return await request()


def _lay_out(item: OutboxItem, build: Callable[[OutboxItem], Document]) -> tuple[list[Message], list[Row]]:
    try:
        document = build(item)
        return split(document, DIALECT, POST_LENGTH) or [Message("-# (removed)")], document.rows
    except Exception as error:
        notice = f"-# A post could not be laid out (reference {faults.record(error, 'a post')})."
        return [Message(notice)], post_rows(item.game_id, item.post)


class Delivery:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client = client
        self._referee = referee
        self._outbox = referee.store.outbox

    async def deliver(self, queue: Address) -> None:
        more = True
        while more:
            items = await self._outbox.next_in(queue, BATCH)
            more = len(items) == BATCH
            for item in items:
                await (self._to_main(item) if queue == item.address else self._aside(item))

    async def _aside(self, item: OutboxItem) -> None:
        """To a person or a side address. What it says is in `/turn` too, so a refusal stops nothing."""
        try:
            if not item.post.to:
                await self._put(snowflake_of(item.queue), item, post_document)
            elif account := item.people[item.post.to].account:
                channel = await self._client.create_dm(discord.Object(snowflake_of(account)))
                await self._put(channel.id, item, post_document)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            if item.post.fallback:
                await self._outbox.divert(item)
                self._referee.on_posts(item.address)
                return
        await self._outbox.record(item)

    async def _to_main(self, item: OutboxItem) -> None:
        try:
            try:
                await self._put(
                    snowflake_of(item.address), item, fallback_document if item.post.to else post_document
                )
            except discord.HTTPException as error:
                if error.status not in (400, 413) or error.code == errors.THREAD_LOCKED:
                    raise
                # It will never be taken as it is, and must not hold up every post behind it.
                log.warning("Discord refused post %s (code %s).", item.id, error.code)
                if not item.sent:
                    await self._send_notice(item)
        except discord.HTTPException as error:
            if error.code == errors.UNKNOWN_CHANNEL:
                await errors.channel_gone(self._referee, item.address, item.game_id)
            elif error.code == errors.THREAD_LOCKED:
                await errors.tell_gm_once(self._referee, item.game_id, errors.LOCKED, pause=True)
            elif error.status == 403:
                await errors.tell_gm_once(self._referee, item.game_id, errors.CANNOT_POST, pause=True)
            elif error.status != 400:
                raise
            raise Blocked from None
        await self._outbox.record(item)

    async def _send_notice(self, item: OutboxItem) -> None:
        """Holds nothing that anyone typed, but still calls whoever is next."""
        post, channel = item.post, self._client.get_partial_messageable(snowflake_of(item.address))
        called = post.called or [seat.person for seat in post.awaited]
        bare = Post(
            lines=[UNSENDABLE], called=called, keys=post.keys, buttons=post.buttons, answer=post.answer
        )
        [notice, *_], rows = _lay_out(replace(item, post=bare, entries=[]), post_document)
        item.messages.append(
            await self._send(channel, item, len(item.messages), notice, components.view_of(rows), [])
        )

    async def _put(self, channel_id: int, item: OutboxItem, build: Callable[[OutboxItem], Document]) -> None:
        """Sends what is not sent yet, and edits what is."""
        channel = self._client.get_partial_messageable(channel_id)
        (parts, rows), overflow = _lay_out(item, build), list[str]()
        if item.sent and item.messages:
            # A new message would land at the channel's end, so an edit's growth goes in embeds.
            parts, overflow = parts[: len(item.messages)], [part.text for part in parts[len(item.messages) :]]
            if len(overflow) > MOST_EMBEDDED:
                overflow[MOST_EMBEDDED - 1 :] = ["This no longer fits. `/recap` has all of it."]
        mark = render(Document(replaced_mark(item)), DIALECT)
        for index, part in enumerate(parts):
            is_last = index == len(parts) - 1
            part.text = f"{mark}\n{part.text}" if mark else part.text
            view = components.view_of(rows) if is_last else None
            if index >= len(item.messages):
                files = await self._files(item) if is_last and not item.sent else []
                item.messages.append(await self._send(channel, item, index, part, view, files))
                if not is_last:
                    await self._outbox.record(item, whole=False)
            elif item.sent or item.due > 1:
                await self._edit(
                    channel, item.messages[index], Page(part.text, overflow if is_last else []), view
                )
        while len(item.messages) > len(parts):
            with suppress(discord.NotFound):
                await reopening(
                    self._client, channel_id, channel.get_partial_message(item.messages[-1]).delete
                )
            item.messages.pop()

    async def _files(self, item: OutboxItem) -> list[File]:
        images = [await self._referee.store.games.file(entry.image) for entry in item.entries if entry.image]
        return [File(image_name(image), image, "A picture from the GM") for image in images if image]

    async def _send(
        self,
        channel: discord.PartialMessageable,
        item: OutboxItem,
        index: int,
        part: Message,
        view: Any,
        files: list[File],
    ) -> int:
        people = [] if item.sent else [*item.post.ping, *filter(None, [item.post.to])]
        accounts = (item.people[person].account for person in people if person in part.mentioned)
        pinged = [discord.Object(snowflake_of(account)) for account in accounts if account]

        async def send() -> discord.Message:
            return await channel.send(
                part.text,
                view=view,
                files=list(map(components.attachment, files)),
                # The same nonce on a second try makes Discord hand back the first message.
                nonce=f"{self._referee.store.meta['instance']}{item.id:x}.{index}",
                allowed_mentions=discord.AllowedMentions(
                    everyone=False, roles=False, users=pinged, replied_user=False
                ),
            )

        try:
            return (await reopening(self._client, channel.id, send)).id
        except discord.Forbidden:
            if not files:
                raise
        files = []
        message = await send()
        await errors.tell_gm_once(self._referee, item.game_id, errors.CANNOT_ATTACH)
        return message.id

    async def _edit(self, channel: discord.PartialMessageable, number: int, page: Page, view: Any) -> None:
        body: dict[str, Any] = {"content": page.content, "embeds": components.embeds_of(page), "view": view}
        body["allowed_mentions"] = discord.AllowedMentions.none()
        try:
            await reopening(
                self._client, channel.id, lambda: channel.get_partial_message(number).edit(**body)
            )
        except discord.NotFound as error:
            if error.code != errors.UNKNOWN_MESSAGE:
                raise
