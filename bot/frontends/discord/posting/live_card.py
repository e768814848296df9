"""Keeps a game's live card current by edits, and posts it afresh once the talk has moved on."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.documents import live_card
from bot.documents.blocks import Document
from bot.frontends.discord import codes
from bot.frontends.discord.cards import card_pages
from bot.frontends.discord.pages import Page
from bot.frontends.discord.posting.channel import Channel, digest
from bot.store.loaded_game import LoadedGame
from bot.store.posts.outbox import StatusBlock

log = logging.getLogger("turnpost")

Save = Callable[[], Awaitable[None]]

MOST_MESSAGES_BELOW = 8  # About two screens of a phone.


def page_of(game: LoadedGame) -> Page | None:
    shown = live_card.of_game(game)
    return card_pages(Document([live_card.card(game, shown)], game.people), {})[0] if shown else None


async def keep(
    channel: Channel, block: StatusBlock, page: Page | None, phase: str, salt: object, save: Save
) -> None:
    """At most three requests: one to count what is below it, and an edit, or a deletion and a post."""
    try:
        await _find_unanswered(channel, block)
        await _keep(channel, block, page, phase, salt, save)
    except discord.HTTPException as error:
        if not codes.refuses_content(error):
            raise
        log.warning("Discord refused a live card (%s).", codes.describe(error))


async def _find_unanswered(channel: Channel, block: StatusBlock) -> None:
    """A card may be out though a crash or a lost answer left no record of it."""
    if block.card_attempts:
        own = await channel.own_messages(after=max(block.messages, default=0))
        if found := [posted.id for posted in own if digest(posted.text) in block.card_attempts]:
            block.card, block.card_digest, block.cards_sent = found[-1], "", block.cards_sent + 1
        block.card_attempts = []


async def _keep(
    channel: Channel, block: StatusBlock, page: Page | None, phase: str, salt: object, save: Save
) -> None:
    if block.card and (
        not page or block.card_phase != phase or await channel.has_after(block.card, MOST_MESSAGES_BELOW)
    ):
        await channel.delete(block.card)
        block.card = 0
    if not page:
        return
    if block.card and block.card_digest != digest(page.text):
        try:
            await channel.edit(block.card, page)
        except discord.NotFound as error:
            if error.code != codes.UNKNOWN_MESSAGE:
                raise
            block.card = 0
    if not block.card:
        block.card_phase, block.card_attempts = phase, [digest(page.text)]
        await save()
        posted = await channel.send(page, f"{digest((salt, block.cards_sent))}sc")
        block.card, block.cards_sent, block.card_attempts = posted.id, block.cards_sent + 1, []
        if posted.text != page.text:  # An earlier try got through.
            await channel.edit(posted.id, page)
    block.card_phase, block.card_digest = phase, digest(page.text)
