"""One message as it is sent: plain text with buttons, or cards in Components V2."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.documents.blocks import Document, File
from bot.documents.controls import Row
from bot.frontends.discord.frontend import DIALECT
from bot.render.messages import LONGEST_MESSAGE, split
from bot.store.records import PersonId

Component = dict[str, Any]
ROW, SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = 1, 9, 10, 11, 12, 13, 14, 17


@dataclass
class Page:
    """Discord allows either `cards`, or `content` and `rows`. A message with cards can never go back."""

    content: str = ""
    rows: Sequence[Row] = ()
    cards: list[Component] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    mentioned: set[PersonId] = field(default_factory=set)

    @property
    def text(self) -> str:
        return text_in({"content": self.content, "components": self.cards})

    def without_files(self) -> "Page":
        return replace(self, cards=list(_without_files(self.cards)), files=[])


def plain_pages(document: Document, most: int = LONGEST_MESSAGE, *, stop_after: int = 0) -> list[Page]:
    """The last has the controls."""
    parts = split(document, DIALECT, most, stop_after=stop_after)
    pages = [Page(part.text, mentioned=part.mentioned) for part in parts] or [Page()]
    pages[-1].rows = document.rows
    return pages


def text_in(message: Mapping[str, Any]) -> str:
    """All that a message says, from its JSON."""
    parts = [message.get("content") or "", *map(text_in, message.get("components") or ())]
    return "\n".join(filter(None, map(str.strip, parts)))


def _without_files(components: Iterable[Component]) -> Iterator[Component]:
    for component in components:
        if component["type"] == SECTION:
            yield from component["components"]
        elif component["type"] == CONTAINER:
            inside = list(_without_files(component["components"]))
            yield from [component | {"components": inside}] if inside else ()
        elif component["type"] not in (GALLERY, FILE):
            yield component
