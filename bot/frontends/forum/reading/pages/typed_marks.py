"""Reads the BBCode and markdown that stand as plain text: in the text form, or where a forum lacks the tag."""

import re
from collections import defaultdict

from bot.frontends.forum.reading.content import (
    BOLD,
    CODE,
    ITALIC,
    OPEN_QUOTE,
    SPOILER,
    Content,
    adding,
    join,
    styled,
)
from bot.frontends.forum.reading.posts import LONGEST_POST

_DROP, _DROP_BLOCK = -1, -2
# A page shows [b] or [code] as text only if its author wanted that, since every forum has those tags.
_TAGS_ON_PAGES = {
    "quote": _DROP_BLOCK,
    **dict.fromkeys(("s", "strike", "del"), _DROP),
    **dict.fromkeys(("spoiler", "ispoiler"), SPOILER),
}
_TAGS = {
    **_TAGS_ON_PAGES,
    "b": BOLD,
    "i": ITALIC,
    "icode": CODE,
    "details": SPOILER,
    "code": _DROP_BLOCK,
    "img": _DROP,
    **dict.fromkeys(("u", "color", "size", "font", "center", "url", "user", "mention"), 0),
}
_TAG = re.compile(r"\[(/?)([a-z]{1,8})(?:[= ][^\[\]\n]{0,300})?\]", re.IGNORECASE)
_MARKS_ON_PAGES = (
    (re.compile(r"(?m)^ {0,3}>(?=[ >*/a-zA-Z]).*"), _DROP),
    (re.compile(r"~~(?=[^\s~])([^~]+)(?<=\S)~~"), _DROP),
    (re.compile(r"(?<![\w\\])\*\*(?=\*?[^\s*])((?:[^*]|\*(?!\*)){1,2000}+\*??)(?<=\S)\*\*(?!\*)"), BOLD),
)
_CODE_MARKS = (
    (re.compile(r"(?s)```.*?(?:```|\Z)"), _DROP),
    (re.compile(r"`([^`\n]+)`"), CODE),
    (re.compile(r"(?ms)^-- $.*"), _DROP),  # A signature, as in mail.
)
_MARKS = (
    *_MARKS_ON_PAGES,
    (re.compile(r"(?<![\w\\*)])\*(?=[^\s*])([^*\n]+)(?<=\S)\*(?![\w*])"), ITALIC),
    (re.compile(r"\|\|([^|]+)\|\|"), SPOILER),
)
_UNSEEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]+"
)
_SPACE = re.compile(r"[\t\xa0\u2000-\u200a\u202f\u205f\u3000]")


def from_page(content: Content) -> Content:
    if len(content) > LONGEST_POST:
        return content
    return _tidy(_read_marks(_read_tags(content, _TAGS_ON_PAGES), _MARKS_ON_PAGES))


def from_text(text: str) -> Content:
    if len(text) > LONGEST_POST:
        return styled(text)
    return _tidy(_read_marks(_read_tags(_read_marks(styled(text), _CODE_MARKS), _TAGS), _MARKS))


def _tidy(content: Content) -> Content:
    """Comes last, since an unseen character is what keeps a tag in an update from being one."""
    content = content.without(found.span() for found in _UNSEEN.finditer(content.text))
    return Content(_SPACE.sub(" ", content.text), content.styles).strip()


def _read_marks(content: Content, marks: tuple[tuple[re.Pattern[str], int], ...]) -> Content:
    for pattern, style in marks:
        parts, position = [], 0
        for found in pattern.finditer(content.text):
            parts.append(content[position : found.start()])
            if style != _DROP:
                parts.append(adding(content[found.start(1) : found.end(1)], style))
            position = found.end()
        content = join([*parts, content[position:]]) if parts else content
    return content


def _paired(content: Content, known: dict[str, int]) -> list[tuple[re.Match[str], int]]:
    """The tags that count, in order, each with what it does. One with no partner is text, but for a quote's."""
    waiting, paired = defaultdict[str, list[re.Match[str]]](list), []
    for tag in _TAG.finditer(content.text):
        if (name := tag[2].lower()) not in known or content.styles[tag.start()] & CODE:
            continue
        if not tag[1]:
            waiting[name].append(tag)
        elif waiting[name]:
            paired += [(waiting[name].pop(), known[name]), (tag, known[name])]
    paired += [(tag, OPEN_QUOTE) for tag in waiting["quote"]]
    return sorted(paired, key=lambda each: each[0].start())


def _read_tags(content: Content, known: dict[str, int]) -> Content:
    depths, parts, position = defaultdict[int, int](int), [], 0
    for tag, effect in _paired(content, known):
        if not (depths[_DROP] or depths[_DROP_BLOCK]):
            style = sum(each for each, depth in depths.items() if depth)
            parts += [adding(content[position : tag.start()], style), styled("\n" * (effect == _DROP_BLOCK))]
        depths[effect] += -1 if tag[1] else 1
        position = tag.end()
    return join([*parts, adding(content[position:], OPEN_QUOTE if depths[OPEN_QUOTE] else 0)])
