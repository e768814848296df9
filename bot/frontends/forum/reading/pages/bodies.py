"""From the HTML of a post's body to what its author wrote."""

import re
from pathlib import PurePosixPath

from selectolax.lexbor import LexborNode

from bot.frontends.forum.reading.content import BOLD, CODE, ITALIC, SPOILER, Content
from bot.frontends.forum.reading.pages import typed_marks
from bot.frontends.forum.reading.pages.forums import Forum

_DROPPED, _DROPPED_BLOCK, _SMILEY = 32, 64, 128
_BLOCKS = frozenset(re.split(" ", "div p li ul ol dl dd dt tr table hr center details h1 h2 h3 h4 h5 h6"))
_WHITE = re.compile(r"[ \t\r\n\f]+")
_SHORTENED = re.compile(r"(?:https?://|www\.)\S*(?: \.\.\. |\.\.\.|…)\S*")
LONGEST_SMILEY = 3  # Of the kind that can stand inside a command, such as :D or :-P.


class Bodies:
    """Reads the bodies under one root, in which each selector is run only once."""

    def __init__(self, root: LexborNode, forum: Forum) -> None:
        self._codes = {name: code for code, names in forum.smiley_codes.items() for name in names}
        self._marks: dict[int, int] = {}
        styles = forum.styles
        for mark, selector in (
            (BOLD, styles.bold),
            (ITALIC, styles.italic),
            (SPOILER, styles.spoiler),
            (CODE, styles.code),
            (_DROPPED, styles.dropped),
            (_DROPPED_BLOCK, styles.dropped_blocks),
            (_SMILEY, forum.smiley),
        ):
            for node in root.css(selector):
                self._marks[node.mem_id] = self._marks.get(node.mem_id, 0) | mark

    def read(self, body: LexborNode) -> Content:
        # A stack and no recursion, since a post may nest tags thousands deep. None ends a block.
        written = _Written()
        stack: list[tuple[LexborNode | None, int]] = [(body.first_child, 0)] if body.first_child else []
        while stack:
            node, style = stack.pop()
            if node is None:
                written.end_line(paragraph=bool(style))
                continue
            if (following := node.next) is not None:
                stack.append((following, style))
            if node.is_text_node:
                written.add(_WHITE.sub(" ", node.text_content or ""), style)
            elif node.is_element_node:
                stack += self._enter(node, style, written)
        return typed_marks.from_page(written.content())

    def _enter(
        self, node: LexborNode, style: int, written: "_Written"
    ) -> list[tuple[LexborNode | None, int]]:
        """Writes what the element itself stands for, and gives what is left to read of it."""
        mark, tag = self._marks.get(node.mem_id, 0), node.tag
        if tag in _BLOCKS or mark & _DROPPED_BLOCK:
            written.end_line()
        if mark & (_DROPPED | _DROPPED_BLOCK):
            return []
        if tag == "br":
            written.add("\n", 0)
        elif tag in ("td", "th"):
            written.add(" ", style)
        elif mark & _SMILEY:
            written.add(self._as_typed(node), style)
            return []
        elif tag == "a" and (address := _address_shortened_in(node)):
            written.add(address, style)
            return []
        rest: list[tuple[LexborNode | None, int]] = [(None, tag == "p")] if tag in _BLOCKS else []
        child = node.first_child
        return rest if child is None else [*rest, (child, style | mark)]

    def _as_typed(self, smiley: LexborNode) -> str:
        """A forum turns the middle of `to:D4` into a picture."""
        attrs = smiley.attrs
        if 0 < len(short := attrs.sget("data-shortname")) <= LONGEST_SMILEY:
            return short
        names = (PurePosixPath(attrs.sget("src")[-200:]).stem, attrs.sget("title"), attrs.sget("alt"))
        known = (self._codes[name.lower()] for name in names if name.lower() in self._codes)
        return next(known, "") or _WHITE.sub(" ", attrs.sget("alt")) or smiley.text(deep=False)


def _address_shortened_in(link: LexborNode) -> str:
    address = link.attrs.sget("href")
    shown = link.text(deep=False)[:300]
    return address if re.fullmatch(r"https?://\S+", address) and _SHORTENED.fullmatch(shown) else ""


class _Written:
    """Text as a browser lays it out: spaces run together, and none starts a line."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._styles = bytearray()
        self._last = "\n"

    def add(self, text: str, style: int) -> None:
        if text := text.lstrip(" ") if self._last in " \n" else text:
            self._parts.append(text)
            self._styles += bytes([style]) * len(text)
            self._last = text[-1]

    def end_line(self, *, paragraph: bool = False) -> None:
        self.add("\n" * ((self._last != "\n") + paragraph), 0)

    def content(self) -> Content:
        return Content("".join(self._parts), bytes(self._styles))
