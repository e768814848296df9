"""The Details button: a post's whole working, privately."""

from bot.commands.framework.context import Context
from bot.commands.framework.reply import Reply
from bot.documents.blocks import Card, Document, Image
from bot.documents.post import replaced_mark, story_blocks
from bot.documents.tokens import Token
from bot.protocol import Address
from bot.store.posts.outbox import OutboxItem
from bot.workers import leave_loop
from rules.engine import Refusal


def _is_shown_at(item: OutboxItem, address: Address) -> bool:
    is_private = item.post.room and item.post.room.private
    return address == (item.thread if item.thread or is_private else item.address)


async def show(ctx: Context, token: Token) -> Reply:
    """The token's stamp names the post. It works after the game has ended, too."""
    item = await ctx.store.outbox.public_post(token.stamp, token.game_id, by_entry=bool(token.detail))
    if not item or not _is_shown_at(item, ctx.caller.address):
        raise Refusal("That post is no longer kept. /recap since:round 1 has the game's whole working.")
    await leave_loop(long=item.is_large)
    cards = [block for block in story_blocks(item, (), brief=False) if isinstance(block, Card)]
    for card in cards:
        card.portrait, card.blocks = None, [block for block in card.blocks if not isinstance(block, Image)]
    return Reply(Document([*replaced_mark(item), *cards], item.people))
