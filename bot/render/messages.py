"""Fits a document into messages of a limited length: between blocks where it can, else inside one.

It cuts the blocks and then writes each part, so no message can end inside a spoiler or a style.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.documents.blocks import Document, Heading, Quote, Spoiler, TextBlock
from bot.documents.inline import Inline, Link, Phrase
from bot.render import forms
from bot.render.dialects import Dialect
from bot.render.markup import Writer
from bot.store.records import PersonId

LONGEST_MESSAGE = 2000
ROOM_FOR_MARKS = 6  # Of a heading, a quote or a spoiler.

Run = tuple[tuple[forms.Style, ...], forms.Atom]


@dataclass
class Message:
    text: str
    mentioned: set[PersonId] = field(default_factory=set)


def length(text: str) -> int:
    """Discord's clients count UTF-16 units, so an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shorten(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: (most - 1) * 2].decode("utf-16-le", "ignore") + "…"


def split(
    document: Document, dialect: Dialect, most: int = LONGEST_MESSAGE, *, stop_after: int = 0
) -> list[Message]:
    """`stop_after` leaves out all that follow that many."""
    messages: list[Message] = []
    size = 0
    for unit in _Splitter(Writer(dialect, document.people), most).units(document):
        added = length(unit.text)
        if messages and size + 1 + added <= most:
            messages[-1].text += "\n" + unit.text
            messages[-1].mentioned |= unit.mentioned
            size += 1 + added
        elif unit.text and len(messages) == stop_after > 0:
            break
        elif unit.text:
            messages.append(unit)
            size = added
    for message in messages:
        message.text = message.text.rstrip()
    return messages


class _Splitter:
    def __init__(self, writer: Writer, most: int) -> None:
        self._writer = writer
        self._most = most

    def units(self, document: Document) -> Iterator[Message]:
        """What is best kept together: a line, a heading with its first line, or a spoiler with its title."""
        heading: Message | None = None
        for block in document.text_blocks():
            for unit in self._fitted(block):
                if heading and length(heading.text) + 1 + length(unit.text) <= self._most:
                    yield Message(f"{heading.text}\n{unit.text}", heading.mentioned | unit.mentioned)
                    heading = None
                    continue
                if heading:
                    yield heading
                heading = unit if isinstance(block, Heading) else None
                if not heading:
                    yield unit
        if heading:
            yield heading

    def _written(self, block: TextBlock) -> Message:
        self._writer.mentioned = set()
        return Message("\n".join(self._writer.lines(block)), self._writer.mentioned)

    def _fitted(self, block: TextBlock) -> Iterator[Message]:
        if isinstance(block, Quote):
            lines = [part for line in block.lines for part in self._cut(line)]
            yield from map(Message, self._writer.lines(Quote(lines)))
        elif length((whole := self._written(block)).text) <= self._most:
            yield from [whole] if whole.text else []
        elif isinstance(block, Spoiler):
            yield from map(self._written, self._smaller_spoilers(block))
        else:
            yield from (self._written(replace(block, text=part)) for part in self._cut(block.text))

    def _size(self, line: Inline) -> int:
        return length(self._writer.inline(line))

    def _smaller_spoilers(self, block: Spoiler) -> Iterator[Spoiler]:
        title, lines = block.title, list[Inline]()
        size = self._size(title) + 1 if title else 0
        for line in (part for whole in block.lines for part in self._cut(whole)):
            if size and size + self._size(line) > self._most - ROOM_FOR_MARKS:
                yield Spoiler(title, lines)
                title, lines, size = None, [], 0
            lines.append(line)
            size += self._size(line) + 1
        yield Spoiler(title, lines)

    def _cut(self, line: Inline) -> Iterator[Inline]:
        room = self._most - ROOM_FOR_MARKS
        if self._size(line) <= room:
            yield line
            return
        runs = _runs(line, longest_link=room // 2)
        while runs:
            characters = room
            # Escapes and marks take room too, and how much is known only once they are written.
            while (size := self._size(_phrase((parts := _take(runs, characters))[0]))) > room:
                taken = sum(len(atom) if isinstance(atom, str) else 1 for _, atom in parts[0])
                characters = min(characters - 1, taken * room // size)
            head, runs = parts
            yield _phrase(head)


def _runs(line: Inline, longest_link: int) -> list[Run]:
    runs, styles = list[Run](), list[forms.Style]()
    for part in forms.flatten(line):
        if not isinstance(part, forms.Edge):
            atom = part.url if isinstance(part, Link) and len(part.url) > longest_link else part
            runs += [(tuple(dict.fromkeys(styles)), atom)] if atom != "" else []
        elif part.opens:
            styles.append(part.style)
        else:
            styles.remove(part.style)
    return runs


def _take(runs: list[Run], characters: int) -> tuple[list[Run], list[Run]]:
    """At least one character or atom, and the rest. It cuts at a space if one is near."""
    left = characters
    for at, (styles, atom) in enumerate(runs):
        if not isinstance(atom, str) or len(atom) <= left:
            left -= len(atom) if isinstance(atom, str) else 1
            if left < 0 < at:
                return runs[:at], runs[at:]
            continue
        space = atom.rfind(" ", max(left - characters // 2, 0), max(left, 0))
        if at and space <= 0 and left < characters // 2:
            return runs[:at], runs[at:]
        cut = space if space > 0 else max(left, 1)
        rest: list[Run] = [(styles, atom[cut:].removeprefix(" "))]
        return [*runs[:at], (styles, atom[:cut])], rest + runs[at + 1 :]
    return runs, []


def _phrase(runs: list[Run]) -> Phrase:
    form, opened = "", tuple[forms.Style, ...]()
    for styles, slot in [*((styles, "{}") for styles, _ in runs), ((), "")]:
        kept = 0
        while kept < min(len(opened), len(styles)) and opened[kept] == styles[kept]:
            kept += 1
        form += "".join(forms.MARKS[style] for style in (*reversed(opened[kept:]), *styles[kept:])) + slot
        opened = styles
    return Phrase(form, tuple(atom for _, atom in runs))
