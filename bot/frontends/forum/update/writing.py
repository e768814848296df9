"""Writes blocks in a forum's markup."""

import re
from collections.abc import Iterable

from bot.documents.blocks import (
    Block,
    Card,
    Document,
    Heading,
    People,
    Quote,
    SmallPrint,
    Spoiler,
    TextBlock,
)
from bot.documents.inline import Inline, Mention, Phrase
from bot.frontends.forum.update.dialects import Markup
from bot.frontends.forum.update.terms import for_a_forum
from bot.render import forms
from bot.render.dialects import PLAIN
from bot.render.markup import Writer
from rules.engine import Text

MOST_MENTIONS = 10  # Discourse refuses a post with more.


class ForumWriter(Writer):
    def __init__(self, markup: Markup, people: People, *, pings: bool = False) -> None:
        super().__init__(markup.dialect, people)
        self._markup, self._pings = markup, pings
        self._in_speech = False

    def write(self, blocks: Iterable[Block]) -> str:
        lines = (line for block in blocks for line in self._block(block))
        return "\n".join(lines).rstrip()

    def _block(self, block: Block) -> list[str]:
        if isinstance(block, Card) and [type(each) for each in block.head] == [Heading, SmallPrint]:
            head = " ".join(line for each in block.head for line in self.lines(each))
            return [head, *(line for each in block.blocks for line in self._block(each))]
        return [line for each in Document([block]).text_blocks() for line in self.lines(each)]

    def lines(self, block: TextBlock) -> list[str]:
        if isinstance(block, Spoiler):
            return self._spoiler(block)
        if isinstance(block, SmallPrint) and not self.inline(block.text).strip():
            return []
        self._in_speech = isinstance(block, Quote)
        lines = super().lines(block)
        self._in_speech = False
        return lines

    def _spoiler(self, block: Spoiler) -> list[str]:
        """A long one becomes several, so that an update can always be split between two lines."""
        title = self._markup.title(Writer(PLAIN, self._people).inline(block.title or "More"))
        opening, closing = self._markup.spoiler
        groups, size = [list[str]()], 0
        for line in filter(str.strip, map(self.inline, block.lines)):
            if size and size + len(line) > self._markup.longest // 2:
                groups, size = [*groups, []], 0
            groups[-1].append(line)
            size += len(line) + 1
        return [opening.format(title) + "\n".join(group) + closing for group in groups if group]

    def inline(self, piece: Inline) -> str:
        if not self._in_speech:
            if type(piece) is str:
                # A plain string has no markup, so the marks in a forum's term would show.
                piece = for_a_forum(piece) if "`" in piece else for_a_forum(piece).replace("`", "")
            elif isinstance(piece, Text | Phrase) and (form := for_a_forum(piece.form)) != piece.form:
                piece = Phrase(form, tuple(piece.args))
        return super().inline(piece)

    def atom(self, atom: forms.Atom) -> str:
        if not isinstance(atom, Mention):
            return super().atom(atom)
        name = person.name if (person := self._people.get(atom.person)) else "someone"
        has_room = len(self.mentioned) < MOST_MENTIONS and atom.person not in self.mentioned
        if self._pings and has_room and self._markup.mentions and re.fullmatch(self._markup.mentions, name):
            self.mentioned.add(atom.person)
            return f"@{name}"
        return self.dialect.escape(name)
