"""The first card of a game and its last: the premise, and the result with its highlights."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.documents import wording
from bot.documents.blocks import Board, Card, Divider, Heading, Paragraph, Part, SmallPrint, paragraphs
from bot.documents.inline import Inline
from bot.documents.story import art
from bot.documents.story.telling import Telling
from bot.referee.posting import CLOSED
from bot.store.records import Entry
from rules.engine import Passage, Text
from rules.engine.text import plain

MOST_HIGHLIGHTS = 5

Highlight = tuple[int, str, Inline]  # A round, an icon and a headline.


def open_with(card: Card, telling: Telling, opening: Passage, goal: Text | None, board: Board | None) -> None:
    """Turns the start's own card into the opening."""
    card.head = [
        Heading(opening.title),
        *(SmallPrint(old.text) for old in card.head if isinstance(old, Heading)),
    ]
    card.portrait = telling.portrait(opening.face) if opening.face else None
    premise: list[Part] = [*paragraphs(opening.lines if telling.narration else ())]
    premise += [Paragraph(wording.line("post.j2", "goal", goal=goal))] if goal else []
    rest = [block for block in card.blocks if not isinstance(block, Board)]
    card.blocks = [*filter(None, [board]), *premise, *rest]  # So that the words end up nearest to the button.


def ending_card(
    telling: Telling,
    title: Text,
    lines: Sequence[Text],
    finale: Passage | None,
    highlights: Sequence[Highlight],
) -> Card:
    told = finale if telling.narration else None
    card = Card(
        [Heading(wording.line("post.j2", "ending", title=title, finale=told))], [], telling.story.colour
    )
    card.kind = "ending"
    if told and told.face:
        face = telling.face(told.face)
        card.colour = face.colour
        card.blocks.append(art.banner(face, "🏁", plain(told.face)))
    best = wording.block("post.j2", "highlights", highlights=highlights)
    parts: list[Sequence[Inline]] = [told.lines if told else (), lines or [CLOSED], best]
    for at, part in enumerate(filter(None, parts)):
        card.blocks += [Divider()] if at else []
        card.blocks += paragraphs(part)
    return card


def highlights_of(entries: Iterable[Entry], telling: Telling) -> list[Highlight]:
    """The public events of the highest rank, in their order. A kind of event that is there already counts less."""
    found: list[tuple[int, str, Highlight]] = []
    for entry in entries:
        for event in entry.events:
            if event.weight == "major" and event.audience is None and event.kind != "heading":
                told = telling.tell(event, entry.number)
                if told.beat and told.headline:
                    found.append((told.beat.rank, event.topic, (entry.round, told.beat.icon, told.headline)))
    seen, scores = Counter[str](), {}
    for at, (rank, topic, _) in sorted(enumerate(found), key=lambda each: (-each[1][0], -each[0])):
        scores[at] = seen[topic], -rank
        seen[topic] += 1
    return [found[at][2] for at in sorted(sorted(scores, key=scores.__getitem__)[:MOST_HIGHLIGHTS])]
