"""The bot's own messages in one channel."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import discord
from discord.http import handle_message_parameters

from bot.frontends.discord import codes, components
from bot.frontends.discord.frontend import snowflake_of
from bot.frontends.discord.pages import Page, text_in
from bot.protocol import Address

T = TypeVar("T")

PAGE = 100
MOST_PAGES = 10


@dataclass(frozen=True)
class Posted:
    id: int
    text: str


def _posted(message: Any) -> Posted:
    return Posted(int(message["id"]), text_in(message))


def digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode("utf-8", "replace"), digest_size=8).hexdigest()


class Channel:
    def __init__(self, client: discord.Client, address: Address) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(snowflake_of(address))

    async def send(self, page: Page, nonce: str, pinged: Sequence[Address] = ()) -> Posted:
        """For a few minutes, the same nonce makes Discord hand back the first message, in any channel."""
        users = [discord.Object(snowflake_of(account)) for account in dict.fromkeys(pinged)]
        allowed = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)

        async def request() -> Any:
            body = components.new_message(page)
            with handle_message_parameters(**body, nonce=nonce, allowed_mentions=allowed) as params:
                return await self._client.http.send_message(self._channel.id, params=params)

        return _posted(await self._reopening(request))

    async def edit(self, message: int, page: Page) -> None:
        """Cards name their files, so those are sent again. Plain text keeps the files that it has."""

        async def request() -> Any:
            body = components.edited_message(page, keep_files=not page.cards)
            with handle_message_parameters(**body, allowed_mentions=discord.AllowedMentions.none()) as params:
                return await self._client.http.edit_message(self._channel.id, message, params=params)

        await self._reopening(request)

    async def delete(self, message: int) -> None:
        with suppress(discord.NotFound):
            await self._reopening(self._channel.get_partial_message(message).delete)

    async def set_pinned(self, message: int, pinned: bool) -> None:
        partial = self._channel.get_partial_message(message)
        await self._reopening(partial.pin if pinned else partial.unpin)

    async def has_after(self, message: int, count: int) -> bool:
        """Whether that many messages follow it. Counting them needs no right to their content."""
        try:
            return len(await self._client.http.logs_from(self._channel.id, count, after=message)) >= count
        except discord.HTTPException as error:
            if not codes.is_refusal(error):
                raise
            return False

    async def own_messages(self, after: int) -> list[Posted]:
        """Oldest first, without pinned ones and answers to commands. None if it may not read the history."""
        own = str(self._client.user and self._client.user.id)
        found, before = list[Posted](), None
        for _ in range(MOST_PAGES):
            try:
                page = await self._client.http.logs_from(self._channel.id, PAGE, before=before)
            except discord.HTTPException as error:
                if not codes.is_refusal(error):
                    raise
                break
            found += [
                _posted(message)
                for message in page
                if int(message["id"]) > after
                and str(message["author"]["id"]) == own
                and not any(map(message.get, ("type", "pinned", "webhook_id", "interaction_metadata")))
            ]
            before = min((int(message["id"]) for message in page), default=0)
            if len(page) < PAGE or before <= after:
                break
        return sorted(found, key=lambda posted: posted.id)

    async def _reopening(self, request: Callable[[], Awaitable[T]]) -> T:
        """An archived thread refuses edits until it is opened again."""
        try:
            return await request()
        except discord.HTTPException as error:
            if error.code != codes.THREAD_ARCHIVED:
                raise
        await self._client.http.edit_channel(self._channel.id, archived=False)
        return await request()
