"""The status block, and the sheets in it."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.documents import wording
from bot.documents.blocks import Block, Document, Heading, Spoiler, paragraphs
from bot.documents.inline import Phrase
from bot.store.loaded_game import LoadedGame
from rules.engine import GM, AnyRuleset, Picture, SeatId, Sheet


@dataclass
class StatusParts:
    summary: list[Block]
    sheets: list[Sheet]
    turn_order: list[Block]


def status_document(game: LoadedGame, viewer: SeatId | None = None) -> Document:
    parts = status_parts(game, viewer)
    sheets = sheet_blocks(game, parts.sheets, folded=True)
    return Document([*parts.summary, *sheets, *parts.turn_order], game.people)


def status_parts(game: LoadedGame, viewer: SeatId | None = None) -> StatusParts:
    ruleset, seen, waiting = game.ruleset, game.seen_by(viewer), game.waiting()
    state = "over" if game.over else "paused" if game.meta.paused else ""
    ending = [seen.ending.summary] if seen.ending else []
    sequence = [
        (name, game.player_of(seat) if seat else "", seat in waiting)
        for name, seat in (() if game.over else ruleset.turn_sequence(seen))
    ]
    summary = [
        Heading(wording.line("status.j2", "heading", title=game.title, round=seen.round, state=state)),
        *paragraphs([*ending, ruleset.headline(seen), *ruleset.overview(seen, viewer)]),
    ]
    turn_order = paragraphs(wording.block("status.j2", "sequence", sequence=sequence))
    return StatusParts(summary, list(ruleset.sheets(seen, viewer)), turn_order)


def sheet_lines(ruleset: AnyRuleset, sheet: Sheet) -> list[Phrase]:
    return wording.lines(f"{ruleset.name}/sheet.j2", **sheet.fields)


def sheet_blocks(game: LoadedGame, sheets: Iterable[Sheet], *, folded: bool) -> list[Block]:
    blocks: list[Block] = []
    for sheet in sheets:
        player = game.player_of(sheet.seat) if sheet.seat and (sheet.seat != GM or game.person_at(GM)) else ""
        title = wording.line("status.j2", "sheet_title", title=sheet.title, player=player)
        lines = sheet_lines(game.ruleset, sheet)
        blocks += [Spoiler(title, lines)] if folded and lines else paragraphs([title, *lines])
    return blocks


def picture_of(game: LoadedGame, viewer: SeatId | None = None) -> Picture | None:
    return game.ruleset.picture(game.seen_by(viewer), viewer) if game.current.started else None
