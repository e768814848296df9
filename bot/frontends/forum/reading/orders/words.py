"""Writes content as the words of a move, or as a command line."""

import re
from itertools import groupby

from bot.commands.framework.declaration import LONGEST_WORDS
from bot.frontends.forum.reading.content import ADDRESS, BOLD, ITALIC, SPOILER, Content

_MARKS = ((SPOILER, "||"), (BOLD, "**"), (ITALIC, "*"))
_ESCAPED = re.compile(
    rf"({ADDRESS.pattern}|\[\[[^\[\]\n]{{1,200}}\]\]|:[\w+-]{{1,64}}:)|[\\*_~|]", re.IGNORECASE
)
_SPEECH = re.compile(r"\A/(?:gm +)?(?:say|whisper|words) |(?<!\S)(?:say|text):", re.IGNORECASE)
_STRAIGHT = str.maketrans("“”„‟″‘’‚′–−‑", '"""""\'\'\'\'---')


def as_words(content: Content) -> tuple[str, bool]:
    """The words in the markdown of `say`, and whether they had to be cut."""
    content = content.strip()
    most = LONGEST_WORDS
    if len(content) <= 2 * most and len(words := _markdown(content)) <= most:
        return words, False
    while len(words := _markdown(content[:most]) + "…") > LONGEST_WORDS:
        most = min(most - 1, most * LONGEST_WORDS // len(words))
    return words, True


def as_command(line: Content) -> str:
    """What was typed, before the forum prettified it. Speech keeps its styles and its quotation marks."""
    speech = _SPEECH.search(line.text)
    head = line[: speech.end()] if speech else line
    typed, position = "", 0
    for start, end in head.runs(ITALIC):
        # Markdown makes italics of the middle of 2*3*4.
        if re.fullmatch(r"[\d)]", head.text[start - 1 : start]) and re.match(r"[\d(]", head.text[end:]):
            typed, position = f"{typed}{head.text[position:start]}*{head.text[start:end]}*", end
    typed = re.sub(" +", " ", typed + head.text[position:]).translate(_STRAIGHT)
    own = line.styles[0]  # A command that is bold throughout has no bold speech.
    rest = line[len(head) :]
    return typed + _styled(
        Content(rest.text, bytes(each & ~own for each in rest.styles)), _MARKS, escape=False
    )


def _markdown(content: Content) -> str:
    lines = (re.sub(" +", " ", _styled(line, _MARKS, escape=True)).strip() for line in content.lines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _styled(line: Content, marks: tuple[tuple[int, str], ...], *, escape: bool) -> str:
    if not (marks and any(line.styles)):
        return _ESCAPED.sub(lambda found: found[1] or f"\\{found[0]}", line.text) if escape else line.text
    (style, mark), written, position = marks[0], "", 0
    for has_style, run in groupby(line.styles, lambda each: each & style):
        part = line[position : (position := position + len(list(run)))]
        inner = _styled(part, marks[1:], escape=escape)
        # A space inside the marks would switch them off.
        written += (
            inner.replace(core, f"{mark}{core}{mark}", 1) if has_style and (core := inner.strip()) else inner
        )
    return written
