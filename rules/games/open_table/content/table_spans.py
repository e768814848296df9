"""Reads the numbers that head a random table's row, such as `4-6`, `10+` or `96-00`."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from rules.kit import typed

_N = r"[-+]?[0-9]{1,6}"
_MORE = "more|higher|above|greater|better|over|up"
_LESS = "less|lower|below|fewer|worse|under"
_FORMS = {
    "range": rf"({_N})%? ?(?:--?|~|\.\.\.?|…|to|through|thru) ?({_N})",
    "list": r"[0-9]{1,3}(?:(?: ?[,/&] ?|,? or |,? and )[0-9]{1,3}){1,9}",
    "from": rf"({_N}) ?(?:\+|(?:or|and|&) (?:{_MORE})\b)|(?:>=|≥|at least) ?({_N})",
    "until": rf"({_N}) (?:or|and|&) (?:{_LESS})\b|(?:<=|≤|up to|at most) ?({_N})",
    "above": rf"(?:>|over|above|more than) ?({_N})",
    "below": rf"(?:<|under|below|less than) ?({_N})",
    "single": rf"({_N})",
}
NO_SPACES = "[\u3040-\u9fff\uac00-\ud7af]"  # Scripts that need no space after a number.
_LEAD = r"(?:(?:on an?|on|roll of|rolls?) |#)?[(\[]?"
# What parts the numbers from the words. Neither 1.5, 1:30 nor 1,000 has it.
_END = (
    r"%?(?P<end> ?(?:(?:\. ?){3,}|…+ ?|_{3,} ?)"
    r"|[)\]] ?[-:.]? ?| ?(?:[-=]>|[=→⇒]|\|(?!\|)) ?| ?[-:.,;](?: |(?![0-9]))|:(?![0-9]{2}\b)| |$"
    rf"|(?-i:(?=[A-Z][a-z]))|(?={NO_SPACES}))"
)


@cache
def _head(kind: str) -> re.Pattern[str]:
    """Compiled on first use, as it is slow."""
    return re.compile(rf"{_LEAD}(?:{_FORMS[kind]}){_END}", re.IGNORECASE)


@dataclass
class Span:
    """An open end is None."""

    low: int | None
    high: int | None
    is_plain: bool = False  # One number and a space, which may as well be the 2 of "2 wolves".
    zeros: int = 0  # Of a high end such as 00.
    has_dash: bool = False  # As in "6-", which is "6 or less" on the lowest row.

    @property
    def is_range(self) -> bool:
        return self.low != self.high


def aligned(text: str) -> str:
    """Normalised letter for letter, so that a place in it is the same place in what was typed."""
    return text if text.isascii() else "".join(typed.normalise(letter) or " " for letter in text)


def span_at(plain: str, start: int = 0, *, single: bool = False) -> tuple[Span, int] | None:
    """The span, and where its words begin. `single` reads `1 - 2 wolves` as row 1."""
    for kind in ["single"] if single else _FORMS:
        if (found := _head(kind).match(plain, start)) and (span := _span(kind, found)):
            return span, found.end()
    return None


def whole_span(cell: str) -> Span | None:
    plain = aligned(cell).removesuffix("*")
    span, end = span_at(plain) or (None, 0)
    if not span or end < len(plain):
        return None
    span.is_plain = False
    return span


def _span(kind: str, found: re.Match[str]) -> Span | None:
    written = re.findall("[0-9]+", found[0]) if kind == "list" else list(filter(None, found.groups()[:-1]))
    first, last, end = int(written[0]), int(written[-1]), found["end"]
    zeros = 0 if last else len(written[-1])
    match kind:
        case "list":
            numbers = [int(each) or (10**zeros if at else 0) for at, each in enumerate(written)]
            counts_up = all(after == before + 1 for before, after in pairwise(numbers))
            return Span(first, numbers[-1]) if counts_up else None
        case "range":
            last = -last if first < 0 < last and "--" in found[0] else last
            return Span(first, 10**zeros if zeros and first > 0 else last)
        case "from" | "above":
            return Span(first + (kind == "above"), None)
        case "until" | "below":
            return Span(None, first - (kind == "below"))
    if end == "-" and found.string[found.end() :][:1].islower():
        return None  # "2-handed axe"
    return Span(first, first, end in (" ", "-", ""), zeros, end.startswith("-"))
