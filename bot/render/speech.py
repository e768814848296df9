"""A player's own words: their emphasis and spoilers are kept, and all else is escaped."""

import re
import textwrap
from collections.abc import Callable

LONGEST_LINE = 1700
_STYLES = ("hidden", "bold", "strike", "italic", "italic")
_SPAN = re.compile(
    r"\|\|(.+?)\|\|"
    r"|\*\*(?=\S)(.+?)\*\*(?!\*)"
    r"|~~(.+?)~~"
    r"|\*(?=[^\s*])((?:\*\*|[^*\n])+?)(?<=\S)\*(?!\*)"
    r"|(?<!\w)_(?=[^\s_])([^\n]+?)(?<=\S)_(?!\w)"
    r"|\\([\\*_~|])"
    r"|(https?://[\w./?=&%+#:-]*[A-Za-z0-9/])(?=[.,;!?)]?(?:\s|$))",
    re.DOTALL,
)


def lines(words: str, escape: Callable[[str], str], style: Callable[[str, str], str]) -> list[str]:
    """Each line closes its own marks, so a post may be split between any two."""
    words = re.sub(r"\n\s*\n", "\n\n", words.strip())
    marked = _marked(words, escape, style, ()).split("\n")
    for width in (1400, 500, 150):
        if max(map(len, marked)) <= LONGEST_LINE:
            break
        wrapped = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in words.split("\n"))
        marked = _marked(wrapped, escape, style, ()).split("\n")
    return marked


def _marked(
    words: str, escape: Callable[[str], str], style: Callable[[str, str], str], within: tuple[str, ...]
) -> str:
    def plain(stretch: str) -> str:
        return "\n".join(map(escape, stretch.split("\n")))

    out, position = "", 0
    for span in _SPAN.finditer(words):
        out += plain(words[position : span.start()])
        position, group = span.end(), (span.lastindex or 0) - 1
        inside = span[group + 1]
        if group >= len(_STYLES):
            out += escape(inside) if len(inside) == 1 else inside
        elif (name := _STYLES[group]) in within:
            out += plain(inside)
        else:
            inner = _marked(inside, escape, style, (*within, name)).split("\n")
            out += "\n".join(
                line.replace(line.strip(), style(name, line.strip()), 1) if line.strip() else line
                for line in inner
            )
    return out + plain(words[position:])
