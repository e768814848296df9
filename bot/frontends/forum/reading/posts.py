"""A page of a thread, and its posts."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from bot.frontends.forum.reading.content import ADDRESS, BOLD, Content

LONGEST_POST = 200_000  # Characters. A longer one is kept as it came, and none of it is run.


@dataclass(frozen=True)
class Post:
    id: str  # The forum's own number, which rises with time. The text form may have any text.
    author: str
    content: Content  # Without quotes, signature, struck-out text, code blocks and edit notices.
    account: str = ""  # The author's number on the forum, which outlasts a change of name.
    place: int | None = None  # From 1. It falls when an earlier post is deleted.
    time: datetime | None = None  # With a zone.
    private: bool = False  # A private message to the game.
    id_is_made_up: bool = False  # From the words alone, so a repeat in a later file looks like this post.

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the words, and with which of them are bold.

        It leaves out spacing and web addresses, which vary with the browser and with who was logged in.
        """
        content = self.content
        if len(content) > LONGEST_POST:
            return hashlib.sha256(content.text.encode()).hexdigest()[:16]
        own = content.without(found.span() for found in ADDRESS.finditer(content.text))
        bold = "".join(own.text[start:end] for start, end in own.runs(BOLD))
        return hashlib.sha256("".join(f"{own.text}\0{bold}".split()).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Page:
    dialect: str  # xenforo, vbulletin, phpbb or discourse. Empty for the text form.
    thread: str  # The thread's number on its forum, or empty.
    title: str
    posts: tuple[Post, ...]
    number: int | None = None
    pages: int | None = None
    total_posts: int | None = None  # In the whole thread, where pages have no numbers.
    saved: datetime | None = None  # When the forum sent the page, if it says. No later post is on it.
