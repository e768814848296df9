"""A saved page of a thread, on any forum that `forums.toml` describes."""

from dataclasses import replace
from datetime import UTC, datetime

from selectolax.lexbor import LexborNode

from bot.frontends.forum.reading.pages import times
from bot.frontends.forum.reading.pages.bodies import Bodies
from bot.frontends.forum.reading.pages.forums import Forum, forums, look_up, look_up_number
from bot.frontends.forum.reading.pages.limits import NOT_KNOWN, need_few_posts
from bot.frontends.forum.reading.pages.parsing import Parser
from bot.frontends.forum.reading.posts import Page, Post
from rules.engine import Refusal


def read_html(html: str, file_time: datetime | None) -> Page:
    root = Parser().parse(html)
    for dialect, forum in forums().items():
        if forum.posts and (nodes := _post_nodes(root, forum)):
            _need_whole(html)
            return _page(root, dialect, forum, nodes, file_time)
    if any(forum.sign and root.css_first(forum.sign) for forum in forums().values()):
        raise Refusal(
            "It is a forum's page, but shows no posts that Turnpost can read. Log in, open the thread itself "
            "and save it again, or copy the posts into the text form."
        )
    if root.css_first("meta[name=generator][content^=Discourse]"):
        raise Refusal(
            "A Discourse page holds only the posts in view. Add .json to the topic's address and save that, "
            "or copy the posts into the text form."
        )
    raise Refusal(NOT_KNOWN)


def _need_whole(html: str) -> None:
    """Half a post would count for good, with half its orders."""
    if "</body" not in (lower := html.lower()) and "</html" not in lower:
        raise Refusal("The page is cut short. Let it finish loading, and save it again.")


def _post_nodes(root: LexborNode, forum: Forum) -> list[tuple[LexborNode, LexborNode]]:
    """Each post with its body. The notice of a deleted post has none."""
    found = {node.mem_id: node for node in root.css(forum.posts)}
    need_few_posts(len(found))
    posts = []
    for node in found.values():
        if not (look_up(node, forum.id) and (body := node.css_first(forum.body))):
            continue
        # An unclosed tag puts the posts that follow inside this one's body, as if they were its words.
        if body.css_first(forum.posts):
            raise Refusal("One of its posts lies inside another. Copy the posts into the text form.")
        posts.append((node, body))
    return posts


def _page(
    root: LexborNode,
    dialect: str,
    forum: Forum,
    nodes: list[tuple[LexborNode, LexborNode]],
    file_time: datetime | None,
) -> Page:
    footer, stamp = look_up(root, forum.zone), look_up_number(root, forum.saved)
    saved = datetime.fromtimestamp(stamp, UTC) if stamp else times.page_clock(footer, file_time)
    moments = times.read_times([look_up(node, forum.time) for node, _ in nodes], times.zone_in(footer), saved)
    bodies = Bodies(root, forum)
    posts = [
        _post(node, forum, bodies, body, moment) for (node, body), moment in zip(nodes, moments, strict=True)
    ]
    posts = _once_each(posts)
    number, pages = look_up_number(root, forum.number), look_up_number(root, forum.pages)
    start = look_up_number(root, forum.start) or 0
    if number is None and posts[0].place == 1:
        # A thread of one page shows no page numbers.
        number, pages = 1, pages or (None if root.css_first("[rel=next]") else 1)
    if forum.start and (start or number == 1):
        posts = [replace(post, place=start + at) for at, post in enumerate(posts, 1)]
    return Page(
        dialect,
        look_up(root, forum.thread),
        look_up(root, forum.title),
        tuple(posts),
        number,
        pages and max(pages, number or 1),
        look_up_number(root, forum.total_posts),
        saved,
    )


def _once_each(posts: list[Post]) -> list[Post]:
    """Some forums show an advertisement as an empty post, under the id of a real one."""
    kept: dict[str, Post] = {}
    for post in posts:
        if post.id not in kept or (post.content and not kept[post.id].content):
            kept.pop(post.id, None)
            kept[post.id] = post
    return list(kept.values())


def _post(node: LexborNode, forum: Forum, bodies: Bodies, body: LexborNode, moment: datetime | None) -> Post:
    number = look_up(node, forum.id)
    if not (author := look_up(node, forum.author)):
        raise Refusal(
            f"Post {number} shows no author. Save the page in the forum's default style, "
            "or copy the posts into the text form."
        )
    account, place = look_up(node, forum.account), look_up_number(node, forum.place)
    return Post(number, author, bodies.read(body), account, place, moment)
