"""The status block, and the sheets in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.documents import wording
from bot.documents.blocks import (
    Card,
    Document,
    Heading,
    Paragraph,
    Part,
    SmallPrint,
    Spoiler,
    StoredImage,
    paragraphs,
)
from bot.documents.inline import Phrase
from bot.documents.story.telling import Telling
from bot.store.loaded_game import LoadedGame
from rules.engine import GM, AnyRuleset, Photo, Picture, Piece, Portrait, SeatId, Shape, Sheet, text
from rules.engine.text import plain


@dataclass
class StatusParts:
    summary: Card
    sheets: list[Sheet]
    turn_order: Sequence[Part]


def status_document(game: LoadedGame, viewer: SeatId | None = None) -> Document:
    parts = status_parts(game, viewer)
    sheets = sheet_cards(game, parts.sheets, folded=True)
    order = [Card([], [*parts.turn_order], parts.summary.colour)] if parts.turn_order else []
    return Document([parts.summary, *sheets, *order], game.people)


def status_parts(game: LoadedGame, viewer: SeatId | None = None) -> StatusParts:
    ruleset, seen, waiting = game.ruleset, game.seen_by(viewer), game.waiting()
    state = "over" if game.over else "paused" if game.paused else ""
    ending = [seen.ending.summary] if seen.ending else []
    sequence = [
        (name, _player(game, seat, name), seat in waiting)
        for name, seat in (() if game.over else ruleset.turn_sequence(seen))
    ]
    title = text("{} · {}", game.title, room.name) if (room := game.room_at(game.room)) else game.title
    heading = Heading(wording.line("status.j2", "heading", title=title, round=seen.round, state=state))
    lines = paragraphs([*ending, (headline := ruleset.headline(seen)), *ruleset.overview(seen, viewer)])
    meters = [SmallPrint(line) for line in ruleset.meters(game.seen_by(None), None) if line != headline]
    summary = Card([heading], [*lines, *meters], ruleset.story().colour)
    turn_order = paragraphs(wording.block("status.j2", "sequence", sequence=sequence))
    return StatusParts(summary, list(ruleset.sheets(seen, viewer)), turn_order)


def _player(game: LoadedGame, seat: SeatId | None, name: Piece) -> Piece:
    return game.player_of(seat) if seat and not game.goes_by(game.person_at(seat), plain(name)) else ""


def sheet_lines(ruleset: AnyRuleset, sheet: Sheet) -> list[Phrase]:
    return wording.lines(f"{ruleset.name}/sheet.j2", **sheet.fields)


def sheet_cards(game: LoadedGame, sheets: Iterable[Sheet], *, folded: bool) -> list[Card]:
    cards, telling = [], Telling(game.meta.look)
    for sheet in sheets:
        player = _player(game, sheet.seat, sheet.title) if sheet.seat != GM or game.person_at(GM) else ""
        title = wording.line(
            "status.j2", "sheet_title", title=sheet.title, player=player, summary=sheet.summary
        )
        lines, name = sheet_lines(game.ruleset, sheet), sheet.face or sheet.title
        card = Card([], [], telling.face(name).colour)
        if folded and lines:
            card.blocks.append(Spoiler(title, lines))
        else:
            card.head, card.blocks = [Paragraph(title)], [*paragraphs(lines)]
            # Whoever may read an NPC's sheet may see the face that a GM gave it.
            owner = game.meta.gms[0] if sheet.seat in (None, GM) and game.meta.gms else game.actor
            card.portrait = None if folded else telling.portrait(name, owner)
        cards.append(card)
    return cards


def picture_of(game: LoadedGame, viewer: SeatId | None = None) -> Picture | None:
    picture = game.ruleset.picture(game.seen_by(viewer), viewer) if game.current.started else None
    if not picture or not game.meta.portraits:
        return picture
    telling = Telling(game.meta.look)
    return replace(picture, shapes=tuple(_with_portrait(game, telling, shape) for shape in picture.shapes))


def _with_portrait(game: LoadedGame, telling: Telling, shape: Shape) -> Shape:
    if not isinstance(shape, Portrait):
        return shape
    owner = game.meta.gms[0] if shape.seat == GM and game.meta.gms else game.person_at(shape.seat)
    if not isinstance(sent := telling.portrait(shape.name, owner), StoredImage):
        return shape
    half, corners = shape.radius, shape.radius if shape.is_round else shape.radius / 3
    return Photo(shape.x - half, shape.y - half, 2 * half, 2 * half, sent.digest, radius=corners)


def map_of(game: LoadedGame, viewer: SeatId | None = None) -> Picture | StoredImage | None:
    """The game's own picture, or else the latest that a GM posted."""
    sent = StoredImage(game.here.image, "The GM's latest picture") if game.here.image else None
    return picture_of(game, viewer) or sent
