"""Draws a document as styled text for a terminal."""

import colorsys
from collections.abc import Iterator
from itertools import groupby

from rich.color_triplet import ColorTriplet
from rich.console import Console
from rich.text import Text

from bot.documents.blocks import (
    Card,
    Document,
    Heading,
    Paragraph,
    Quote,
    SmallPrint,
    Spoiler,
    StoredImage,
    TextBlock,
)
from bot.documents.inline import Inline
from bot.render import forms
from bot.render.dialects import PLAIN
from bot.render.markup import Writer
from rules.engine import Icon, Picture

BAR = "▌ "
_STYLES: dict[forms.Style, str] = {"bold": "bold", "italic": "italic", "strike": "strike", "code": "yellow"}
_LIGHTNESS = 0.45, 0.6  # Between these a colour can be read on black and on white.
_NARROWEST = 10

Line = tuple[str, Text]  # What starts each row that the line is wrapped to, and the line.


def render(document: Document) -> Text:
    """Whole lines with no decoration, for a pipe or a terminal without colour. A blank line parts cards."""
    writer = Writer(PLAIN, document.people)
    cards = (
        Text("\n").join(
            Text.assemble(margin, line) for margin, line in _card_lines(writer, card, marked=True)
        )
        for card in _cards(document)
    )
    whole = Text("\n\n").join(card for card in cards if card)
    whole.rstrip()
    return whole


def render_with_bars(document: Document, console: Console, width: int) -> Text:
    """Wrapped to `width`, with a bar in each card's colour down its side."""
    writer, drawn = Writer(PLAIN, document.people), []
    for card in _cards(document):
        bar = Text(BAR if card.colour else "", _legible(card.colour))
        rows = (
            Text.assemble(bar, margin, row)
            for margin, line in _card_lines(writer, card, marked=False)
            for row in line.wrap(console, max(width - len(bar) - len(margin), _NARROWEST))
        )
        drawn.append(Text("\n").join(rows))
    return Text("\n\n").join(card for card in drawn if card)


def _cards(document: Document) -> Iterator[Card]:
    """Each run of loose blocks counts as a card with no colour."""
    for are_cards, blocks in groupby(document.blocks, lambda block: isinstance(block, Card)):
        if are_cards:
            yield from (block for block in blocks if isinstance(block, Card))
        else:
            yield Card([block for block in blocks if isinstance(block, TextBlock)])


def _legible(colour: str) -> str:
    if not colour:
        return ""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:7])))
    parts = colorsys.hls_to_rgb(hue, min(max(lightness, _LIGHTNESS[0]), _LIGHTNESS[1]), saturation)
    return ColorTriplet(*(round(part * 255) for part in parts)).hex


def _face(card: Card) -> str:
    """The emoji in its portrait, or in the banner that a big moment has instead."""
    portrait = card.portrait.otherwise if isinstance(card.portrait, StoredImage) else card.portrait
    banners = card.blocks if card.kind in ("moment", "ending") else ()
    pictures = (picture for picture in (portrait, *banners) if isinstance(picture, Picture))
    return next((s.emoji for picture in pictures for s in picture.shapes if isinstance(s, Icon)), "")


def _card_lines(writer: Writer, card: Card, *, marked: bool) -> Iterator[Line]:
    """`marked` sets headings off by signs, where no colour does."""
    colour, face = _legible(card.colour), _face(card) if card.head else ""
    for block in (block for block in (*card.head, *card.blocks) if isinstance(block, TextBlock)):
        for margin, line in _lines(writer, block):
            if not line.plain.strip():
                continue
            shown, face = Text.assemble(face and f"{face} ", line), ""
            if isinstance(block, Heading):
                before, after = PLAIN.heading if marked else ("", "")
                shown = Text.assemble(before, shown, after, style=f"bold {colour or 'cyan'}")
            shown.highlight_regex("▰+", f"not dim {colour}")
            yield margin, shown


def _lines(writer: Writer, block: TextBlock) -> Iterator[Line]:
    match block:
        case Paragraph() | Heading():
            yield "", _styled(writer, block.text)
        case SmallPrint():
            yield "", _styled(writer, block.text, "dim")
        case Quote():
            yield from ((PLAIN.quote_line, _styled(writer, line)) for line in block.lines)
        case Spoiler():
            yield "", _styled(writer, block.title or "")
            yield from (("  ", _styled(writer, line)) for line in block.lines)


def _styled(writer: Writer, piece: Inline, style: str = "") -> Text:
    line, starts = Text(style=style), dict[forms.Style, list[int]]()
    for part in forms.flatten(piece):
        if not isinstance(part, forms.Edge):
            line.append(writer.atom(part))
        elif part.opens:
            starts.setdefault(part.style, []).append(len(line))
            line.append(PLAIN.styles[part.style][0])
        else:
            line.append(PLAIN.styles[part.style][1])
            line.stylize(_STYLES.get(part.style, ""), starts[part.style].pop())
    return line
