"""Opens a saved file, tells its kind by what it holds, and reads it. It fetches nothing."""

import codecs
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.frontends.forum.reading.pages import text_form
from bot.frontends.forum.reading.pages.limits import MOST_BYTES, NOT_KNOWN, need_few_marks
from bot.frontends.forum.reading.posts import Page
from rules.engine import Refusal

_TOO_LARGE = f"It is over {MOST_BYTES // 1_000_000} MB. Save the page as “HTML only”, or in smaller pages."
_CHARSET = re.compile(rb"""<meta[^<>]{0,200}charset=["']?([\w-]{1,30})""", re.IGNORECASE)
_ARCHIVE = re.compile(rb"(?im)^content-type:\s{0,5}multipart/related")
_BOUNDARY = re.compile(rb'(?i)boundary="?([^"\r\n;]{1,200})')
_HTML = re.compile(r"<(?:!doctype|html|head|body)\b", re.IGNORECASE)


def read_page(path: Path) -> Page:
    """A refusal names the file."""
    try:
        if not path.is_file():
            is_link = re.match(r"https?:", str(path), re.IGNORECASE)
            raise Refusal(
                "Turnpost opens no links. Save the page in your browser, and give the file."
                if is_link
                else "There is no such file. Give the path of a saved page."
            )
        if (status := path.stat()).st_size > MOST_BYTES:
            raise Refusal(_TOO_LARGE)
        return read_bytes(path.read_bytes(), datetime.fromtimestamp(status.st_mtime, UTC))
    except OSError as error:
        raise Refusal(f"{path}: It cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def read_bytes(data: bytes, file_time: datetime | None = None) -> Page:
    if len(data) > MOST_BYTES:
        raise Refusal(_TOO_LARGE)
    if data.startswith((b"%PDF", b"PK\x03\x04", b"bplist", b"{\\rtf")):
        raise Refusal(NOT_KNOWN)
    text = _decode(_page_in_archive(data) if _ARCHIVE.search(data[:4000]) else data)
    need_few_marks(text)
    first = text.lstrip()[:1]
    # The HTML parser is loaded only for a page that needs it.
    if first == "{":
        from bot.frontends.forum.reading.pages.discourse import read_topic

        return read_topic(text)
    if first == "<" or (_HTML.search(text[:4000]) and not text_form.is_text_form(text[:4000])):
        from bot.frontends.forum.reading.pages.html_page import read_html

        return read_html(text, file_time)
    return text_form.read_text(text)


def _page_in_archive(data: bytes) -> bytes:
    """MHTML, the "single file" of a browser, has the page first and then its pictures."""
    from email.parser import BytesParser

    if (
        not (boundary := _BOUNDARY.search(data[:4000]))
        or len(parts := data.split(b"\n--" + boundary[1], 2)) < 2
    ):
        raise Refusal(NOT_KNOWN)
    head, *body = re.split(rb"\r?\n\r?\n", parts[1].lstrip(), maxsplit=1)
    part = BytesParser().parsebytes(head[:4000], headersonly=True)
    part.set_payload(b"".join(body).decode("ascii", "surrogateescape"))
    page = part.get_payload(decode=True)
    return page if isinstance(page, bytes) else b""


def _decode(data: bytes) -> str:
    """UTF-8 goes before what a page declares, since a browser may recode the page and keep the declaration."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    if declared := _CHARSET.search(data[:20_000]):
        with suppress(LookupError, UnicodeError):
            name = codecs.lookup(declared[1].decode()).name
            if re.match(r"utf-8|cp|iso8859-(?!1$)|koi8|gb|big5|shift|euc", name):
                return data.decode(name, "replace")
    return data.decode("cp1252", "replace")  # As browsers read Latin-1, and as older Windows saves text.
