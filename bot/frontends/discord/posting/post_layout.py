"""Cuts a post into Discord's messages: its cards, and then a plain one if it pings anyone."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from bot.documents.blocks import Document, File, Image, StoredImage
from bot.documents.post import call_blocks, fallback_document, post_document, replaced_mark, story_blocks
from bot.documents.story.bookends import Highlight
from bot.documents.tokens import next_rows
from bot.frontends.discord.cards import card_pages, text_display
from bot.frontends.discord.frontend import DIALECT
from bot.frontends.discord.pages import Page, plain_pages
from bot.referee import faults
from bot.render.markup import render
from bot.store.posts.outbox import OutboxItem
from bot.store.records import move_number
from rules.engine import UserText

PLAIN_LENGTH = 1840  # Leaves room for the mark that a later override may add, and for `CUT_SHORT`.
CUT_SHORT = "-# Some of this no longer fits. `/recap` has it all."
STEP = 300  # Characters.
REMOVED = "-# (removed)"


def has_call(item: OutboxItem) -> bool:
    """Whether its last message is a ping. A notification of a card would have no text."""
    return item.post.cards and bool(item.post.ping)


@dataclass
class Draft:
    """A post whose images are still to be drawn."""

    item: OutboxItem
    document: Document | None  # None if it could not be built.
    reference: str = ""
    highlights: Sequence[Highlight] = ()

    @property
    def images(self) -> list[Image]:
        if not self.document:
            return []
        if self.item.post.cards:
            return [*self.document.portraits, *self.document.images]
        return [image for image in self.document.images if isinstance(image, StoredImage)]


def draft(item: OutboxItem, highlights: Sequence[Highlight] = ()) -> Draft:
    try:
        if item.post.to and item.queue == item.address:
            return Draft(item, fallback_document(item))
        if not item.post.cards:
            return Draft(item, post_document(item, highlights))
        blocks = story_blocks(item, highlights, brief=True)
        call = [] if has_call(item) else call_blocks(item, brief=True)
        return Draft(item, Document([*blocks, *call], item.people), highlights=highlights)
    except faults.CAUGHT as error:
        return Draft(item, None, faults.record(error, "a post"))


def lay_out(drafted: Draft, files: Mapping[Image, File]) -> list[Page]:
    """For an edit, the ping is left out, and there are no more pages than are out already."""
    item = drafted.item
    room = max(len(item.messages) - has_call(item), 1) if item.sent else sys.maxsize
    try:
        pages = _pages(item, drafted.document, files) if drafted.document else []
        pages = _with_fewer_words(drafted, files, room) or pages if len(pages) > room else pages
    except faults.CAUGHT as error:
        pages, drafted.reference = [], faults.record(error, "a post")
    notice = f"-# A post could not be laid out (reference {drafted.reference})."
    pages = pages or [_small(item, notice)]
    if len(pages) > room:
        # A new message would land at the channel's end.
        pages[room - 1].rows = pages[-1].rows
        del pages[room:]
        _add(pages[-1], CUT_SHORT, first=False)
    if mark := render(Document(replaced_mark(item)), DIALECT):
        for page in pages:
            _add(page, mark, first=True)
    if has_call(item) and not item.sent:
        pages += [_small(item, REMOVED)] * (len(item.messages) - len(pages))
        pages.append(plain_pages(Document(call_blocks(item, brief=True), item.people))[0])
        pages[-1].rows = next_rows(item.game_id, item.post)
    return pages


def replaced_call(item: OutboxItem) -> Page:
    return Page(f"-# This call no longer stands: see move {move_number(item.replaced_by)}.")


def _with_fewer_words(drafted: Draft, files: Mapping[Image, File], room: int) -> list[Page] | None:
    """Words that an edit has lengthened give way, so that the result and the buttons stay."""
    item = drafted.item
    for most in range(max((len(entry.say or "") for entry in item.entries), default=0) - STEP, 0, -STEP):
        entries = [
            structs.replace(entry, say=entry.say and _shortened(entry.say, most)) for entry in item.entries
        ]
        document = draft(replace(item, entries=entries), drafted.highlights).document
        if document and len(pages := _pages(item, document, files)) <= room:
            _add(pages[-1], CUT_SHORT, first=False)
            return pages
    return None


def _shortened(words: UserText, most: int) -> UserText:
    kept = re.sub(r"<[#:\w]*$", "", words[:most])  # Half an emoji would show as its code.
    if kept.count("||") % 2:  # Or the start of a spoiler would show.
        kept = kept.rpartition("||")[0]
    return words if len(words) <= most else UserText(f"{kept}…")


def _pages(item: OutboxItem, document: Document, files: Mapping[Image, File]) -> list[Page]:
    if item.post.cards:
        return card_pages(document, files)
    pages = plain_pages(document, PLAIN_LENGTH)
    pages[-1].content = pages[-1].content or REMOVED
    pages[-1].files = list(files.values())
    return pages


def _small(item: OutboxItem, line: str) -> Page:
    if not item.post.cards:
        return Page(line, next_rows(item.game_id, item.post))
    return Page(cards=[text_display(line)])


def _add(page: Page, line: str, *, first: bool) -> None:
    if page.cards:
        page.cards.insert(0 if first else len(page.cards), text_display(line))
    else:
        page.content = f"{line}\n{page.content}" if first else f"{page.content}\n{line}"
