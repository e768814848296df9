"""The card of a game that has not begun."""

from bot.documents.blocks import Card, Heading, paragraphs
from bot.documents.telling import Telling
from bot.store.records import Post


def lobby_card(post: Post, news: list[Card], telling: Telling) -> Card:
    """`news` tells who has just come or gone."""
    told = [block for card in news for block in (*card.head, *card.blocks)]
    return Card(
        [*map(Heading, filter(None, [post.title]))], [*told, *paragraphs(post.lines)], telling.story.colour
    )
