"""A whole game, from its title to its last sheets, for an export."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from bot.documents import status
from bot.documents.blocks import Block, Board, Card, Document, Heading, paragraphs
from bot.documents.earlier import game_after
from bot.documents.story import bookends, log
from bot.documents.story.telling import Telling
from bot.referee import faults, posting
from bot.referee.referee import Referee
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry
from rules.engine import Passage, Text, passage, runner, series, text
from rules.engine.model.events import Event
from rules.engine.text import Who


@dataclass
class WholeStory:
    game: LoadedGame
    entries: Sequence[Entry]  # Those that stand, and that the reader may have.
    opening: Passage
    goal: Text | None = None

    def cards(self, telling: Telling, *, pictures: bool = False) -> list[Card]:
        game = self.game
        cards = log.cards(self.entries, telling, everything=game.over, boards_of=game.id if pictures else 0)
        for card in (card for card in cards if card.kind == "start"):
            board = Board(game.id, game.entry_number(card.move)) if pictures else None
            bookends.open_with(card, telling, self.opening, self.goal, board)
        return cards

    def ending(self, telling: Telling) -> Card | None:
        game = self.game
        if not game.over:
            return None
        lines, finale = posting.closing_lines(game)[:-1], None
        with content_may_be_missing():
            finale = game.ruleset.finale(game.seen_by(None)) if game.current.ending else None
        highlights = bookends.highlights_of(self.entries, telling)
        return bookends.ending_card(telling, text("Game over"), lines, finale, highlights)


@contextmanager
def content_may_be_missing() -> Iterator[None]:
    """The log needs no ruleset, so it still goes out."""
    try:
        yield
    except LookupError as error:
        faults.record(error, "an export's frame")


async def read_story(referee: Referee, game: LoadedGame, entries: Sequence[Entry]) -> WholeStory:
    """The premise and the goal are those that the table was given at the start."""
    for entry in entries if game.over else ():
        entry.events = [_addressed(game, event) for event in entry.events]
    story = WholeStory(game, entries, passage(game.title))
    start = next((entry for entry in entries if isinstance(entry.input, runner.Start)), None)
    with content_may_be_missing():
        if start and (then := await game_after(referee, game.id, start.number)):
            seen = then.seen_by(None)
            story.opening, story.goal = then.ruleset.opening(seen), then.ruleset.goal(seen)
    return story


def _addressed(game: LoadedGame, event: Event) -> Event:
    """A line that was private may say "you", so it is given the names of whom it was for."""
    names = [game.meta.seats[seat].character for seat in event.audience or () if seat in game.meta.seats]
    if not names or event.room:
        return event
    return replace(event, text=text("For {}: {}", series(names), event.text))


def story_document(story: WholeStory) -> Document:
    """In words alone, with each event's working under its line."""
    game, telling = story.game, Telling(story.game.meta.look)
    seated = series(text("{}{}", seat, game.bracketed_player(seat.id)) for seat in game.current.seats)
    people = [text("**Players** {}", seated), text("**GM** {}", series(map(Who, game.meta.gms)))]
    blocks: list[Block] = [Heading(game.title), *paragraphs([*people, game.ruleset.credit])]
    blocks += [*story.cards(telling), *filter(None, [story.ending(telling)])]
    with content_may_be_missing():
        blocks += status.status_document(game).blocks if game.current.started else ()
    return Document(blocks, game.people)
