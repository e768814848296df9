"""Parses HTML, after making sure that it will not take long.

The HTML standard has a parser search all the open elements at many tags, and reopen unclosed styles
in each new block, so a small file can take hours. The work is counted first, in one pass.
"""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rules.engine import Refusal

MOST_TAGS = 800_000
MOST_WORK = 200_000_000  # About one step of the parser's each.
STYLE_WEIGHT = 100  # An unclosed style is copied, where another element is only passed over.
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)"
    r"""|<(/?)([a-z][^\s/>]*+)((?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+)""",
    re.IGNORECASE | re.DOTALL,
)
_VALUE = re.compile(r"""=\s*+(?:"[^"]*+"|'[^']*+')""")
_WEIGHTS = {
    **dict.fromkeys(re.split(" ", "area base br col embed hr img input link meta param source track wbr"), 0),
    **dict.fromkeys(re.split(" ", "a p li dd dt td th tr tbody option"), 0),  # The next one closes these.
    **dict.fromkeys(re.split(" ", "b big code em font i nobr s small strike strong tt u"), STYLE_WEIGHT),
}


class Parser:
    """One for each file, since its limits hold for all the HTML of a file together."""

    def __init__(self) -> None:
        self._tags = self._work = 0

    def parse(self, html: str) -> LexborNode:
        self._tags += html.count("<")
        if self._tags > MOST_TAGS:
            raise Refusal(f"It has over {MOST_TAGS:,} tags. Save the thread in smaller pages.")
        self._count_work(html)
        root = LexborHTMLParser(html).root
        assert root
        return root

    def _count_work(self, html: str) -> None:
        unclosed, depth = Counter[str](), 0
        for tag in _TAG.finditer(html):
            if not (name := (tag[3] or "").lower()):
                continue
            if not tag[2]:
                unclosed[name] += 1
                depth += _WEIGHTS.get(name, 1)
            elif unclosed[name]:
                unclosed[name] -= 1
                depth -= _WEIGHTS.get(name, 1)
            self._work += depth
            if len(tag[4]) > 1000:  # Each attribute is compared with every other.
                self._work += len(_VALUE.sub(" ", tag[4]).replace("/", " ").split()) ** 2
            if self._work > MOST_WORK:
                raise Refusal("Its tags are nested too deeply to read. Copy its posts into the text form.")
