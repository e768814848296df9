"""Draws a document as styled text for a terminal."""

from collections.abc import Iterator

from rich.text import Text

from bot.documents.blocks import Document, Heading, Paragraph, Quote, SmallPrint, Spoiler, TextBlock
from bot.documents.inline import Inline
from bot.render import forms
from bot.render.dialects import PLAIN
from bot.render.markup import Writer

_STYLES: dict[forms.Style, str] = {"bold": "bold", "italic": "italic", "strike": "strike", "code": "yellow"}


def render(document: Document) -> Text:
    writer = Writer(PLAIN, document.people)
    lines = [line for block in document.text_blocks() for line in _lines(writer, block) if line.plain.strip()]
    whole = Text("\n").join(lines)
    whole.rstrip()
    return whole


def _lines(writer: Writer, block: TextBlock) -> Iterator[Text]:
    match block:
        case Paragraph():
            yield _styled(writer, block.text)
        case Heading():
            before, after = PLAIN.heading
            yield Text.assemble(before, _styled(writer, block.text, "bold"), after, style="cyan")
        case SmallPrint():
            yield _styled(writer, block.text, "dim")
        case Quote():
            yield from (Text.assemble(PLAIN.quote_line, _styled(writer, line)) for line in block.lines)
        case Spoiler():
            yield _styled(writer, block.title or "")
            yield from (Text.assemble("  ", _styled(writer, line)) for line in block.lines)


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
