"""Reads the text files that people bring, however their editor or spreadsheet saved them."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain


def decode_text(data: bytes, *, strict: bool = False) -> str:
    """UTF-8, UTF-16 or Windows-1252. A byte of none of them becomes U+FFFD, or raises when `strict`."""
    errors = "strict" if strict else "replace"
    if utf16 := _utf16_codec(data):
        text = data.decode(utf16, errors)
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors)
    return text.rstrip("\x1a\0")  # Old tools end a file with Ctrl-Z, or pad it.


def decode_lines(raw: Iterable[bytes]) -> Iterator[str]:
    """Each line as it arrives and in its own encoding, as a pipe may wait for an answer, or join files."""
    lines = iter(raw)
    if (first := next(lines, None)) is None:
        return
    if _utf16_codec(first):
        # Splitting its bytes into lines has cut through characters.
        yield from re.split(r"\r\n|\r|\n", decode_text(first + b"".join(lines)))
    else:
        yield from (decode_text(line).rstrip("\r\n") for line in chain([first], lines))


def _utf16_codec(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no byte order mark, it shows in the zero byte beside each Latin letter and line break.
    starts_wide = 0 in data[:2] and 0 in data[2:4]
    unpadded = data.rstrip(b"\0")
    wide_breaks = len(re.findall(rb"\0\n|\n\0", unpadded))
    if starts_wide or unpadded.count(0) > wide_breaks >= max(1, data.count(b"\n") / 2):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return None
