"""A document says what is shown and what each part is. How it looks is each renderer's own business."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.documents.controls import Row
from bot.documents.inline import Inline
from bot.store.records import Person, PersonId
from rules.engine import Picture

People = Mapping[PersonId, Person]
CardKind = Literal[
    "turn", "start", "moment", "round", "ending", "speech", "whisper", "roll", "notice", "other"
]


@dataclass(slots=True)
class Paragraph:
    text: Inline


@dataclass(slots=True)
class Heading:
    text: Inline


@dataclass(slots=True)
class SmallPrint:
    text: Inline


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


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str = ""


@dataclass(frozen=True)
class StoredImage:
    """A picture that someone sent, by its hash. It may have been erased since."""

    digest: str
    alt: str
    otherwise: Picture | None = None
    longest_side: int = 0  # For one that is sent often. With 0 it goes as it came.


@dataclass(frozen=True)
class Board:
    """The game's picture as a spectator saw it after this commit."""

    game_id: int
    commit: int
    room: str = ""


Image = Picture | StoredImage | Board


@dataclass(slots=True)
class Controls:
    rows: Sequence[Row]
    beside: bool = False  # It is one button, which belongs to the lines just before it.


@dataclass(slots=True)
class Divider:
    pass


Part = TextBlock | Image | Controls | Divider


@dataclass(slots=True)
class Card:
    """Blocks that read as one. Its `head` stands beside its portrait."""

    head: list[TextBlock]
    blocks: list[Part] = field(default_factory=list)
    colour: str = ""
    portrait: Picture | StoredImage | None = None
    kind: CardKind = "other"
    move: int = 0
    gist: Inline | None = None  # All of it in one line, if its story has one.


Block = Part | Card | File


@dataclass
class Document:
    blocks: Sequence[Block] = ()
    people: People = field(default_factory=dict)  # Names are joined in last, so that they can be erased.

    def flattened(self) -> Iterator[Part | File]:
        for block in self.blocks:
            if isinstance(block, Card):
                yield from block.head
                yield from block.blocks
            else:
                yield block

    def text_blocks(self) -> Iterator[TextBlock]:
        return (block for block in self.flattened() if isinstance(block, TextBlock))

    @property
    def cards(self) -> list[Card]:
        return [block for block in self.blocks if isinstance(block, Card)]

    @property
    def rows(self) -> list[Row]:
        return [row for block in self.flattened() if isinstance(block, Controls) for row in block.rows]

    @property
    def images(self) -> list[Image]:
        """Not counting portraits."""
        return [block for block in self.flattened() if isinstance(block, Image)]

    @property
    def portraits(self) -> list[Image]:
        return [card.portrait for card in self.cards if card.portrait]

    @property
    def files(self) -> list[File]:
        return [block for block in self.blocks if isinstance(block, File)]


def paragraphs(lines: Iterable[Inline]) -> list[Paragraph]:
    return [Paragraph(line) for line in lines]


def section(heading: Inline, lines: Iterable[Inline]) -> list[TextBlock]:
    """Nothing at all if there are no lines."""
    body = paragraphs(lines)
    return [Heading(heading), *body] if body else []
