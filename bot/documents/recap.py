"""A stretch of the log with its frame: a recap, or a whole game as a story."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from bot.documents import log, panel, status, wording
from bot.documents.blocks import Block, Document, Heading, paragraphs, section
from bot.documents.inline import Phrase
from bot.referee import faults, posting
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry
from rules.engine import SeatId, series, text
from rules.engine.text import Who


@dataclass(frozen=True)
class _Change:
    sheet: str
    line: Phrase
    is_new: bool


def recap_blocks(
    game: LoadedGame, seat: SeatId | None, entries: Sequence[Entry], earlier: LoadedGame | None
) -> list[Block]:
    """`earlier` is the game as the seat's last move left it."""
    waiting = (
        [text("Waiting for {}.", series(map(game.current.seat, game.waiting())))] if game.waiting() else []
    )
    now = posting.closing_lines(game) if game.over else panel.owed(game, seat) if seat else waiting
    changes = _changes(earlier, game, seat) if earlier and seat else []
    return [
        *(log.cards(entries, seat) or paragraphs([text("Nothing has happened.")])),
        *section("What changed for you", wording.lines("recap.j2", changes=changes)),
        *section("Now", [game.ruleset.headline(game.seen_by(None)), *now]),
    ]


def story_document(game: LoadedGame, entries: Sequence[Entry]) -> Document:
    seated = series(text("{} ({})", seat, game.player_of(seat.id)) for seat in game.current.seats)
    opening = [text("**Players** {}", seated), text("**GM** {}", series(map(Who, game.meta.gms)))]
    blocks = [
        Heading(game.title),
        *paragraphs([*opening, game.ruleset.credit]),
        *log.cards(entries, everything=game.over),
        *section("Game over", posting.closing_lines(game)[:-1]),
    ]
    try:
        blocks += status.status_document(game).blocks if game.current.started else ()
    except LookupError as error:
        faults.record(error, "an export's status block")  # The story needs no ruleset, so it still goes out.
    return Document(blocks, game.people)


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
