"""Lays out a document that is edited in place: in as few messages as can be, with the overflow in embeds."""

from dataclasses import dataclass, field

from bot.documents.blocks import Document
from bot.frontends.discord.frontend import DIALECT
from bot.render.messages import split

EMBEDS_PER_MESSAGE = 2
LONGEST_EMBED = 6000 // EMBEDS_PER_MESSAGE  # Discord's limit is on their sum.


@dataclass
class Page:
    content: str
    embeds: list[str] = field(default_factory=list)


def pages(document: Document) -> list[Page]:
    first, *others = [message.text for message in split(document, DIALECT, later=LONGEST_EMBED)] or [""]
    result = [Page(first)]
    for part in others:
        if len(result[-1].embeds) == EMBEDS_PER_MESSAGE:
            result.append(Page(""))
        result[-1].embeds.append(part)
    return result
