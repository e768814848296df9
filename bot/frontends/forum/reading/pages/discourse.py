"""A Discourse topic's JSON: the topic's address, with `.json` added."""

import msgspec

from bot.frontends.forum.reading.content import Content
from bot.frontends.forum.reading.pages import times
from bot.frontends.forum.reading.pages.bodies import Bodies
from bot.frontends.forum.reading.pages.forums import forums
from bot.frontends.forum.reading.pages.limits import NOT_KNOWN, need_few_posts
from bot.frontends.forum.reading.pages.parsing import Parser
from bot.frontends.forum.reading.posts import Page, Post
from rules.engine import Refusal

SPOKEN = (1, 2)  # The post types of a reply and a moderator's reply. Others are notices and staff whispers.


class _Post(msgspec.Struct):
    id: int
    cooked: str | None = None
    username: str | None = None
    user_id: int | None = None
    topic_id: int | None = None
    post_number: int | None = None
    post_type: int = 1
    created_at: str | None = None
    deleted_at: str | None = None
    user_deleted: bool | None = None
    hidden: bool | None = None


class _Stream(msgspec.Struct):
    posts: list[_Post]
    stream: list[int] | None = None  # The id of every post of the topic.


class _Topic(msgspec.Struct):
    post_stream: _Stream | None = None
    id: int | None = None
    title: str | None = None


def read_topic(text: str) -> Page:
    try:
        topic = msgspec.json.decode(text, type=_Topic, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            f"It is not a whole Discourse topic ({error}). Save the topic's JSON again, or use the text form."
        ) from None
    if not topic.post_stream:
        raise Refusal(NOT_KNOWN)
    if not (found := topic.post_stream.posts):
        raise Refusal("It holds no posts. Save an earlier page of the topic.")
    need_few_posts(len(found))
    places = {number: at for at, number in enumerate(topic.post_stream.stream or (), 1)}
    parser = Parser()
    posts = {
        each.id: Post(
            str(each.id),
            each.username or "deleted user",
            _content(each, parser),
            str(each.user_id or ""),
            places.get(each.id, each.post_number),
            times.exact(each.created_at or ""),
        )
        for each in found
    }
    thread = str(topic.id or found[0].topic_id or "")
    return Page(
        "discourse", thread, topic.title or "", tuple(posts.values()), total_posts=len(places) or None
    )


def _content(post: _Post, parser: Parser) -> Content:
    """A post that is not spoken is kept, empty, so that its place is not taken for a gap."""
    if post.post_type not in SPOKEN or post.deleted_at or post.user_deleted or post.hidden:
        return Content()
    root = parser.parse(f"<body>{post.cooked or ''}")
    return Bodies(root, forums()["discourse"]).read(root.css_first("body") or root)
