"""Cuts an answer into Discord's messages, with its pictures drawn."""

import gzip
from collections.abc import Mapping
from functools import partial

from bot.commands.dispatch import Outcome
from bot.commands.framework.reply import Reply, could_not_show
from bot.documents.blocks import Controls, Document, File, Image, SmallPrint
from bot.frontends.discord.cards import card_pages
from bot.frontends.discord.frontend import DIALECT
from bot.frontends.discord.pages import Page, plain_pages
from bot.render.markup import render
from bot.runtime.runtime import Runtime
from bot.workers import in_worker

MOST_MESSAGES = 5
MANY_BLOCKS = 40
MOST_PORTRAITS = 6  # A long recap goes without, or they would take up more messages than its words.
TOO_LONG = "This is too long for Discord. The file has all of it."


async def prepared(outcome: Outcome, runtime: Runtime, largest_file: int) -> tuple[Reply, list[Page]]:
    reply = outcome.reply
    try:
        document = reply.document
        portraits = portraits if len(portraits := document.portraits) <= MOST_PORTRAITS else []
        fit = partial(
            _fitted, reply, await runtime.images.files([*portraits, *document.images]), largest_file
        )
        if any(len(file.data) > largest_file for file in document.files):
            return reply, await in_worker(fit, long=True)
        return reply, await in_worker(
            fit, long=len(document.blocks) > MANY_BLOCKS
        ) if outcome.off_loop else fit()
    except Exception as error:
        reply = Reply(could_not_show(error, saved=bool(outcome.saved)))
        return reply, _fitted(reply, {}, largest_file)


def _fitted(reply: Reply, images: Mapping[Image, File], largest_file: int) -> list[Page]:
    document = reply.document
    files = [
        file if len(file.data) <= largest_file else File(f"{file.name}.gz", gzip.compress(file.data))
        for file in document.files
    ]
    # A panel is cards, and no message can go back from those, so whatever takes its place is cards too.
    if reply.in_place or document.cards or images:
        blocks = [*(block for block in document.blocks if not isinstance(block, File)), *files]
        pages = card_pages(Document(blocks, document.people), images, stop_after=MOST_MESSAGES + 1)
    else:
        pages = plain_pages(document, stop_after=MOST_MESSAGES + 1)
        pages[-1].files = files
    if len(pages) > MOST_MESSAGES:
        whole = File("all-of-it.md", render(document, DIALECT).encode())
        ending = Document([SmallPrint(TOO_LONG), *files, whole, Controls(document.rows)])
        pages[MOST_MESSAGES - 1 :] = card_pages(ending, {})
        document.blocks = [*document.images, *files, whole]  # Freeing so much takes long, so it is done here.
    return pages
