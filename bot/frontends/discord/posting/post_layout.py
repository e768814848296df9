"""Cuts a post into Discord's messages."""

from dataclasses import dataclass, field

from bot.documents.blocks import Document
from bot.documents.controls import Row
from bot.documents.post import fallback_document, post_document, replaced_mark
from bot.documents.tokens import post_rows
from bot.frontends.discord.frontend import DIALECT
from bot.frontends.discord.pages import Page
from bot.referee import faults
from bot.render.markup import render
from bot.render.messages import Message, split
from bot.store.posts.outbox import OutboxItem
from bot.store.records import PersonId

POST_LENGTH = 1900  # Leaves room for the mark that a later override may add.
MOST_EMBEDDED = 3
SEE_RECAP = "-# If the rest does not show below, `/recap` has it."


@dataclass
class Part:
    page: Page
    mentioned: set[PersonId] = field(default_factory=set)


def lay_out(item: OutboxItem) -> tuple[list[Part], list[Row]]:
    """Its messages, and the controls of the last."""
    try:
        is_fallback = item.post.to and item.queue == item.address
        document = fallback_document(item) if is_fallback else post_document(item)
        parts, rows = _parts(document, len(item.messages) if item.sent else 0), document.rows
    except Exception as error:
        notice = f"-# A post could not be laid out (reference {faults.record(error, 'a post')})."
        parts, rows = [Part(Page(notice))], post_rows(item.game_id, item.post)
    if mark := render(Document(replaced_mark(item)), DIALECT):
        for part in parts:
            part.page.content = f"{mark}\n{part.page.content}"
    return parts, rows


def _parts(document: Document, already_out: int) -> list[Part]:
    messages = split(document, DIALECT, POST_LENGTH) or [Message("-# (removed)")]
    if not 0 < already_out < len(messages):
        return [Part(Page(message.text), message.mentioned) for message in messages]
    # A new message would land at the channel's end, so an edit's growth goes in embeds.
    texts = [message.text for message in split(document, DIALECT, POST_LENGTH - len(SEE_RECAP) - 1)]
    (*first, last), overflow = texts[:already_out], texts[already_out:]
    if len(overflow) > MOST_EMBEDDED:
        overflow[MOST_EMBEDDED - 1 :] = ["This no longer fits. `/recap` has all of it."]
    return [*(Part(Page(text)) for text in first), Part(Page(f"{last}\n{SEE_RECAP}", overflow))]
