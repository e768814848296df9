"""A document says what is shown and what each part is. How it looks is each renderer's own business."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.documents.controls import Row
from bot.documents.inline import Inline
from bot.store.records import Person, PersonId
from rules.engine import Picture, SeatId
from rules.engine.model.events import Event

People = Mapping[PersonId, Person]
CardKind = Literal["turn", "start", "speech", "whisper", "roll", "notice"]


@dataclass(slots=True)
class Paragraph:
    text: Inline
    event: Event | None = None  # What it tells of, with its meaning.


@dataclass(slots=True)
class Heading:
    text: Inline
    event: Event | None = None


@dataclass(slots=True)
class SmallPrint:
    text: Inline
    event: Event | None = None


@dataclass(slots=True)
class Quote:
    """A player's own words."""

    lines: Sequence[Inline]


@dataclass(slots=True)
class Spoiler:
    """Lines that are folded away under a visible one. Anyone can open it, so it holds no secret."""

    title: Inline | None
    lines: Sequence[Inline]


TextBlock = Paragraph | Heading | SmallPrint | Quote | Spoiler


@dataclass(slots=True)
class Card:
    """Entries of the log that read as one."""

    kind: CardKind
    seat: SeatId
    move: int
    blocks: Sequence[TextBlock]


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str = ""


@dataclass(slots=True)
class Controls:
    rows: Sequence[Row]


Block = TextBlock | Card | Picture | File | Controls


@dataclass
class Document:
    blocks: list[Block] = field(default_factory=list)
    people: People = field(default_factory=dict)  # Names are joined in last, so that they can be erased.

    def text_blocks(self) -> Iterator[TextBlock]:
        for block in self.blocks:
            if isinstance(block, Card):
                yield from block.blocks
            elif not isinstance(block, Picture | File | Controls):
                yield block

    @property
    def rows(self) -> list[Row]:
        return [row for block in self.blocks if isinstance(block, Controls) for row in block.rows]

    @property
    def pictures(self) -> list[Picture]:
        return [block for block in self.blocks if isinstance(block, Picture)]

    @property
    def files(self) -> list[File]:
        return [block for block in self.blocks if isinstance(block, File)]


def paragraphs(lines: Iterable[Inline]) -> list[Block]:
    return [Paragraph(line) for line in lines]


def section(heading: Inline, lines: Iterable[Inline]) -> list[Block]:
    """Nothing at all if there are no lines."""
    body = paragraphs(lines)
    return [Heading(heading), *body] if body else []
