"""Reads the marks in a trusted form. They are our own way of writing styles, whatever is drawn from them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from string import Formatter
from typing import Literal

from bot.documents.inline import ChatCode, Inline, Link, Mention, Phrase, Place
from bot.documents.story import speech
from rules.engine import Text
from rules.engine.text import Faces, Moment, Quoted, Who

Style = Literal["bold", "italic", "strike", "code", "hidden"]
MARKS: dict[Style, str] = {"bold": "**", "strike": "~~", "hidden": "||", "italic": "*", "code": "`"}
_STYLE_OF = {mark: style for style, mark in MARKS.items()}
_MARK = re.compile(f"({'|'.join(map(re.escape, _STYLE_OF))})")


@dataclass(frozen=True, slots=True)
class Edge:
    """Where a style starts or stops."""

    style: Style
    opens: bool


Atom = str | Who | Moment | Mention | Place | Link | ChatCode


@lru_cache(maxsize=4096)
def parse(form: str) -> tuple[str | int | Edge, ...]:
    """Its own text, the index of each argument, and edges. A mark with no partner is text."""
    parts: list[str | int] = []
    slots = 0
    for own, name, _, _ in Formatter().parse(form):
        parts += filter(None, _MARK.split(own))
        if name is not None:
            parts.append(int(name) if name else slots)
            slots += 1
    left, opened = Counter(parts), set[Style]()
    parsed: list[str | int | Edge] = []
    for part in parts:
        style = _STYLE_OF.get(part) if isinstance(part, str) else None
        left[part] -= 1
        if not style or ("code" in opened and style != "code") or not (style in opened or left[part]):
            parsed.append(part)
        else:
            opened ^= {style}
            parsed.append(Edge(style, style in opened))
    return tuple(parsed)


def as_phrase(faces: Faces) -> Phrase:
    if not faces.number:
        return Phrase("🎲 `{}`", (faces.shown,))
    return Phrase("🎲 `{}` (#{}{})", (faces.shown, faces.number, faces.mark and f", {faces.mark}"))


def flatten(piece: Inline) -> Iterator[Atom | Edge]:
    """A line as one run of atoms and edges, for cutting it or styling it bit by bit."""
    if isinstance(piece, Text) and piece.form == speech.STORED_FORM:
        yield from flatten(speech.one_line(str(piece)))
    elif isinstance(piece, Text | Phrase):
        for part in parse(piece.form):
            yield from flatten(piece.args[part]) if isinstance(part, int) else [part]
    elif isinstance(piece, Faces):
        yield from flatten(as_phrase(piece))
    elif isinstance(piece, Quoted):
        yield str(piece.words)
    elif isinstance(piece, Atom):
        yield piece
    else:
        yield from flatten(piece.as_text()) if hasattr(piece, "as_text") else [str(piece)]
