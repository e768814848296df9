"""What an author wrote, in one form for every forum: a text, and a style for each of its characters."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

BOLD, ITALIC, SPOILER, CODE = 1, 2, 4, 8
OPEN_QUOTE = 16  # After a quote tag that was never closed, so it may be anybody's.
ADDRESS = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)


@dataclass(frozen=True)
class Content:
    text: str = ""
    styles: bytes = b""

    def __getitem__(self, part: slice) -> "Content":
        return Content(self.text[part], self.styles[part])

    def __len__(self) -> int:
        return len(self.text)

    def runs(self, style: int) -> Iterator[tuple[int, int]]:
        """Where each stretch in this style starts and ends."""
        return (run.span() for run in re.finditer(b"\x01+", self.styles.translate(_having(style))))

    def lines(self) -> Iterator["Content"]:
        start = 0
        for line in self.text.split("\n"):
            yield self[start : start + len(line)]
            start += len(line) + 1

    def strip(self) -> "Content":
        return self[len(self) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def without(self, spans: Iterable[tuple[int, int]]) -> "Content":
        """The spans come in order, and do not overlap."""
        kept, position = [], 0
        for start, end in spans:
            kept.append(self[position:start])
            position = end
        return join([*kept, self[position:]]) if kept else self


def styled(text: str, style: int = 0) -> Content:
    return Content(text, bytes([style]) * len(text))


def join(parts: Iterable[Content], between: str = "") -> Content:
    parts = list(parts)
    return Content(
        between.join(part.text for part in parts), bytes(len(between)).join(part.styles for part in parts)
    )


def adding(content: Content, style: int) -> Content:
    return Content(content.text, content.styles.translate(_adding(style))) if style else content


@cache
def _having(style: int) -> bytes:
    return bytes(bool(each & style) for each in range(256))


@cache
def _adding(style: int) -> bytes:
    return bytes(each | style for each in range(256))
