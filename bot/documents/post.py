"""A post, laid out when it is delivered, so that stored ones never need a migration."""

from bot.documents import log, wording
from bot.documents.blocks import Block, Controls, Document, Heading, SmallPrint, paragraphs
from bot.documents.inline import Place
from bot.documents.tokens import post_rows
from bot.store.posts.outbox import OutboxItem
from bot.store.records import Entry, Post
from rules.engine.text import Moment


def post_document(item: OutboxItem) -> Document:
    blocks = _blocks(item.post, item.entries, is_direct=bool(item.post.to), link=_link(item))
    return Document([*blocks, Controls(post_rows(item.game_id, item.post))], item.people)


def fallback_document(item: OutboxItem) -> Document:
    """What the table is told in place of a direct message that could not be sent."""
    post = Post(lines=[item.post.fallback] if item.post.fallback else [], called=[item.post.to])
    return Document(_blocks(post, [], is_direct=False, link=None), item.people)


def replaced_mark(item: OutboxItem) -> list[Block]:
    return paragraphs(wording.block("post.j2", "replaced", move=item.replaced_by) if item.replaced_by else ())


def _link(item: OutboxItem) -> Place | None:
    return Place(item.address) if item.queue != item.address else None


def _blocks(post: Post, entries: list[Entry], *, is_direct: bool, link: Place | None) -> list[Block]:
    cards = log.cards(entries)
    title: list[Block] = [Heading(post.title)] if post.title else []
    blocks = [*title, *cards] if is_direct else [*cards, *title]
    blocks += paragraphs([*post.lines, link] if link else post.lines)
    if post.keys:
        blocks += map(SmallPrint, wording.block("post.j2", "seals", post=post))
    if post.headline:
        blocks.append(SmallPrint(post.headline))
    blocks += paragraphs(wording.block("post.j2", "calls", post=post))
    if post.due:
        blocks.append(SmallPrint(wording.line("post.j2", "deadline", due=Moment(post.due))))
    return blocks
