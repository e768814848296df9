"""A post, laid out when it is delivered, so that stored ones never need a migration."""

from collections.abc import Sequence
from dataclasses import replace

from bot.documents import wording
from bot.documents.blocks import (
    Block,
    Board,
    Card,
    Controls,
    Divider,
    Document,
    Heading,
    Paragraph,
    Part,
    SmallPrint,
    paragraphs,
    section,
)
from bot.documents.controls import Button
from bot.documents.inline import Place
from bot.documents.lobby import lobby_card, news_card
from bot.documents.story import bookends, log
from bot.documents.story.bookends import Highlight
from bot.documents.story.telling import Telling
from bot.documents.tokens import command_button, details_button, map_buttons, next_rows
from bot.referee.referee import Referee
from bot.store.posts.outbox import OutboxItem
from bot.store.records import WIDE_STRIDE, Post, move_number
from rules.engine import runner
from rules.engine.text import Moment

SEAL_DIGITS = 16  # Of its 64, on a card. Details has them all.


def post_document(item: OutboxItem, highlights: Sequence[Highlight] = ()) -> Document:
    """All of it, with the whole working."""
    return Document([*story_blocks(item, highlights, brief=False), *call_blocks(item)], item.people)


def fallback_document(item: OutboxItem) -> Document:
    """What the table is told in place of a direct message that could not be sent."""
    calls = wording.block("post.j2", "calls", post=Post(called=[item.post.to]), reason=item.post.fallback)
    return Document(paragraphs(calls), item.people)


def replaced_mark(item: OutboxItem) -> list[Paragraph]:
    move = move_number(item.replaced_by)
    return paragraphs(wording.block("post.j2", "replaced", move=move) if move else ())


async def read_highlights(referee: Referee, item: OutboxItem) -> list[Highlight]:
    """Only an ending has any. It reads the whole log, so it belongs in `with_workers`."""
    if item.post.buttons != "end" or not (game := await referee.load(item.game_id)):
        return []
    major = [
        entry
        async for entry, stands in referee.store.log.backwards(game)
        if stands and any(event.weight == "major" for event in entry.events)
    ]
    return bookends.highlights_of(reversed(major), Telling(item.look))


def room_notice(item: OutboxItem) -> list[Block]:
    """What the game's channel is told as a room opens."""
    room, link = item.post.room, Place(item.link) if item.link else None
    if not room or room.errand != "open" or not room.has_turns:
        return []
    return [*paragraphs(wording.block("post.j2", "room_opens", room=room, link=link))]


def story_blocks(item: OutboxItem, highlights: Sequence[Highlight], *, brief: bool) -> list[Block]:
    """What happened, without the call to whoever is next."""
    room = item.post.room
    if room and room.errand:
        return room_notice(item)
    mark = [Paragraph(wording.line("post.j2", "room", room=room))] if room and not item.thread else []
    return [*mark, *_story_blocks(item, highlights, brief=brief)]


def _story_blocks(item: OutboxItem, highlights: Sequence[Highlight], *, brief: bool) -> list[Block]:
    post, telling = item.post, Telling(item.look, brief=brief)
    if post.lobby:
        card = lobby_card(item.game_id, post.lobby, telling, details_button(item.game_id, item.id))
        seals = wording.block("lobby.j2", "seals", seals=post.keys, digits=SEAL_DIGITS)
        card.blocks += map(SmallPrint, seals) if brief else _footer(post, [], brief=False)
        return [card]
    cards = log.cards(item.entries, telling, boards_of=item.game_id)
    for card in cards if post.room else ():
        card.blocks = [replace(b, room=post.room_key) if isinstance(b, Board) else b for b in card.blocks]
    if post.to or not (post.entries or post.title or post.headline):
        link = [Place(item.address)] if item.queue != item.address else []
        return [*map(Heading, filter(None, [post.title])), *cards, *paragraphs([*post.lines, *link])]
    has_working = any(card.kind in ("turn", "start", "moment", "round") for card in cards)
    for card in cards:
        if card.kind == "start" and post.opening:
            bookends.open_with(card, telling, post.opening, post.goal, Board(item.game_id, _start_of(item)))
    if post.threat and (rounds := [card for card in cards if card.kind == "round"]):
        rounds[-1].blocks.append(Paragraph(wording.line("post.j2", "threat", threat=post.threat)))
    if post.buttons == "end" and post.title:
        cards.append(bookends.ending_card(telling, post.title, post.lines[:-1], post.finale, highlights))
        cards[-1].blocks += map(SmallPrint, [] if brief else post.lines[-1:])  # Buttons say the same.
    elif post.buttons == "lobby":
        cards = [news_card(post, cards, telling)]
    last = cards[-1] if cards else Card([], [], telling.story.colour)
    last.blocks += [Board(item.game_id, post.map_after, post.room_key)] if post.map_after else []
    last.blocks += _footer(post, cards, brief=brief)
    if brief and post.buttons in ("lobby", "end"):
        last.blocks.append(Controls(next_rows(item.game_id, post)))
    if brief and (has_working or post.keys):
        look_ups = [
            command_button("Status", item.game_id, "status"),
            *map_buttons(item.game_id, has_map=telling.has_map or post.has_map),
        ]
        look_ups = look_ups if post.buttons == "turn" else []
        last.blocks.append(Controls([[_details(item), *look_ups]]))
    count = [
        Card([], [*section(title, post.live_card[1:])], telling.story.colour) for title in post.live_card[:1]
    ]
    return [*(cards or [last]), *count]


def _start_of(item: OutboxItem) -> int:
    return next(entry.number for entry in item.entries if isinstance(entry.input, runner.Start))


def _details(item: OutboxItem) -> Button:
    """Where moves are hidden, the post's id would count the private posts before it."""
    last = max(item.post.entries, default=0)
    if last >= WIDE_STRIDE and not item.post.room:
        return details_button(item.game_id, last, by_entry=True)
    return details_button(item.game_id, item.id)


def _footer(post: Post, cards: list[Card], *, brief: bool) -> list[Part]:
    footer: list[Part] = []
    position = (
        post.meters
        if brief
        else [*filter(None, [post.headline]), *(m for m in post.meters if m != post.headline)]
    )
    if position and not (brief and cards and all(card.kind in ("notice", "start") for card in cards)):
        footer += [*([Divider()] if cards else []), *map(SmallPrint, position)]
    if post.keys:
        seals = wording.block("post.j2", "short_seals" if brief else "seals", post=post, digits=SEAL_DIGITS)
        footer += map(SmallPrint, seals)
    return footer


def call_blocks(item: OutboxItem, *, brief: bool = False) -> list[Block]:
    """Who is next and why, by when, and the buttons for it."""
    post = item.post
    blocks: list[Block] = [
        *paragraphs(wording.block("post.j2", "calls", post=post, reason=post.reason or post.threat))
    ]
    if post.due:
        blocks.append(SmallPrint(wording.line("post.j2", "deadline", due=Moment(post.due))))
    if post.buttons == "turn" or (post.buttons and not brief):
        blocks.append(Controls(next_rows(item.game_id, post)))
    return blocks
