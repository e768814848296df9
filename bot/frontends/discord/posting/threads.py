"""Makes each room's thread, keeps its members, and archives it. Every step is safe to repeat."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord.http import Route

from bot.frontends.discord import codes, errors
from bot.frontends.discord.frontend import address_of, snowflake_of
from bot.protocol import Address, TryAgain
from bot.referee.referee import Referee
from bot.store.posts.outbox import OutboxItem
from bot.store.posts.threads import Thread
from bot.store.records import Destination

log = logging.getLogger("turnpost")

TEXT_CHANNEL, PUBLIC_THREAD, PRIVATE_THREAD = 0, 11, 12
A_WEEK = 10080  # In minutes: the longest that a quiet thread stays in sight.


class _NoSecondTry:
    """discord.py repeats a request after a server error, which may have made the thread all the same.

    Before each try it rewinds the request's files, so this stands among them and stops the second.
    """

    def reset(self, *, seek: int) -> None:
        if seek:
            raise TryAgain("no answer to a request for a thread")


class ThreadKeeper:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client, self._referee, self._threads = client, referee, referee.store.threads

    async def address_for(self, item: OutboxItem) -> Address:
        """Empty for a room that does without."""
        return (await self._threads.of_room(item.game_id, item.post.room_key)).usable

    async def run_errand(self, item: OutboxItem, room: Destination) -> None:
        thread = await self._threads.of_room(item.game_id, room.key)
        try:
            if room.errand == "open" and thread.state in ("", "asked"):
                await self._create(item, room, thread)
            if thread.usable and room.errand in ("open", "members"):
                await self._seat(item, room, thread)
            elif thread.address and room.errand in ("rename", "close"):
                await self._finish(room, thread)
        except discord.HTTPException as error:
            if not codes.is_refusal(error):
                raise
            log.warning(
                "Discord refused a step of a thread of game %s (%s).", item.game_id, codes.describe(error)
            )
            # A private thread whose members cannot be set is not fit to use.
            if room.errand == "open" or (room.private and room.errand == "members"):
                await self.give_up(item)
            if room.errand == "open" and error.status == 403:
                await errors.tell_gm_once(self._referee, item.game_id, errors.CANNOT_MAKE_THREADS)

    async def give_up(self, item: OutboxItem) -> None:
        thread = await self._threads.of_room(item.game_id, item.post.room_key)
        await self._threads.save(replace(thread, state="none"))

    async def remove(self, thread: Address, account: Address) -> None:
        with suppress(discord.NotFound):
            await self._client.http.edit_channel(snowflake_of(thread), archived=False)
            await self._client.http.remove_user_from_thread(snowflake_of(thread), snowflake_of(account))

    async def _create(self, item: OutboxItem, room: Destination, thread: Thread) -> None:
        if not (parent := await self._parent(item.address)):
            await self.give_up(item)
            return
        kind = PRIVATE_THREAD if room.private else PUBLIC_THREAD
        made = await self._made_already(parent, kind, room.name) if thread.state == "asked" else None
        if not made:
            thread.state, thread.name = "asked", room.name.id or 0
            await self._threads.save(thread)
            body = {"name": str(room.name), "type": kind, "auto_archive_duration": A_WEEK, "invitable": False}
            route = Route("POST", "/channels/{channel_id}/threads", channel_id=parent["id"])
            made = await self._client.http.request(route, json=body, files=[_NoSecondTry()])  # type: ignore[list-item]
        thread.state, thread.address = "open", address_of(made["id"])
        await self._threads.save(thread)

    async def _parent(self, address: Address) -> Any:
        """The text channel that the game is in, or is a public thread of. Others hold no thread of both kinds."""
        channel: Any = await self._client.http.get_channel(snowflake_of(address))
        if channel["type"] == PUBLIC_THREAD:
            channel = await self._client.http.get_channel(channel["parent_id"])
        return channel if channel["type"] == TEXT_CHANNEL else None

    async def _made_already(self, parent: Any, kind: int, name: str) -> Any:
        wanted = str(parent["id"]), str(self._client.user and self._client.user.id), kind, name
        for found in (await self._client.http.get_active_threads(parent["guild_id"]))["threads"]:
            is_alike = (
                str(found["parent_id"]),
                str(found["owner_id"]),
                found["type"],
                found["name"],
            ) == wanted
            if is_alike and not await self._threads.at(address_of(found["id"])):
                return found
        return None

    async def _seat(self, item: OutboxItem, room: Destination, thread: Thread) -> None:
        http, channel = self._client.http, snowflake_of(thread.address)
        if thread.people or thread.state == "closed":  # Members change only in a thread that is not archived.
            await http.edit_channel(channel, archived=False)
        thread.state = "open"
        # Saved first, so that whoever may have been added is sure to be removed.
        leaving = [person for person in thread.people if person not in room.people]
        thread.people = [*room.people, *leaving]
        await self._threads.save(thread)
        for person in (*(leaving if room.private else ()), *room.people):
            change = http.add_user_to_thread if person in room.people else http.remove_user_from_thread
            if account := item.people[person].account:
                try:
                    await change(channel, snowflake_of(account))
                except discord.NotFound as error:  # Someone has left the server.
                    if error.code == codes.UNKNOWN_CHANNEL:
                        raise
        thread.people = room.people
        await self._threads.save(thread)

    async def _finish(self, room: Destination, thread: Thread) -> None:
        http, channel = self._client.http, snowflake_of(thread.address)
        if room.errand == "rename":
            await http.edit_channel(channel, name=str(room.name), archived=False)
            thread.name = 0
        elif thread.usable:
            thread.state = "closed"
        await self._threads.save(thread)
        if thread.state != "open":
            await http.edit_channel(channel, archived=True)
