"""Puts a book's text and pictures into one page, which runs no script and asks for no other file."""

import base64
import hashlib
import io
import re
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bot.documents.blocks import Card, Image, Paragraph, SmallPrint, StoredImage, TextBlock
from bot.documents.exports.book import Book, Item
from bot.referee.referee import Referee
from bot.render.book.illustrations import Illustration, Illustrations, illustrate
from bot.render.book.text import HtmlWriter
from bot.render.dialects import PLAIN
from bot.render.escape import one_line
from bot.render.markup import Writer

MOST_BYTES = 9_000_000  # Discord takes 10 MB. The rest is for the class that names each card's portrait.
_COLOUR = re.compile("#[0-9a-f]{6}")


def _data_url(picture: Illustration) -> str:
    return f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"


_ENVIRONMENT = Environment(
    loader=PackageLoader("templates", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.filters |= {"data_url": _data_url, "one_line": one_line}
_ENVIRONMENT.tests["sent"] = lambda image: isinstance(image, StoredImage)


@dataclass(slots=True)
class _Written:
    card: Card
    colour: str  # The name of its class.
    head: Markup
    body: list[Markup | Image]
    working: list[Markup]


async def book_file(referee: Referee, book: Book) -> bytes:
    """Words come before pictures. Only if the words alone are too many is the working left out."""
    page, working = _Page(book), True
    if (size := len(page.drawn(Illustrations(), working=True))) > MOST_BYTES:
        size, working = len(page.drawn(Illustrations(), working=False)), False
    return page.drawn(await illustrate(referee, book.cards(), MOST_BYTES - size), working=working)


class _Page:
    """Its text is written once, and then put together with any choice of pictures."""

    def __init__(self, book: Book) -> None:
        self._book, self._writer = book, HtmlWriter(book.people)
        self._colours = set[str]()
        self._colour = self._class_of(book.colour)
        self._cast = [self._write(Item(card)) for card in book.cast]
        self._premise = self._write(book.premise) if book.premise else None
        self._chapters = [(chapter, [*map(self._write, chapter.items)]) for chapter in book.chapters]

    def _class_of(self, colour: str) -> str:
        if not _COLOUR.fullmatch(colour):
            return ""
        self._colours.add(colour[1:])
        return f"c{colour[1:]}"

    def _write(self, item: Item) -> _Written:
        card, writer = item.card, self._writer
        body = [
            writer.block(block) if isinstance(block, TextBlock) else block
            for block in card.blocks
            if isinstance(block, TextBlock | Image)
        ]
        head = Markup().join(map(writer.block, card.head))
        # The fold holds each line of the full telling that the card does not already show.
        shown = "".join(part for part in body if isinstance(part, str))
        lines = (writer.phrase(b.text) for b in item.in_full if isinstance(b, Paragraph | SmallPrint))
        working = [line for line in lines if line not in shown]
        return _Written(card, self._class_of(card.colour), head, body, working)

    def drawn(self, found: Illustrations, *, working: bool) -> bytes:
        urls = {image: _data_url(portrait) for image, portrait in found.portraits.items()}
        classes = {url: f"p{number}" for number, url in enumerate(dict.fromkeys(urls.values()))}
        style = "\n".join(
            [
                (files("templates") / "book.css").read_text("utf-8"),
                *(f".c{digits}{{--colour:#{digits}}}" for digits in sorted(self._colours)),
                *(f".{name}::before{{background-image:url({url})}}" for url, name in classes.items()),
            ]
        )
        chunks = _ENVIRONMENT.get_template("book.html.j2").generate(
            book=self._book,
            colour=self._colour,
            cast=self._cast,
            premise=self._premise,
            chapters=self._chapters,
            html=self._writer.phrase,
            plain=Writer(PLAIN, self._book.people).inline,
            style=Markup(style),
            style_hash=Markup(base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()),
            portraits={image: classes[url] for image, url in urls.items()},
            pictures=found.pictures,
            pictures_left_out=found.some_left_out,
            working=working,
        )
        out = io.BytesIO()
        for (
            chunk
        ) in chunks:  # One string of it all would take four bytes a character, and hold the interpreter.
            out.write(chunk.encode())
        return out.getvalue()
