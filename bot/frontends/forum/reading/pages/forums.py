"""Loads `forums.toml`, and looks its facts up in a page."""

import re
from functools import cache
from importlib.resources import files

import msgspec
from selectolax.lexbor import LexborNode

MOST_TRIED = 60  # Elements, for one place.
LONGEST_FACT = 500


class Place(msgspec.Struct, forbid_unknown_fields=True):
    css: str = ""
    attr: str = ""
    match: str = ""


Fact = tuple[Place, ...]


class Styles(msgspec.Struct, forbid_unknown_fields=True):
    dropped_blocks: str = ""
    dropped: str = ""
    bold: str = ""
    italic: str = ""
    spoiler: str = ""
    code: str = ""


class Forum(msgspec.Struct, forbid_unknown_fields=True):
    styles: Styles
    smiley: str
    smiley_codes: dict[str, list[str]] = {}
    sign: str = ""  # Found on every page of this forum.
    posts: str = ""
    body: str = ""
    # Of the page:
    thread: Fact = ()
    title: Fact = ()
    number: Fact = ()
    pages: Fact = ()
    total_posts: Fact = ()
    start: Fact = ()  # How many posts come before it.
    zone: Fact = ()
    saved: Fact = ()
    # Of each post:
    id: Fact = ()
    author: Fact = ()
    account: Fact = ()
    place: Fact = ()
    time: Fact = ()


class _File(msgspec.Struct, forbid_unknown_fields=True):
    every: Styles
    forums: dict[str, Forum]


@cache
def forums() -> dict[str, Forum]:
    """By dialect, each with the styles that all of them share."""
    loaded = msgspec.toml.decode(files(__package__).joinpath("forums.toml").read_bytes(), type=_File)
    for forum in loaded.forums.values():
        for name in Styles.__struct_fields__:
            both = (getattr(loaded.every, name), getattr(forum.styles, name))
            setattr(forum.styles, name, ", ".join(filter(None, both)))
    return loaded.forums


def look_up(within: LexborNode, fact: Fact) -> str:
    for place in fact:
        for node in within.css(place.css)[:MOST_TRIED] if place.css else [within]:
            raw = node.attrs.sget(place.attr) if place.attr else node.text()
            value = " ".join(raw.strip()[: 10 * LONGEST_FACT].split())[:LONGEST_FACT]
            if place.match:
                value = found[1] if (found := re.search(place.match, value)) else ""
            if value:
                return value
    return ""


def look_up_number(within: LexborNode, fact: Fact) -> int | None:
    digits = re.sub(r"\D", "", look_up(within, fact))
    return int(digits) if 0 < len(digits) <= 10 else None
