"""A whole game, from its title to its last sheets, for an export."""

from collections.abc import Sequence

from bot.documents import bookends, log, status
from bot.documents.blocks import Block, Board, Document, Heading, paragraphs
from bot.documents.telling import Telling
from bot.referee import faults, posting
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry
from rules.engine import series, text
from rules.engine.text import Who


def story_document(game: LoadedGame, entries: Sequence[Entry], *, pictures: bool = False) -> Document:
    telling, seen = Telling(game.meta.look), game.seen_by(None)
    seated = series(text("{} ({})", seat, game.player_of(seat.id)) for seat in game.current.seats)
    people = [text("**Players** {}", seated), text("**GM** {}", series(map(Who, game.meta.gms)))]
    cards = log.cards(entries, telling, everything=game.over, boards_of=game.id if pictures else 0)
    blocks: list[Block] = [Heading(game.title), *paragraphs([*people, game.ruleset.credit]), *cards]
    try:
        for card in (card for card in cards if card.kind == "start"):
            board = Board(game.id, card.move) if pictures else None
            bookends.open_with(card, telling, game.ruleset.opening(seen), game.ruleset.goal(seen), board)
        if game.current.ending:
            lines, highlights = posting.closing_lines(game), bookends.highlights_of(entries, telling)
            finale = game.ruleset.finale(seen)
            blocks.append(bookends.ending_card(telling, text("Game over"), lines[:-1], finale, highlights))
        blocks += status.status_document(game).blocks if game.current.started else ()
    except LookupError as error:
        faults.record(error, "an export's frame")  # The log needs no ruleset, so it still goes out.
    return Document(blocks, game.people)
