"""A recap: a stretch of the log, what it changed for one seat, and how things stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from bot.documents import panel, status, wording
from bot.documents.blocks import (
    Card,
    Heading,
    Paragraph,
    Quote,
    SmallPrint,
    TextBlock,
    paragraphs,
)
from bot.documents.inline import Inline, Phrase
from bot.documents.story import bookends, log
from bot.documents.story.telling import Telling
from bot.referee import posting
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry
from rules.engine import GM, SeatId, series, text

MOST_IN_DIGEST = 25


@dataclass(frozen=True)
class _Change:
    sheet: str
    line: Phrase
    is_new: bool


def recap_cards(
    game: LoadedGame,
    seat: SeatId | None,
    entries: Sequence[Entry],
    earlier: LoadedGame | None,
    *,
    brief: bool,
) -> list[Card]:
    """`earlier` is the game as the seat's last move left it."""
    telling = Telling(game.meta.look, brief=brief)
    colour, cards = telling.story.colour, log.cards(entries, telling, seat)
    for card in (card for card in cards if card.kind == "start"):
        seen = game.seen_by(None)
        card.blocks = [] if brief else card.blocks
        bookends.open_with(card, telling, game.ruleset.opening(seen), game.ruleset.goal(seen), None)
    if brief or not cards:
        cards = [
            Card(
                [],
                [*_digest(cards, whole=game.ruleset.endless)] or [Paragraph("Nothing has happened.")],
                colour,
            )
        ]
    changes = wording.lines("recap.j2", changes=_changes(earlier, game, seat) if earlier and seat else [])
    if changes and seat:
        own = telling.face(game.current.seat(seat).character).colour
        cards.append(Card([Heading("What changed for you")], [*paragraphs(changes)], own))
    return [*cards, Card([Heading("Now")], [*paragraphs(_now(game, seat, brief=brief))], colour)]


def _now(game: LoadedGame, seat: SeatId | None, *, brief: bool) -> list[Inline]:
    ruleset, seen = game.ruleset, game.seen_by(None)
    headline = ruleset.headline(seen)
    if game.over:
        return [headline, *posting.closing_lines(game)]
    waiting = (
        [text("Waiting for {}.", series(map(game.current.seat, game.waiting())))] if game.waiting() else []
    )
    threats = [wording.line("post.j2", "threat", threat=threat)] if (threat := ruleset.threat(seen)) else []
    position = ruleset.meters(seen, None if seat == GM else seat) if brief else ()
    return [*threats, *(position or [headline]), *(panel.owed(game, seat) if seat else waiting)]


def _digest(cards: Sequence[Card], *, whole: bool) -> Iterator[TextBlock]:
    """A line for each turn and big moment. What people said, and what the GM did, is kept whole."""
    kept = [card for card in cards if card.kind != "round"]
    if len(kept) > MOST_IN_DIGEST:
        yield SmallPrint(f"{len(kept) - MOST_IN_DIGEST} earlier posts are left out. Details has them.")
    for card in kept[-MOST_IN_DIGEST:]:
        body = [block for block in card.blocks if isinstance(block, TextBlock)]
        titles = [block.text for block in card.head if isinstance(block, Heading)]
        if card.kind in ("speech", "whisper") and card.gist:
            yield from [Paragraph(card.gist), *body]
        elif whole or card.gist is None:
            yield from [*(Paragraph(Phrase("**{}**", (title,))) for title in titles), *body]
        else:
            yield Paragraph(card.gist)
            yield from (block for block in body if isinstance(block, Quote))


def _own_lines(game: LoadedGame, seat: SeatId) -> list[tuple[str, Phrase]]:
    sheets = [sheet for sheet in game.ruleset.sheets(game.seen_by(seat), seat) if sheet.seat == seat]
    return [(sheet.title, line) for sheet in sheets for line in status.sheet_lines(game.ruleset, sheet)]


def _changes(earlier: LoadedGame, game: LoadedGame, seat: SeatId) -> list[_Change]:
    if not earlier.current.started or all(seated.id != seat for seated in earlier.current.seats):
        return []
    before, now = _own_lines(earlier, seat), _own_lines(game, seat)
    old_words, new_words = ([(title, str(line)) for title, line in lines] for lines in (before, now))
    changes: list[_Change] = []
    for kind, old_start, old_end, start, end in SequenceMatcher(None, old_words, new_words).get_opcodes():
        if kind != "equal":
            changes += [_Change(title, line, is_new=False) for title, line in before[old_start:old_end]]
            changes += [_Change(title, line, is_new=True) for title, line in now[start:end]]
    return changes
