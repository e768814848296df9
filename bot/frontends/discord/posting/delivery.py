"""Delivers the outbox. A post leaves it only once Discord has taken it."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import discord
from rapidfuzz import fuzz

from bot.documents.blocks import File
from bot.documents.controls import Row
from bot.frontends.discord import codes, errors
from bot.frontends.discord.frontend import address_of, snowflake_of
from bot.frontends.discord.pages import Page
from bot.frontends.discord.posting.channel import Channel, Posted, digest
from bot.frontends.discord.posting.post_layout import Part, lay_out
from bot.protocol import Address, Blocked
from bot.referee.referee import Referee
from bot.render.images import image_name
from bot.store.posts.outbox import ENTRIES_PER_TRIP, OutboxItem
from bot.store.records import Post
from bot.workers import in_worker
from rules.engine import text

log = logging.getLogger("turnpost")

BATCH = 4
UNSENDABLE = text("A post could not be shown here; a server filter may have blocked it. `/recap` has it.")
LEAST_LIKENESS = 70  # In percent. Since an earlier process laid a post out, a name in it may have changed.
_VARYING = re.compile(r"\A⚠.*\n|<t:\d+")  # The mark of an override, and a deadline that has moved.


class Delivery:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client = client
        self._referee = referee
        self._outbox = referee.store.outbox
        # By post and part: the texts that Discord may have taken without saying so.
        self._attempts: dict[int, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._caught_up: set[Address] = set()  # Queues in which no earlier process can have sent more.

    async def deliver(self, queue: Address) -> None:
        more = True
        while more:
            items = await self._outbox.next_in(queue, BATCH)
            more = len(items) == BATCH
            for item in items:
                await (self._to_main(item) if queue == item.address else self._aside(item))
                self._attempts.pop(item.id, None)

    async def edit_next(self, queue: Address) -> bool:
        if not (items := await self._outbox.next_in(queue, 1, edits=True)):
            return False
        [item] = items
        try:
            if item.messages:
                await self._put_where_it_belongs(item)
        except discord.HTTPException as error:
            if not codes.is_refusal(error):
                raise
            log.warning("Discord refused an edit of post %s (%s).", item.id, codes.describe(error))
            if queue == item.address and not codes.refuses_content(error):
                raise await self._lost_channel(item, error) or Blocked() from None
        await self._outbox.record(item)
        return True

    async def _lost_channel(self, item: OutboxItem, error: discord.HTTPException) -> Blocked | None:
        return await errors.lost_channel(self._client, self._referee, item.address, item.game_id, error)

    async def _aside(self, item: OutboxItem) -> None:
        """To a person or a side address. What it says is in `/turn` too, so a refusal stops nothing."""
        try:
            await self._put_where_it_belongs(item)
        except discord.HTTPException as error:
            if not codes.is_refusal(error):
                raise
            if item.post.fallback:
                await self._outbox.divert(item)
                self._referee.on_posts(item.address)
                return
        await self._outbox.record(item)

    async def _to_main(self, item: OutboxItem) -> None:
        try:
            try:
                await self._put(item.address, item)
            except discord.HTTPException as error:
                if not codes.refuses_content(error):
                    raise
                # It will never be taken as it is, and must not hold up every post behind it.
                log.warning("Discord refused post %s (%s).", item.id, codes.describe(error))
                await self._send_notice(item)
        except discord.HTTPException as error:
            if not codes.is_refusal(error):
                raise
            log.warning("Game %s cannot post (%s).", item.game_id, codes.describe(error))
            lost = await self._lost_channel(item, error)
            if error.code != codes.UNKNOWN_CHANNEL:
                why = errors.REMOVED if lost else errors.why_blocked(error)
                await errors.tell_gm_once(self._referee, item.game_id, why, pause=True)
            raise lost or Blocked() from None
        await self._outbox.record(item)

    async def _send_notice(self, item: OutboxItem) -> None:
        """Holds nothing that anyone typed, but still calls whoever is next."""
        post = item.post
        called = [post.to] if post.to else post.called or [seat.person for seat in post.awaited]
        bare = Post(
            lines=[UNSENDABLE], called=called, keys=post.keys, buttons=post.buttons, answer=post.answer
        )
        [notice, *_], rows = lay_out(replace(item, post=bare, entries=[]))
        await self._send(Channel(self._client, item.address), item, notice, rows, [])

    async def _put_where_it_belongs(self, item: OutboxItem) -> None:
        if not item.post.to or item.queue == item.address:
            await self._put(item.queue, item)
            return
        if not (account := item.people[item.post.to].account):
            return
        if known := await self._outbox.direct_channel(item.post.to):
            try:
                await self._put(known, item)
                return
            except discord.NotFound as error:
                if error.code != codes.UNKNOWN_CHANNEL:
                    raise
        opened = address_of((await self._client.http.start_private_message(snowflake_of(account)))["id"])
        await self._outbox.keep_direct_channel(item.post.to, opened)
        await self._put(opened, item)

    async def _put(self, address: Address, item: OutboxItem) -> None:
        """Sends what is not sent yet, and edits what is."""
        channel = Channel(self._client, address)
        is_long = len(item.entries) > ENTRIES_PER_TRIP
        parts, rows = (
            await in_worker(partial(lay_out, item), long=is_long) if item.is_large else lay_out(item)
        )
        for index, part in enumerate(parts):
            is_last = index == len(parts) - 1
            own_rows = rows if is_last else []
            if index >= len(item.messages):
                await self._send(channel, item, part, own_rows, await self._files(item) if is_last else [])
                if not is_last:
                    await self._outbox.record(item, whole=False)
            elif item.sent or item.due > 1:
                await _edit(channel, item.messages[index], part.page, own_rows)
        while len(item.messages) > len(parts):
            await channel.delete(item.messages[-1])
            item.messages.pop()

    async def _files(self, item: OutboxItem) -> list[File]:
        images = [await self._referee.store.games.file(entry.image) for entry in item.entries if entry.image]
        return [File(image_name(image), image, "A picture from the GM") for image in images if image]

    async def _send(
        self, channel: Channel, item: OutboxItem, part: Part, rows: Sequence[Row], files: list[File]
    ) -> None:
        """Adds the post's next message, unless an attempt that got no answer has done so."""
        content, attempts = part.page.content.strip(), self._attempts[item.id][len(item.messages)]
        is_inherited = item.inherited and item.queue not in self._caught_up
        posted = None
        if in_doubt := bool(attempts) or is_inherited:
            recent = await channel.own_messages(after=await self._outbox.last_message(item.queue))
            posted = next((each for each in recent if each.content in (content, *attempts)), None)
            posted = posted or (_most_like(content, recent) if is_inherited else None)
        if not posted:
            is_first_try = content not in attempts
            attempts.add(content)
            try:
                posted = await self._send_new(channel, item, part, rows, files)
            except discord.HTTPException as error:
                if is_first_try and error.status < 500:
                    attempts.discard(content)
                raise
            if is_inherited:
                self._caught_up.add(item.queue)
        attempts.add(posted.content)
        if in_doubt and posted.content != content:
            await _edit(channel, posted.id, part.page, rows)
        item.messages.append(posted.id)

    async def _send_new(
        self, channel: Channel, item: OutboxItem, part: Part, rows: Sequence[Row], files: list[File]
    ) -> Posted:
        called = (person for person in (*item.post.ping, item.post.to) if person in part.mentioned)
        pinged = [account for person in called if (account := item.people[person].account)]
        # After a restore, ids come round again, but not at the same moments.
        post = self._referee.store.meta["instance"], item.id, item.queue, item.queued_at
        send = partial(channel.send, part.page.content, f"{digest(post)}.{len(item.messages)}", rows)
        try:
            return await send(files, pinged)
        except discord.Forbidden as error:
            if not files or not codes.is_refusal(error):
                raise
        posted = await send([], pinged)
        await errors.tell_gm_once(self._referee, item.game_id, errors.CANNOT_ATTACH)
        return posted


def _most_like(content: str, recent: list[Posted]) -> Posted | None:
    def likeness(posted: Posted) -> float:
        return fuzz.ratio(_VARYING.sub("", content), _VARYING.sub("", posted.content))

    best = max(recent, key=likeness, default=None)
    return best if best and likeness(best) >= LEAST_LIKENESS else None


async def _edit(channel: Channel, message: int, page: Page, rows: Sequence[Row]) -> None:
    try:
        await channel.edit(message, page, rows)
    except discord.NotFound as error:
        if error.code != codes.UNKNOWN_MESSAGE:
            raise
