"""Lines the pages up behind what has been read, and says which posts are new, in what order."""

import heapq
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from bot.frontends.forum.reading.pages.files import read_page
from bot.frontends.forum.reading.posts import Page, Post
from bot.store.forum import Position


@dataclass(frozen=True)
class SavedPage:
    page: Page
    saved: float  # No later post is on it.

    @property
    def thread(self) -> str:
        return f"{self.page.dialect} {self.page.thread}"

    @property
    def is_last(self) -> bool:
        page = self.page
        if page.number and page.pages:
            return page.number >= page.pages
        return not page.total_posts or (page.posts[-1].place or 0) >= page.total_posts


@dataclass(frozen=True)
class Arrival:
    post: Post
    time: float  # The latest at which it can have been posted.
    is_guest: bool = False


@dataclass
class LineUp:
    position: Position
    new: list[Arrival] = field(default_factory=list)
    edited: list[Post] = field(default_factory=list)
    overtaken: list[Post] = field(default_factory=list)  # First seen after later posts had counted.
    beyond_gap: list[Arrival] = field(default_factory=list)
    gap: str = ""
    repeats: int = 0  # In the text form, with nothing to tell them from posts that have counted.


def open_page(path: Path, now: float) -> SavedPage:
    page = read_page(path)
    if not page.dialect:  # The GM keeps it by hand, and so vouches for it with each run.
        return SavedPage(page, now)
    latest = max((post.time.timestamp() for post in page.posts if post.time), default=0)
    stated = page.saved.timestamp() if page.saved else -1
    return SavedPage(page, min(now, stated if stated >= latest else max(path.stat().st_mtime, latest)))


def forum_pages(pages: Iterable[SavedPage]) -> list[SavedPage]:
    """In the thread's order, and the copies of one page from the oldest."""
    found = (each for each in pages if each.page.dialect and each.page.posts)
    return sorted(found, key=lambda each: (int(each.page.posts[0].id), each.saved, len(each.page.posts)))


def starts_late(pages: Sequence[SavedPage]) -> bool:
    return any(not _follows(Position(), first.page) for first in forum_pages(pages)[:1])


def line_up(
    pages: Sequence[SavedPage], counted: Mapping[str, str], at: Position, *, anywhere: bool
) -> LineUp:
    """With `anywhere`, reading may begin on any page."""
    found, joined, waiting = LineUp(structs.replace(at)), list[SavedPage](), list[SavedPage]()
    for each in forum_pages(pages):
        # Posts were deleted, so new ones may have moved up to the page before.
        has_slid = _has_slid(found.position, each.page) and not _is_next(joined, each.page)
        if has_slid and not waiting:
            found.gap = f"page {(each.page.number or 0) - 1} (posts were deleted since it was read)"
            waiting.append(each)
        elif not waiting and (_follows(found.position, each.page) or (anywhere and not joined)):
            joined.append(each)
            _advance(found.position, each)
        else:
            found.gap = found.gap or _gap(found.position, each.page)
            waiting.append(each)
    if waiting:
        found.beyond_gap = [each for each in _in_order(waiting) if each.post.id not in counted]
    streams = [_sift(found, _in_order(joined), counted, after=at.post)]
    texts = [each for each in pages if not each.page.dialect]
    for text in sorted(texts, key=_first_number):
        arrivals = [_arrival(post, text, text.saved) for post in text.page.posts]
        if all(post.private for post in text.page.posts):  # An inbox may list the newest first.
            arrivals.sort(key=lambda each: each.time)
        streams.append(new := _sift(found, _never_later_than_the_next(arrivals), counted))
        # A thread's file grows, so its old posts are no news. The same order is often sent on two nights.
        doubtful = (post for post in text.page.posts if post.id_is_made_up and (post.private or not new))
        found.repeats += sum(post.id in counted for post in doubtful)
        if not (found.position.post or waiting) and not all(post.private for post in text.page.posts):
            found.position.known_until = text.saved
    merged = heapq.merge(*streams, key=lambda each: each.time)
    found.new = list({each.post.id: each for each in merged}.values())
    return found


def _has_slid(at: Position, page: Page) -> bool:
    first = page.posts[0]
    return int(first.id) > at.post and 1 < (first.place or 0) <= at.place and (page.number or 0) > 1


def _is_next(joined: Sequence[SavedPage], page: Page) -> bool:
    return any(each.page.number == (page.number or 0) - 1 for each in joined)


def _follows(at: Position, page: Page) -> bool:
    first = page.posts[0]
    if int(first.id) <= at.post or (first.place and first.place <= at.place + 1):
        return True
    if page.number:  # A deleted post may keep its place, and show on no page.
        return page.number <= at.page + (at.page_was_full or not at.page)
    return not first.place


def _advance(at: Position, saved: SavedPage) -> None:
    page, last = saved.page, saved.page.posts[-1]
    latest = max((post.time.timestamp() for post in page.posts if post.time), default=0)
    if (highest := max(int(post.id) for post in page.posts)) >= at.post:
        at.post, at.place, at.page = highest, last.place or 0, page.number or 0
        at.page_was_full = not saved.is_last
    at.known_until = max(at.known_until, saved.saved if saved.is_last else min(latest, saved.saved))


def _gap(at: Position, page: Page) -> str:
    place = page.posts[0].place
    if page.number and (at.page or not at.post):
        first, last = at.page + (at.page_was_full or not at.page), page.number - 1
        what = f"page {first}" if first == last else f"pages {first} to {last}"
        return f"{what} (page {first} has grown since it was read)" if first == at.page else what
    return f"posts {at.place + 1} to {place - 1}" if place else "the page before"


def _arrival(post: Post, saved: SavedPage, otherwise: float) -> Arrival:
    is_guest = not post.account and any(other.account for other in saved.page.posts)
    return Arrival(post, min(post.time.timestamp(), saved.saved) if post.time else otherwise, is_guest)


def _in_order(pages: Sequence[SavedPage]) -> list[Arrival]:
    """Of two copies of a post, the one that was saved later."""
    by_id = {
        post.id: _arrival(post, each, each.saved)
        for each in sorted(pages, key=lambda each: each.saved)
        for post in each.page.posts
    }
    return _never_later_than_the_next(sorted(by_id.values(), key=lambda each: int(each.post.id)))


def _never_later_than_the_next(arrivals: list[Arrival]) -> list[Arrival]:
    for at in reversed(range(len(arrivals) - 1)):
        if arrivals[at].time > arrivals[at + 1].time:
            arrivals[at] = replace(arrivals[at], time=arrivals[at + 1].time)
    return arrivals


def _first_number(text: SavedPage) -> float:
    first = text.page.posts[0].id
    return int(first) if first.isdecimal() else float("inf")


def _sift(
    found: LineUp, arrivals: list[Arrival], counted: Mapping[str, str], after: int = 0
) -> list[Arrival]:
    new = []
    for each in arrivals:
        post = each.post
        if post.id in counted:
            # An older copy of the page has a fingerprint that is known, and is no new edit.
            found.edited += [post] if post.fingerprint not in counted[post.id].split() else []
        elif after and int(post.id) < after:
            found.overtaken.append(post)
        else:
            new.append(each)
    return new
