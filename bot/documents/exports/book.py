"""A whole game, arranged as a book: its cast, its premise, a chapter for each round, and how it ended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from itertools import accumulate, groupby

from bot.documents import status
from bot.documents.blocks import Board, Card, Heading, Paragraph, People, SmallPrint, TextBlock
from bot.documents.exports.whole_story import WholeStory, content_may_be_missing
from bot.documents.inline import Inline, joined
from bot.documents.story.telling import Telling
from bot.store.loaded_game import LoadedGame
from bot.store.records import NOBODY, move_number
from rules.engine import series, text
from rules.engine.text import Who


@dataclass(slots=True)
class Item:
    """A card as the channel had it, and its text as Details gives it."""

    card: Card
    in_full: Sequence[TextBlock] = ()


@dataclass
class Chapter:
    title: str
    items: list[Item]

    @property
    def teaser(self) -> Inline:
        """The headline of its first big moment, or else of its first scene with a board, or of its first turn."""
        headlines = [
            ((card.kind != "moment", not _has_board(card)), card.head[0].text)
            for card in (item.card for item in self.items)
            # A turn with no story has only its player's name, over a line of small print.
            if card.kind in ("turn", "moment", "ending") and (card.gist or len(card.head) == 1)
            if card.head and isinstance(card.head[0], Heading)
        ]
        return min(headlines, key=lambda each: each[0])[1] if headlines else ""


@dataclass
class Book:
    title: Inline
    subtitle: Inline
    icon: str
    colour: str
    days: tuple[date, date] | None  # Of the first card and the last, in UTC.
    cast: list[Card]
    gms: Inline
    credit: Inline
    over: bool
    people: People
    premise: Item | None = None
    chapters: list[Chapter] = field(default_factory=list)

    def cards(self) -> Iterator[Card]:
        yield from self.cast
        yield from [self.premise.card] if self.premise else ()
        yield from (item.card for chapter in self.chapters for item in chapter.items)


def book_of(story: WholeStory) -> Book:
    game = story.game
    telling = Telling(game.meta.look, brief=True)
    twins = zip(story.cards(telling, pictures=True), story.cards(Telling(game.meta.look)), strict=True)
    items = [Item(card, [b for b in full.blocks if isinstance(b, TextBlock)]) for card, full in twins]
    moves = {item.card.move for item in items}
    numbered = ((move_number(entry.number), entry) for entry in reversed(story.entries))
    days = {move: datetime.fromtimestamp(entry.at, UTC).date() for move, entry in numbered if move in moves}
    book = Book(
        title=game.title,
        subtitle=_subtitle(story),
        icon=telling.story.icon,
        colour=telling.story.colour,
        days=(min(days.values()), max(days.values())) if days else None,
        cast=_cast(game, telling),
        gms=series(map(Who, game.meta.gms)) if game.meta.gms else "",
        credit=game.ruleset.credit,
        over=game.over,
        people=game.people,
    )
    start = next((at for at, item in enumerate(items) if item.card.kind == "start"), len(items))
    if start < len(items):
        book.premise = items[start]
        book.premise.card.blocks.sort(key=lambda block: isinstance(block, Board))  # A book opens with words.
    ending = story.ending(telling)
    chapters = [
        Chapter("Before the game", items[:start]),
        *_chapters(story, items[start + 1 :], days),
        Chapter("The end", [Item(ending)] if ending else []),
        Chapter(
            "The final sheets" if game.over else "How things stand", [*map(Item, _sheets(game, telling))]
        ),
    ]
    book.chapters = [chapter for chapter in chapters if chapter.items]
    return book


def _subtitle(story: WholeStory) -> Inline:
    """The ruleset's title and the premise's, less any that is said already."""
    game = story.game
    titles = {
        str(title): title for title in (game.title, text("{}", game.ruleset.title), story.opening.title)
    }
    return joined(rest, " · ") if (rest := list(titles.values())[1:]) else ""


def _has_board(card: Card) -> bool:
    return any(isinstance(block, Board) for block in card.blocks)


def _cast(game: LoadedGame, telling: Telling) -> list[Card]:
    return [
        Card(
            [Paragraph(text("**{}**", seat)), SmallPrint(game.player_of(seat.id))],
            colour=telling.face(seat.character).colour,
            portrait=telling.portrait(seat.character, game.person_at(seat.id)),
        )
        for seat in game.current.seats
    ]


def _chapters(story: WholeStory, items: Sequence[Item], days: dict[int, date]) -> list[Chapter]:
    rounds = _rounds(story, [item.card for item in items])
    titles = [f"Round {number}" if number else "The story" for number in rounds]
    months = [f"{days[item.card.move]:%B %Y}" for item in items]
    if len(set(titles)) == 1 and len(set(months)) > 1:  # A table that keeps no rounds.
        titles = months
    runs = groupby(zip(titles, items, strict=True), lambda pair: pair[0])
    return [Chapter(title, [item for _, item in run]) for title, run in runs]


def _rounds(story: WholeStory, cards: Sequence[Card]) -> list[int]:
    """The round that each card belongs to. They never fall, though words outlive a rewind of their round."""
    # A room counts its own rounds, so its cards go with the next of the game's channel.
    began_in = {move_number(e.number): 0 if e.room else e.round for e in reversed(story.entries)}
    now, rounds = story.game.current.round, list[int]()
    for move, run in groupby(cards, lambda card: card.move):
        of_move = list(run)
        # A move may close a round, at its summary or else at a new scene. The next move says which one follows.
        ends = [at + 1 for at, card in enumerate(of_move) if card.kind == "round"]
        ends += [at for at, card in enumerate(of_move) if at and card.kind == "turn" and _has_board(card)]
        end = next(iter(ends), len(of_move))
        rounds += [began_in[move] or now] * end + [now] * (len(of_move) - end)
    return [*accumulate(reversed(rounds), min, initial=now)][:0:-1]


def _sheets(game: LoadedGame, telling: Telling) -> list[Card]:
    cards: list[Card] = []
    with content_may_be_missing():
        if game.current.started:
            parts = status.status_parts(game)
            parts.summary.blocks.append(Board(game.id, game.meta.head))
            sheets = status.sheet_cards(game, parts.sheets, folded=False)
            for card, sheet in zip(sheets, parts.sheets, strict=True):
                # As the table knows them, whoever asked for the book.
                player = game.person_at(sheet.seat) if sheet.seat else NOBODY
                card.portrait = telling.portrait(sheet.face or sheet.title, player)
            cards = [parts.summary, *sheets]
    return cards
