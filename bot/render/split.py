"""Fits text into Discord's messages: between entries where it can, and never leaving a spoiler open."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

CONTENT = 2000
EMBED = 4096
EMBEDS_TOGETHER = 6000
_PIPES = re.compile(r"\\.|\|\|")


@dataclass
class Page:
    content: str
    embeds: list[str] = field(default_factory=list)


def length(text: str) -> int:
    """Discord's clients count UTF-16 units, so an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shorten(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: (most - 1) * 2].decode("utf-16-le", "ignore") + "…"


def split(text: str, most: int = CONTENT) -> list[str]:
    if length(text) <= most:
        return [text]
    parts: list[str] = []
    for block in _blocks(text):
        for piece in [block] if length(block) <= most else _break_up(block, most):
            if parts and length(parts[-1]) + 1 + length(piece) <= most:
                parts[-1] += "\n" + piece
            else:
                parts.append(piece)
    return parts


def pages(text: str) -> list[Page]:
    """As few messages as can be, for text that is edited in place. What overflows goes in embeds."""
    if length(text) <= CONTENT:
        return [Page(text)]
    first, *others = split(text)
    result = [Page(first)]
    for part in split("\n".join(others), EMBEDS_TOGETHER // 2):
        if len(result[-1].embeds) == 2:
            result.append(Page(""))
        result[-1].embeds.append(part)
    return result


def _toggles_spoiler(text: str) -> bool:
    return _PIPES.findall(text).count("||") % 2 == 1


def _blocks(text: str) -> list[str]:
    """Lines, with each spoiler kept whole under its title, and each heading with its first line."""
    blocks: list[str] = []
    inside = False
    for line in text.split("\n"):
        if blocks and (inside or line.startswith("||") or re.fullmatch(r"### .*", blocks[-1])):
            blocks[-1] += "\n" + line
        else:
            blocks.append(line)
        inside ^= _toggles_spoiler(line)
    return blocks


def _break_up(block: str, most: int) -> Iterator[str]:
    room, piece = most - 6, ""
    for line in (part for whole in block.split("\n") for part in _wrap(whole, room - 3)):
        if piece and length(piece) + 1 + length(line) > room:
            is_open = _toggles_spoiler(piece)
            yield piece + "||" * is_open
            piece = "||" * is_open + line
        else:
            piece = f"{piece}\n{line}" if piece else line
    yield piece


def _wrap(line: str, most: int) -> Iterator[str]:
    while length(line) > most:
        fits = len(shorten(line, most - 3)) - 1
        space = line.rfind(" ", fits // 2, fits)
        cut = space + 1 if space > 0 else fits
        cut -= (cut - len(line[:cut].rstrip("\\"))) % 2  # Never part a backslash from what it escapes.
        head, line = line[:cut], line[cut:]
        if re.sub(r"\\.", "", head).count("`") % 2:
            head, line = f"{head}`", f"`{line}"
        yield head
        line = line if line[0] not in "#>-" else "\\" + line
    yield line
