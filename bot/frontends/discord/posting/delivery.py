"""Delivers the outbox. A post leaves it only once Discord has taken it."""

import logging
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord
from rapidfuzz import fuzz

from bot.documents.post import read_highlights, room_notice
from bot.frontends.discord import codes, errors
from bot.frontends.discord.frontend import address_of, snowflake_of
from bot.frontends.discord.pages import Page
from bot.frontends.discord.posting.channel import Channel, Posted, digest
from bot.frontends.discord.posting.permissions import Permissions
from bot.frontends.discord.posting.post_layout import draft, has_call, lay_out, replaced_call
from bot.frontends.discord.posting.status_block import StatusKeeper
from bot.frontends.discord.posting.threads import ThreadKeeper
from bot.protocol import Address, Blocked
from bot.runtime.runtime import Runtime
from bot.store.posts.outbox import ENTRIES_PER_TRIP, OutboxItem
from bot.store.records import Destination, Post
from bot.workers import in_worker, with_workers
from rules.engine import text

T = TypeVar("T")
log = logging.getLogger("turnpost")

BATCH = 4
UNSENDABLE = text("A post could not be shown here; a server filter may have blocked it. `/recap` has it.")
UNREACHABLE = text("Something waits for you in `/turn`.")
LEAST_LIKENESS = 70  # In percent. Since an earlier process laid a post out, a name in it may have changed.
_VARYING = re.compile(r"\A⚠.*\n|<t:\d+")  # The mark of an override, and a deadline that has moved.


