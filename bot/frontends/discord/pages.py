"""Lays out an answer that is edited in place: in as few messages as can be, with the overflow in embeds."""

from dataclasses import dataclass, field

from bot.documents.blocks import Document
from bot.frontends.discord.frontend import DIALECT
from bot.render.messages import LONGEST_MESSAGE, split

EMBEDS_PER_MESSAGE = 2
LONGEST_EMBED = 6000 // EMBEDS_PER_MESSAGE  # Discord's limit is on their sum.
SEE_EMBEDS = "-# More follows. If it does not show, turn on link previews in Discord's chat settings."


@dataclass
class Page:
    content: str
    embeds: list[str] = field(default_factory=list)


def pages(document: Document, most: int = LONGEST_MESSAGE) -> list[Page]:
    first, *others = [message.text for message in split(document, DIALECT, most, LONGEST_EMBED)] or [""]
    result = [Page(first)]
    for part in others:
        if len(result[-1].embeds) == EMBEDS_PER_MESSAGE:
            result.append(Page(""))
        result[-1].embeds.append(part)
    return result


def signposted_pages(document: Document) -> list[Page]:
    """Embeds can be hidden, so each page that has any says so in plain text."""
    result = pages(document)
    if result[0].embeds:
        result = pages(document, LONGEST_MESSAGE - len(SEE_EMBEDS) - 1)
    return [Page(f"{p.content}\n{SEE_EMBEDS}".lstrip(), p.embeds) if p.embeds else p for p in result]
