"""Cuts a post into Discord's messages: its cards, and then a plain one if it pings anyone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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

PLAIN_LENGTH = 1840  # Leaves room for the mark that a later override may add, and for `CUT_SHORT`.
CUT_SHORT = "-# The rest no longer fits. `/recap` has it."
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
        return Draft(item, Document([*blocks, *call], item.people))
    except Exception as error:
        return Draft(item, None, faults.record(error, "a post"))


def lay_out(drafted: Draft, files: Mapping[Image, File]) -> list[Page]:
    """For an edit, the ping is left out, and there are no more pages than are out already."""
    item = drafted.item
    try:
        pages = _pages(item, drafted.document, files) if drafted.document else []
    except Exception as error:
        pages, drafted.reference = [], faults.record(error, "a post")
    notice = f"-# A post could not be laid out (reference {drafted.reference})."
    pages = pages or [_small(item, notice)]
    if item.sent and len(pages) > (room := max(len(item.messages) - has_call(item), 1)):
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
