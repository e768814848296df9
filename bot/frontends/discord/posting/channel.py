"""The bot's own messages in one channel."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import discord

from bot.documents.blocks import File
from bot.documents.controls import Row
from bot.frontends.discord import codes, components
from bot.frontends.discord.frontend import snowflake_of
from bot.frontends.discord.pages import Page
from bot.protocol import Address

T = TypeVar("T")

PAGE = 100
MOST_PAGES = 10


@dataclass(frozen=True)
class Posted:
    id: int
    content: str


def digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode("utf-8", "replace"), digest_size=8).hexdigest()


class Channel:
    def __init__(self, client: discord.Client, address: Address) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(snowflake_of(address))

    async def send(
        self,
        content: str,
        nonce: str,
        rows: Sequence[Row] = (),
        files: Sequence[File] = (),
        pinged: Sequence[Address] = (),
    ) -> Posted:
        """For a few minutes, the same nonce makes Discord hand back the first message, in any channel."""
        users = [discord.Object(snowflake_of(account)) for account in pinged]
        body: dict[str, Any] = {"view": components.view_of(rows), "nonce": nonce}
        body["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=users, replied_user=False
        )
        message = await self._reopening(
            lambda: self._channel.send(content, files=list(map(components.attachment, files)), **body)
        )
        return Posted(message.id, message.content)

    async def edit(
        self, message: int, page: Page, rows: Sequence[Row] = (), files: Sequence[File] | None = None
    ) -> None:
        """With `files` left out, the message keeps those that it has."""

        def request() -> Awaitable[discord.Message]:
            body: dict[str, Any] = {"content": page.content, "embeds": components.embeds_of(page)}
            body |= {"view": components.view_of(rows), "allowed_mentions": discord.AllowedMentions.none()}
            body |= {} if files is None else {"attachments": list(map(components.attachment, files))}
            return self._channel.get_partial_message(message).edit(**body)

        await self._reopening(request)

    async def delete(self, message: int) -> None:
        with suppress(discord.NotFound):
            await self._reopening(self._channel.get_partial_message(message).delete)

    async def set_pinned(self, message: int, pinned: bool) -> None:
        partial = self._channel.get_partial_message(message)
        await self._reopening(partial.pin if pinned else partial.unpin)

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
                Posted(int(message["id"]), message["content"])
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