class Delivery:
    def __init__(
        self,
        client: discord.Client,
        runtime: Runtime,
        statuses: StatusKeeper,
        threads: ThreadKeeper,
        permissions: Permissions,
    ) -> None:
        self._client = client
        self._referee, self._images, self._outbox = runtime.referee, runtime.images, runtime.store.outbox
        self._pause = runtime.in_flight.pause
        self._statuses, self._threads, self._permissions = statuses, threads, permissions
        # By post and part: the texts that Discord may have taken without saying so.
        self._attempts: dict[int, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._caught_up: set[Address] = set()  # Queues in which no earlier process can have sent more.

    async def deliver(self, queue: Address) -> None:
        more = True
        while more:
            items = await self._outbox.next_in(queue, BATCH)
            more = len(items) == BATCH
            for item in items:
                if queue != item.address:
                    await self._aside(item)
                elif item.post.to or not (item.post.room and await self._to_room(item, item.post.room)):
                    await self._to_main(item)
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
            if queue == item.address and not (item.thread or codes.refuses_content(error)):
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
            if item.post.to and item.post.room and not item.post.room.has_turns:
                await with_workers(self._leave_in_inbox(item))
        await self._outbox.record(item)

    async def _leave_in_inbox(self, item: OutboxItem) -> None:
        """A team's chat, for someone whom neither a thread nor a direct message reaches."""
        async with self._referee.change(item.game_id) as game:
            for entry in item.entries if item.post.to in game.people else ():
                for event in entry.events:
                    game.send_mail(item.post.to, entry.number, event.text)

    async def _to_room(self, item: OutboxItem, room: Destination) -> bool:
        """False leaves the post to the game's own channel."""
        if room.errand:
            await self._threads.run_errand(item, room)
            item.link = await self._threads.address_for(item)
            if room_notice(item):
                return False
        elif not await self._to_thread(item):
            if not room.private:
                return False
            for queue in await self._outbox.scatter(item, UNREACHABLE):
                self._referee.on_posts(queue)
            return True
        await self._outbox.record(item)
        return True

    async def _to_thread(self, item: OutboxItem) -> bool:
        if item.messages and not item.thread:
            return False  # It was begun in the channel.
        item.thread = item.thread or await self._threads.address_for(item)
        try:
            if item.thread:
                await self._put_or_notice(item.thread, item)
        except discord.HTTPException as error:
            if not codes.is_refusal(error):
                raise
            log.warning("A thread of game %s refused a post (%s).", item.game_id, codes.describe(error))
            if error.code == codes.UNKNOWN_CHANNEL:
                await self._threads.give_up(item)
            item.thread, item.messages = "", []
            self._attempts.pop(item.id, None)
        return bool(item.thread)

    async def _put_or_notice(self, address: Address, item: OutboxItem) -> None:
        try:
            await self._put(address, item)
        except discord.HTTPException as error:
            if not codes.refuses_content(error):
                raise
            # It will never be taken as it is, and must not hold up every post behind it.
            log.warning("Discord refused post %s (%s).", item.id, codes.describe(error))
            await self._send_notice(address, item)

    async def _to_main(self, item: OutboxItem) -> None:
        if item.post.opening and not item.messages:
            # The status block goes first, so that the newest thing in the channel is the next thing to do.
            with suppress(Exception):  # Its own queue tries again, and reports what is wrong.
                await self._statuses.refresh(item.address)
        try:
            await self._put_or_notice(item.address, item)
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

    async def _send_notice(self, address: Address, item: OutboxItem) -> None:
        """Holds nothing that anyone typed, but still calls whoever is next."""
        post = item.post
        called = [post.to] if post.to else post.called or [seat.person for seat in post.awaited]
        bare = Post(
            lines=[UNSENDABLE], called=called, keys=post.keys, buttons=post.buttons, answer=post.answer
        )
        [notice, *_] = lay_out(draft(replace(item, post=bare, entries=[])), {})
        await self._send(Channel(self._client, address), item, notice)

    async def _put_where_it_belongs(self, item: OutboxItem) -> None:
        if not item.post.to or item.queue == item.address:
            await self._put(item.thread or item.queue, item)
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
        channel, pages = Channel(self._client, address), await self._pages(item)
        for index, page in enumerate(pages):
            await self._pause()
            if index >= len(item.messages):
                await self._send(channel, item, page)
                if index < len(pages) - 1:
                    await self._outbox.record(item, whole=False)
            elif (item.sent and index < len(item.messages) - has_call(item)) or (
                not item.sent and item.due > 1
            ):
                await self._edit(channel, item, index, page)
        if item.sent and item.replaced_by and has_call(item):
            await _edit(channel, item.messages[-1], replaced_call(item))
        while len(item.messages) > len(pages) + (item.sent and has_call(item)):
            await channel.delete(item.messages[len(pages)])
            del item.messages[len(pages)]

    async def _edit(self, channel: Channel, item: OutboxItem, index: int, page: Page) -> None:
        is_there = await self._with_files_if_allowed(
            item, page, partial(_edit, channel, item.messages[index])
        )
        if not is_there and item.post.lobby and item.post.lobby.stage == "open":
            # Nobody could join by a tap without it.
            again = partial(channel.send, nonce=digest(("in place of", item.messages[index])))
            item.messages[index] = (await self._with_files_if_allowed(item, page, again)).id

    async def _pages(self, item: OutboxItem) -> list[Page]:
        async def work(step: Callable[[], T]) -> T:
            await self._pause()
            return (
                await in_worker(step, long=len(item.entries) > ENTRIES_PER_TRIP) if item.is_large else step()
            )

        highlights = await with_workers(read_highlights(self._referee, item))
        drafted = await work(partial(draft, item, highlights))
        images = drafted.images if self._permissions.may_attach(item.queue) else []
        return await work(partial(lay_out, drafted, await self._images.files(images)))

    async def _send(self, channel: Channel, item: OutboxItem, page: Page) -> None:
        """Adds the post's next message, unless an attempt that got no answer has done so."""
        said, attempts = page.text, self._attempts[item.id][len(item.messages)]
        is_inherited = item.inherited and item.queue not in self._caught_up
        posted = None
        if in_doubt := bool(attempts) or is_inherited:
            recent = await channel.own_messages(after=await self._outbox.last_message(item.queue))
            posted = next((each for each in recent if each.text in (said, *attempts)), None)
            posted = posted or (_most_like(said, recent) if is_inherited else None)
        if not posted:
            is_first_try = said not in attempts
            attempts.add(said)
            try:
                posted = await self._with_files_if_allowed(item, page, partial(self._send_new, channel, item))
            except discord.HTTPException as error:
                if is_first_try and error.status < 500:
                    attempts.discard(said)
                raise
            if is_inherited:
                self._caught_up.add(item.queue)
        attempts.add(posted.text)
        if in_doubt and posted.text != said:
            await _edit(channel, posted.id, page)
        item.messages.append(posted.id)

    async def _send_new(self, channel: Channel, item: OutboxItem, page: Page) -> Posted:
        called = (person for person in (*item.post.ping, item.post.to) if person in page.mentioned)
        pinged = [account for person in called if (account := item.people[person].account)]
        # After a restore, ids come round again, but not at the same moments.
        post = self._referee.store.meta["instance"], item.id, item.thread or item.queue, item.queued_at
        return await channel.send(page, f"{digest(post)}.{len(item.messages)}", pinged)

    async def _with_files_if_allowed(
        self, item: OutboxItem, page: Page, put: Callable[[Page], Awaitable[T]]
    ) -> T:
        try:
            return await put(page)
        except discord.HTTPException as error:
            is_forbidden = isinstance(error, discord.Forbidden) and codes.is_refusal(error)
            if not page.files or not (is_forbidden or codes.may_be_the_files(error)):
                raise
        result = await put(page.without_files())
        if is_forbidden:
            await self._permissions.files_refused(item.queue, item.game_id)
        return result


def _most_like(content: str, recent: list[Posted]) -> Posted | None:
    def likeness(posted: Posted) -> float:
        return fuzz.ratio(_VARYING.sub("", content), _VARYING.sub("", posted.text))

    best = max(recent, key=likeness, default=None)
    return best if best and likeness(best) >= LEAST_LIKENESS else None


async def _edit(channel: Channel, message: int, page: Page) -> bool:
    """False if someone has deleted it."""
    try:
        await channel.edit(message, page)
    except discord.NotFound as error:
        if error.code != codes.UNKNOWN_MESSAGE:
            raise
        return False
    return True
