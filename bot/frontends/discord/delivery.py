"""Delivers the outbox. A post leaves it only once Discord has taken it."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.commands.framework.model import File
from bot.documents.tokens import post_rows
from bot.frontends.discord import components, errors
from bot.referee import faults
from bot.referee.referee import Referee
from bot.render import pages
from bot.render.dialect import dialect
from bot.render.images import image_name
from bot.render.split import Page, split
from bot.runtime.in_flight import InFlight
from bot.runtime.queues import Blocked
from bot.store.outbox import DM, OutboxItem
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


class Delivery:
    def __init__(
        self, client: discord.Client, referee: Referee, traffic: InFlight, after_posts: Callable[[str], None]
    ) -> None:
        self._client = client
        self._referee = referee
        self._traffic = traffic
        self._outbox = referee.store.outbox
        self._after_posts = after_posts

    async def deliver(self, lane: str) -> None:
        await self._traffic.give_way()
        more = True
        while more:
            items = await self._outbox.next_in(lane, BATCH)
            more = len(items) == BATCH
            for item in items:
                await (self._to_person(item) if lane.startswith(DM) else self._to_channel(item))
        if not lane.startswith(DM):
            self._after_posts(lane)

    async def _to_person(self, item: OutboxItem) -> None:
        account = item.people[item.post.to].account
        try:
            if account:
                channel = await self._client.create_dm(discord.Object(int(account)))
                await self._put(channel.id, item, self._text(item, as_dm=True))
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            if item.post.fallback:
                await self._outbox.divert(item)
                self._referee.on_posts(item.channel)
                return
        await self._outbox.record(item)

    async def _to_channel(self, item: OutboxItem) -> None:
        referee, channel = self._referee, int(item.channel)
        try:
            try:
                await self._put(channel, item, self._text(item))
            except discord.HTTPException as error:
                if error.status not in (400, 413) or error.code == errors.THREAD_LOCKED:
                    raise
                # It will never be taken as it is, and must not hold up every post behind it.
                log.warning("Discord refused post %s (code %s).", item.id, error.code)
                if not item.sent:
                    await self._send_notice(item)
        except discord.HTTPException as error:
            if error.code == errors.UNKNOWN_CHANNEL:
                await errors.channel_gone(referee, item.channel, item.game)
            elif error.code == errors.THREAD_LOCKED:
                await errors.tell_gm_once(referee, item.channel, item.game, errors.LOCKED, pause=True)
            elif error.status == 403:
                await errors.tell_gm_once(referee, item.channel, item.game, errors.CANNOT_POST, pause=True)
            elif error.status != 400:
                raise
            raise Blocked from None
        await self._outbox.record(item)

    def _text(self, item: OutboxItem, *, as_dm: bool = False) -> str:
        try:
            return pages.post_text(dialect("discord"), item, as_dm=as_dm) or "-# (removed)"
        except Exception as error:
            return f"-# A post could not be laid out (reference {faults.record(error, 'a post')})."

    async def _send_notice(self, item: OutboxItem) -> None:
        """Holds nothing that anyone typed, but still calls whoever is next."""
        post, channel = item.post, self._client.get_partial_messageable(int(item.channel))
        bare = Post(
            lines=[UNSENDABLE], called=post.called or [seat.person for seat in post.awaited], keys=post.keys
        )
        view = components.view_of(post_rows(item.game, post))
        notice = self._text(replace(item, post=bare, entries=[]))
        item.messages.append(await self._send(channel, item, len(item.messages), notice, view, []))

    async def _put(self, channel_id: int, item: OutboxItem, whole: str) -> None:
        """Sends what is not sent yet, and edits what is."""
        channel = self._client.get_partial_messageable(channel_id)
        mark = pages.replaced_mark(dialect("discord"), item)
        parts, overflow = split(whole, POST_LENGTH), []
        if item.sent and item.messages:
            # A new message would land at the channel's end, so an edit's growth goes in embeds.
            parts, overflow = parts[: len(item.messages)], parts[len(item.messages) :]
            if len(overflow) > MOST_EMBEDDED:
                overflow[MOST_EMBEDDED - 1 :] = ["This no longer fits. `/recap` has all of it."]
        for index, part in enumerate(parts):
            is_last = index == len(parts) - 1
            view = components.view_of(post_rows(item.game, item.post)) if is_last else None
            if index >= len(item.messages):
                files = await self._files(item) if is_last and not item.sent else []
                item.messages.append(await self._send(channel, item, index, mark + part, view, files))
                if not is_last:
                    await self._outbox.record(item, whole=False)
            elif item.sent or item.due > 1:
                await self._edit(channel, item.messages[index], Page(mark + part, overflow * is_last), view)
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
        part: str,
        view: Any,
        files: list[File],
    ) -> int:
        people = [] if item.sent else [*item.post.ping, *filter(None, [item.post.to])]
        accounts = (item.people[person].account for person in people)
        pinged = [discord.Object(int(account)) for account in accounts if account and f"<@{account}>" in part]

        async def send() -> discord.Message:
            return await channel.send(
                part,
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
        await errors.tell_gm_once(self._referee, item.channel, item.game, errors.CANNOT_ATTACH)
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
