"""The text form, for any other forum and for private messages.

Thread: The Lower Halls
Page: 2

Post by: ann
Id: 12
Time: 2026-12-25 20:00 UTC
**move down**

Message from: bo
/status
"""

import hashlib
import re
from collections import Counter
from dataclasses import replace
from datetime import datetime

from bot.frontends.forum.reading.pages import times, typed_marks
from bot.frontends.forum.reading.pages.limits import NOT_KNOWN, need_few_posts
from bot.frontends.forum.reading.posts import Page, Post
from bot.render.escape import one_line
from rules.engine import Refusal
from rules.engine.names import quote

LONGEST_FIELD = 200
_HEAD = re.compile(r"(?im)^[^\S\n]{0,8}(post(?:ed)?\sby|(?:message|pm)\sfrom)[^\S\n]?[:：](.*)")
_FIELD = re.compile(r"(?i)\n[^\S\n]{0,8}(id|time)[^\S\n]?[:：](.*)")
_TOP = re.compile(r"(?i)(thread|page) ?[:：](.*)")
_LIKE_HEAD = re.compile(r"(?im)^ {0,8}(?:post by|message from|pm from) \S+ *$")


def is_text_form(text: str) -> bool:
    return bool(_HEAD.search(text))


def read_text(text: str) -> Page:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    heads = []
    for head in _HEAD.finditer(text):
        heads.append(head)
        need_few_posts(len(heads))
    if not heads:
        raise Refusal(NOT_KNOWN)
    if slip := _LIKE_HEAD.search(text):  # Or the post would pass for the rest of the one above.
        raise _at(text, slip.start(), "a colon goes before the name, as in “Post by: ann”.")
    top = _top(text[: heads[0].start()])
    ends = [*(head.start() for head in heads[1:]), len(text)]
    posts, repeats = dict[str, Post](), Counter[str]()
    for head, end in zip(heads, ends, strict=True):
        post = _post(text, head, end)
        if not post.id:
            post = _with_id(post, top.get("page", ""), repeats)
        if posts.setdefault(post.id, post) != post:
            raise _at(text, head.start(), f"another post has the id {quote(post.id)}. Give each its own.")
    return Page("", "", top.get("thread", ""), tuple(posts.values()))


def _at(text: str, position: int, problem: str) -> Refusal:
    line = text.count("\n", 0, position) + 1
    return Refusal(f"Line {line}: {problem}")


def _top(text: str) -> dict[str, str]:
    top = {}
    for line in re.finditer(r"\S.*", text):
        if not (field := _TOP.match(line[0])) or field[1].lower() in top:
            problem = (
                f"{quote(line[0])} has no author. In the text form, “Post by: NAME” goes above each post."
            )
            raise _at(text, line.start(), problem)
        top[field[1].lower()] = field[2].strip()[:LONGEST_FIELD]
    return top


def _post(text: str, head: re.Match[str], end: int) -> Post:
    author, private = " ".join(one_line(head[2]).split()), not head[1].lower().startswith("post")
    if not 0 < len(author) <= LONGEST_FIELD or " /" in f" {author}" or "**" in author:
        raise _at(text, head.start(), "the author's name stands alone on this line, with the post below it.")
    number, moment, position = "", None, head.end()
    while (field := _FIELD.match(text, position, end)) and not (
        number if field[1].lower() == "id" else moment
    ):
        value = " ".join(field[2][:LONGEST_FIELD].split())
        if field[1].lower() == "id":
            if not (number := value.lstrip("#")):
                raise _at(text, field.end(), "give the post's id, or leave the line out.")
        elif not (moment := _time(value)):
            problem = (
                f"{quote(value)} is no clear time. Write it as 2026-12-25 20:00 UTC+1, or leave the line out."
            )
            raise _at(text, field.end(), problem)
        position = field.end()
    number = f"message-{number}" if number and private else number
    return Post(number, author, typed_marks.from_text(text[position:end]), time=moment, private=private)


def _time(written: str) -> datetime | None:
    clock = re.sub(r"(?:UTC|GMT).*", "", written.upper())
    return times.exact(written) or times.read_times([clock], times.zone_in(written.upper()), None)[0]


def _with_id(post: Post, page: str, repeats: Counter[str]) -> Post:
    """By its author and its time, or else its words and page; and by how many like it stand above."""
    mark = post.time.isoformat() if post.time else f"{post.fingerprint} {page.casefold()}"
    key = f"{post.private} {post.author.casefold()}\n{mark}"
    repeats[key] += 1
    digest = hashlib.sha256(f"{key}\n{repeats[key]}".encode()).hexdigest()[:12]
    return replace(post, id=f"text-{digest}", id_is_made_up=not post.time)
