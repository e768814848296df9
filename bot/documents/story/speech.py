"""A player's own words: their emphasis, spoilers and links are kept, and all else is plain text."""

import re

from bot.documents.blocks import Quote
from bot.documents.inline import Inline, Link, Phrase, joined

_FORMS = ("||{}||", "**{}**", "~~{}~~", "*{}*", "*{}*")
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

Lines = list[list[Inline]]


def quote(*speeches: str) -> Quote:
    """Each line closes its own marks, so a post may be split between any two."""
    tidied = (re.sub(r"\n\s*\n", "\n\n", words.strip()) for words in speeches)
    return Quote([joined(line) for words in tidied for line in _read(words, ())])


def _plain(stretch: str) -> Lines:
    return [[line] if line else [] for line in stretch.split("\n")]


def _read(words: str, within: tuple[str, ...]) -> Lines:
    lines: Lines = [[]]

    def add(more: Lines) -> None:
        lines[-1] += more[0]
        lines.extend(more[1:])

    position = 0
    for span in _SPAN.finditer(words):
        add(_plain(words[position : span.start()]))
        position, group = span.end(), (span.lastindex or 0) - 1
        inside = span[group + 1]
        if group >= len(_FORMS):
            add([[inside if len(inside) == 1 else Link(inside)]])
        elif (form := _FORMS[group]) in within:
            add(_plain(inside))
        else:
            add([_styled(line, form) for line in _read(inside, (*within, form))])
    add(_plain(words[position:]))
    return lines


def _styled(line: list[Inline], form: str) -> list[Inline]:
    """Spaces at either end stay outside the marks, where they would switch the marks off."""
    inner, before, after = list(line), "", ""
    while inner and isinstance(first := inner[0], str) and first[0].isspace():
        before += first[: len(first) - len(first.lstrip())]
        inner[:1] = [first.lstrip()] if first.strip() else []
    while inner and isinstance(last := inner[-1], str) and last[-1].isspace():
        after = last[len(last.rstrip()) :] + after
        inner[-1:] = [last.rstrip()] if last.strip() else []
    parts: list[Inline] = [before, Phrase(form, (joined(inner),)), after]
    return [part for part in parts if part] if inner else line
