"""Parses HTML, after making sure that it will not take long.

The HTML standard has a parser search all the open elements at many tags, and reopen unclosed styles
in each new block, so a small file can take hours. The work is counted first, in one pass.
"""

import re

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from rules.engine import Refusal

MOST_TAGS = 600_000
MOST_WORK = 200_000_000  # About one step of the parser's each.
STYLE_WEIGHT = 100  # An unclosed style is copied, where another element is only passed over.
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)"
    r"""|<(/?)([a-z][^\s/>]*+)((?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+)""",
    re.IGNORECASE | re.DOTALL,
)
_VALUE = re.compile(r"""=\s*+(?:"[^"]*+"|'[^']*+')""")
_VOID = frozenset(re.split(" ", "area base br col embed hr img input link meta param source track wbr"))
_STYLES = frozenset(re.split(" ", "b big code em font i nobr s small strike strong tt u"))
_INLINE = _STYLES | {"a", "span", "label"}
_SELF_ENDING = frozenset(re.split(" ", "p li dd dt td th tr tbody option"))
_LOOK_BACK = 12


class Parser:
    """One for each file, since its limits hold for all the HTML of a file together."""

    def __init__(self) -> None:
        self._tags = self._work = 0

    def parse(self, html: str) -> LexborNode:
        self._tags += html.count("<")
        if self._tags > MOST_TAGS:
            raise Refusal(f"It has over {MOST_TAGS:,} tags. Save the thread in smaller pages.")
        self._count_work(html)
        root = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS).root
        assert root
        return root

    def _count_work(self, html: str) -> None:
        unclosed = _Unclosed()
        for tag in _TAG.finditer(html):
            if not (name := (tag[3] or "").lower()):
                continue
            if tag[2]:
                unclosed.close(name)
            elif name not in _VOID and not (tag[4].endswith("/") and unclosed.is_in_icon):
                unclosed.open(name)
            self._work += unclosed.weight
            if len(tag[4]) > 200:  # Each attribute is compared with every other.
                self._work += len(_VALUE.sub(" ", tag[4]).replace("/", " ").split()) ** 2
            if self._work > MOST_WORK:
                raise Refusal("Its tags are nested too deeply to read. Copy its posts into the text form.")


class _Unclosed:
    """The elements that may be open. Where the parser might pass over an end tag, so does this."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self.weight = 0

    @property
    def is_in_icon(self) -> bool:
        """Only in SVG does a slash close a tag."""
        return "svg" in self._names[-3:]

    def open(self, name: str) -> None:
        if not (name in _SELF_ENDING and self._names[-1:] == [name]):
            self._names.append(name)
            self.weight += STYLE_WEIGHT if name in _STYLES else 1

    def close(self, name: str) -> None:
        names = self._names
        for at in range(len(names) - 1, max(len(names) - _LOOK_BACK, 0) - 1, -1):
            if names[at] == name:
                reopened = [each for each in names[at + 1 :] if each in _STYLES]
                self.weight -= len(names) - at - len(reopened) + (STYLE_WEIGHT - 1) * (name in _STYLES)
                names[at:] = reopened
                return
            if names[at] not in _INLINE and (name in _INLINE or names[at] not in _SELF_ENDING):
                return
