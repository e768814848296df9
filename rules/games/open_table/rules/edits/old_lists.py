"""Reads the lists of a move that an earlier release stored, so that an override deals and rolls as it did."""

import re
from itertools import accumulate

from rules.kit import typed

_BULLET = re.compile(r"^(?:[-*•–·] |\[\*\] ?)(?=\S)")
_COPIES = re.compile(r"(.+?) [x×] ?([0-9]{1,9})|([0-9]{1,9}) ?[x×] (.+)", re.IGNORECASE)
_NUMBERED = re.compile(r"([0-9]{1,6})(?: ?[-–] ?([0-9]{1,6})[:.)]?|[:.)]) (.+)")


def entries(text: str) -> list[str]:
    if "\n" in text.strip():
        parts = text.split("\n")
    else:
        parts = typed.split_outside_brackets(text, ";" if ";" in text else ",")
    return [_BULLET.sub("", part) for part in map(typed.tidy, parts) if part]


def copies(entry: str) -> tuple[str, int]:
    found = _COPIES.fullmatch(entry)
    return (found[1] or found[4], int(found[2] or found[3])) if found else (entry, 1)


def counted(text: str) -> list[tuple[str, int]]:
    return list(map(copies, entries(text)))


def table(text: str) -> tuple[list[int], list[str]]:
    """The highest total of each result, and the results."""
    lines = entries(text)
    rows = list(filter(None, map(_NUMBERED.fullmatch, lines)))
    if len(rows) < len(lines):
        weighted = counted(text)
        return list(accumulate(weight for _, weight in weighted)), [result for result, _ in weighted]
    return [100 if row[2] == "00" else int(row[2] or row[1]) for row in rows], [row[3] for row in rows]
