"""Puts the update together: the story, what went wrong, how the game stands, and who is up."""

from collections.abc import Sequence
from itertools import groupby

from bot.documents.blocks import Block, Heading, SmallPrint, Spoiler, paragraphs
from bot.documents.lobby import lobby_card
from bot.documents.status import sheet_cards, status_parts
from bot.documents.story.telling import Telling
from bot.frontends.forum.reading import marker
from bot.frontends.forum.report import Report
from bot.frontends.forum.update.calls import call_blocks
from bot.frontends.forum.update.dialects import Markup
from bot.frontends.forum.update.gathering import say
from bot.frontends.forum.update.writing import ForumWriter
from bot.referee import faults, lobby, posting
from bot.store.loaded_game import LoadedGame

ROOM_FOR_MARKERS = 200
PROBLEMS_AT_ONCE = 10


def update_parts(markup: Markup, report: Report, game: LoadedGame | None) -> list[str]:
    """One post, or as few as the forum's limit allows."""
    writer = ForumWriter(markup, game.people if game else {})
    problems = report.problems
    pieces = list[str]()
    for is_one_line, run in groupby(report.story, lambda piece: "\n" not in piece):
        pieces += _packed(list(run), markup.longest // 2 if is_one_line else 0, "\n")
    pieces += [
        "\n".join(problems[at : at + PROBLEMS_AT_ONCE]) for at in range(0, len(problems), PROBLEMS_AT_ONCE)
    ]
    if not game:
        pieces.append(writer.write(paragraphs(say("no_game"))))
    elif game.unavailable:
        pieces.append(writer.write(paragraphs([str(game.unavailable)])))
    else:
        with faults.passing_over("the foot of an update"):
            pieces += _standing(writer, markup, game, report)
        if game.current.started and not game.over:
            pieces.append(ForumWriter(markup, game.people, pings=True).write(call_blocks(game)))
    pieces.append(writer.write([*map(SmallPrint, say("seals", seals=report.seals))]))
    bodies = _packed([piece for piece in pieces if piece], markup.longest - ROOM_FOR_MARKERS)
    return [_between_markers(markup, body, at, len(bodies)) for at, body in enumerate(bodies, 1)]


def private_message(markup: Markup, lines: Sequence[str]) -> str:
    """It has the markers too, since a reply often quotes it whole."""
    return _between_markers(markup, "\n\n".join(lines), 1, 1)


def _between_markers(markup: Markup, body: str, at: int, count: int) -> str:
    part = f" {at} of {count}" if count > 1 else ""
    opening, closing = (
        line.join(markup.dialect.small_print) for line in (marker.OPENING + part, marker.CLOSING)
    )
    return f"{opening}\n{marker.defuse(body)}\n{closing}"


def _standing(writer: ForumWriter, markup: Markup, game: LoadedGame, report: Report) -> list[str]:
    if not game.current.started:
        card = lobby_card(game.id, lobby.summary(game), Telling(game.meta.look), pictured=False)
        return [writer.write([card])]
    parts = status_parts(game)
    summary: list[Block] = [parts.summary, *parts.turn_order]
    if game.over:
        summary = [*parts.summary.head]  # The ending has said how it came out.
    elif count := posting.view(game, game.ruleset.live_card):
        summary = [Heading(count.title), *paragraphs(count.lines)]
    folded = [
        block for each in sheet_cards(game, parts.sheets, folded=True) for block in (*each.head, *each.blocks)
    ]
    if report.has_opening and not game.over:
        folded.append(Spoiler("How to play", game.ruleset.how_to_play))
    sheets = [
        line
        for block in folded
        for line in (writer.lines(block) if isinstance(block, Spoiler) else [writer.write([block])])
    ]
    return [writer.write(summary), *_packed(sheets, markup.longest // 2, "\n")]


def _packed(pieces: Sequence[str], longest: int, between: str = "\n\n") -> list[str]:
    """Each piece closes its own tags, so it goes whole."""
    groups, size = list[list[str]](), 0
    for piece in pieces:
        length = len(piece) + len(between) + piece.count("\n") + 2  # A browser sends a line break as two.
        if not groups or size + length > longest:
            groups.append([])
            size = 0
        groups[-1].append(piece)
        size += length
    return [between.join(group) for group in groups]
