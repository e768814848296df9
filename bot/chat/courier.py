"""Delivers the outbox. A post leaves it only once Discord has taken it."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.chat import components, trouble
from bot.chat.lanes import Blocked
from bot.chat.traffic import Traffic
from bot.commands.model import File
from bot.commands.tokens import post_rows
from bot.referee import faults
from bot.referee.referee import Referee
from bot.render import pages
from bot.render.dialect import dialect
from bot.render.images import image_name
from bot.render.split import Page, split
from bot.store.outbox import DM, Parcel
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
        if error.code != trouble.THREAD_ARCHIVED:
            raise
    await client.http.edit_channel(channel, archived=False)
    return await request()


class Courier:
    def __init__(
        self, client: discord.Client, referee: Referee, traffic: Traffic, after_posts: Callable[[str], None]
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
            parcels = await self._outbox.next_in(lane, BATCH)
            more = len(parcels) == BATCH
            for parcel in parcels:
                await (self._to_person(parcel) if lane.startswith(DM) else self._to_channel(parcel))
        if not lane.startswith(DM):
            self._after_posts(lane)

    async def _to_person(self, parcel: Parcel) -> None:
        account = parcel.people[parcel.post.to].account
        try:
            if account:
                channel = await self._client.create_dm(discord.Object(int(account)))
                await self._put(channel.id, parcel, self._text(parcel, as_dm=True))
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            if parcel.post.fallback:
                await self._outbox.divert(parcel)
                self._referee.on_posts(parcel.channel)
                return
        await self._outbox.record(parcel)

    async def _to_channel(self, parcel: Parcel) -> None:
        referee, channel = self._referee, int(parcel.channel)
        try:
            try:
                await self._put(channel, parcel, self._text(parcel))
            except discord.HTTPException as error:
                if error.status not in (400, 413) or error.code == trouble.THREAD_LOCKED:
                    raise
                # It will never be taken as it is, and must not hold up every post behind it.
                log.warning("Discord refused post %s (code %s).", parcel.id, error.code)
                if not parcel.sent:
                    await self._send_notice(parcel)
        except discord.HTTPException as error:
            if error.code == trouble.UNKNOWN_CHANNEL:
                await trouble.channel_gone(referee, parcel.channel, parcel.game)
            elif error.code == trouble.THREAD_LOCKED:
                await trouble.tell_gm_once(referee, parcel.channel, parcel.game, trouble.LOCKED, pause=True)
            elif error.status == 403:
                await trouble.tell_gm_once(
                    referee, parcel.channel, parcel.game, trouble.CANNOT_POST, pause=True
                )
            elif error.status != 400:
                raise
            raise Blocked from None
        await self._outbox.record(parcel)

    def _text(self, parcel: Parcel, *, as_dm: bool = False) -> str:
        try:
            return pages.post_text(dialect("discord"), parcel, as_dm=as_dm) or "-# (removed)"
        except Exception as error:
            return f"-# A post could not be laid out (reference {faults.record(error, 'a post')})."

    async def _send_notice(self, parcel: Parcel) -> None:
        """Holds nothing that anyone typed, but still calls whoever is next."""
        post, channel = parcel.post, self._client.get_partial_messageable(int(parcel.channel))
        bare = Post(
            lines=[UNSENDABLE], called=post.called or [seat.person for seat in post.awaited], keys=post.keys
        )
        view = components.view_of(post_rows(parcel.game, post))
        notice = self._text(replace(parcel, post=bare, entries=[]))
        parcel.messages.append(await self._send(channel, parcel, len(parcel.messages), notice, view, []))

    async def _put(self, channel_id: int, parcel: Parcel, whole: str) -> None:
        """Sends what is not sent yet, and edits what is."""
        channel = self._client.get_partial_messageable(channel_id)
        mark = pages.replaced_mark(dialect("discord"), parcel)
        parts, overflow = split(whole, POST_LENGTH), []
        if parcel.sent and parcel.messages:
            # A new message would land at the channel's end, so an edit's growth goes in embeds.
            parts, overflow = parts[: len(parcel.messages)], parts[len(parcel.messages) :]
            if len(overflow) > MOST_EMBEDDED:
                overflow[MOST_EMBEDDED - 1 :] = ["This no longer fits. `/recap` has all of it."]
        for index, part in enumerate(parts):
            is_last = index == len(parts) - 1
            view = components.view_of(post_rows(parcel.game, parcel.post)) if is_last else None
            if index >= len(parcel.messages):
                files = await self._files(parcel) if is_last and not parcel.sent else []
                parcel.messages.append(await self._send(channel, parcel, index, mark + part, view, files))
                if not is_last:
                    await self._outbox.record(parcel, whole=False)
            elif parcel.sent or parcel.due > 1:
                await self._edit(channel, parcel.messages[index], Page(mark + part, overflow * is_last), view)
        while len(parcel.messages) > len(parts):
            with suppress(discord.NotFound):
                await reopening(
                    self._client, channel_id, channel.get_partial_message(parcel.messages[-1]).delete
                )
            parcel.messages.pop()

    async def _files(self, parcel: Parcel) -> list[File]:
        images = [
            await self._referee.store.games.file(entry.image) for entry in parcel.entries if entry.image
        ]
        return [File(image_name(image), image, "A picture from the GM") for image in images if image]

    async def _send(
        self,
        channel: discord.PartialMessageable,
        parcel: Parcel,
        index: int,
        part: str,
        view: Any,
        files: list[File],
    ) -> int:
        people = [] if parcel.sent else [*parcel.post.ping, *filter(None, [parcel.post.to])]
        accounts = (parcel.people[person].account for person in people)
        pinged = [discord.Object(int(account)) for account in accounts if account and f"<@{account}>" in part]

        async def send() -> discord.Message:
            return await channel.send(
                part,
                view=view,
                files=list(map(components.attachment, files)),
                # The same nonce on a second try makes Discord hand back the first message.
                nonce=f"{self._referee.store.meta['instance']}{parcel.id:x}.{index}",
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
        await trouble.tell_gm_once(self._referee, parcel.channel, parcel.game, trouble.CANNOT_ATTACH)
        return message.id

    async def _edit(self, channel: discord.PartialMessageable, number: int, page: Page, view: Any) -> None:
        body: dict[str, Any] = {"content": page.content, "embeds": components.embeds_of(page), "view": view}
        body["allowed_mentions"] = discord.AllowedMentions.none()
        try:
            await reopening(
                self._client, channel.id, lambda: channel.get_partial_message(number).edit(**body)
            )
        except discord.NotFound as error:
            if error.code != trouble.UNKNOWN_MESSAGE:
                raise
