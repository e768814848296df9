"""Fits the status block into a few messages. The first holds all that changes with every turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import msgspec

from bot.documents.blocks import Block, Card, Controls, Document, File, Image, Part, SmallPrint, StoredImage
from bot.documents.status import StatusParts, sheet_cards
from bot.documents.tokens import turn_button
from bot.frontends.discord.cards import MOST_TEXT, card_pages
from bot.frontends.discord.frontend import DIALECT
from bot.frontends.discord.pages import Page
from bot.frontends.discord.posting.channel import digest
from bot.render.markup import render
from bot.render.messages import length
from bot.render.pictures import board_name
from bot.store.loaded_game import LoadedGame
from rules.engine import Picture, text

MOST_MESSAGES = 5  # Enough for the six fullest sheets of any refereed game.
ROOM = MOST_MESSAGES * MOST_TEXT
FEW_SHEETS = 10  # These are quicker to lay out than to measure first.
LONGEST_SIDE = 1200
MOST_AT_FIRST = 2300
STEP = 1400  # Messages end between sheets, so how much fits is found by trying.
THE_REST = text("Too much to pin, so some is left out. `/sheet` has each sheet, and `/status` has it all.")


@dataclass
class StatusMessage:
    """Its image is drawn, and attached, only if the message has changed."""

    page: Page
    image: Image | None = None
    digest: str = field(init=False)

    def __post_init__(self) -> None:
        shown = self.image.fingerprint if isinstance(self.image, Picture) else self.image
        self.digest = digest((msgspec.json.encode(self.page.cards), shown))

    def attach(self, file: File | None) -> None:
        self.page = replace(self.page, files=[file]) if file else self.page.without_files()


def status_messages(
    game: LoadedGame, parts: StatusParts, image: Picture | StoredImage | None, already_up: int = 0
) -> list[StatusMessage]:
    """It spreads over the messages that are up if it can, as taking one more means posting all anew."""
    if isinstance(image, StoredImage):  # It goes up again with every edit.
        image = replace(image, longest_side=LONGEST_SIDE)
    name = board_name(image) if isinstance(image, Picture) else "map.webp"
    files: dict[Image, File] = {image: File(name, b"", image.alt)} if image else {}
    document, pages = _fitted(game, parts, image, files)
    if not already_up and len(pages[0].text) > MOST_AT_FIRST:
        # Sheets grow, and a block that is posted anew lands under the call to the next player.
        already_up = 2
    most = MOST_TEXT
    while len(pages) < already_up and (most := most - 400) >= MOST_TEXT // 2:
        spread = card_pages(document, files, most_text=most)
        pages = spread if len(spread) <= min(already_up, MOST_MESSAGES) else pages
    return [StatusMessage(page, image if page.files else None) for page in pages]


def _size(game: LoadedGame, blocks: Sequence[Block]) -> int:
    return length(render(Document(blocks, game.people), DIALECT)) + 1


def _fitted(
    game: LoadedGame, parts: StatusParts, board: Image | None, files: dict[Image, File]
) -> tuple[Document, list[Page]]:
    sheets, size = dict[int, Card](), 0
    # Players' sheets are the last to be left out. Those that could never fit are not even laid out.
    for at, sheet in sorted(enumerate(parts.sheets), key=lambda each: not each[1].seat):
        if size > 4 * ROOM:
            break
        [sheets[at]] = sheet_cards(game, [sheet], folded=True)
        size += _size(game, [sheets[at]]) if len(parts.sheets) > FEW_SHEETS else 0
    document, room = _document(game, parts, board, sheets), ROOM
    if size > ROOM:
        document = _shortened(game, parts, board, sheets, room := room - STEP)
    while len(pages := card_pages(document, files)) > MOST_MESSAGES:
        document = _shortened(game, parts, board, sheets, room := room - STEP)
    return document, pages


def _shortened(
    game: LoadedGame, parts: StatusParts, board: Image | None, sheets: dict[int, Card], room: int
) -> Document:
    lines, order = _within(game, parts.summary.blocks, room // 3), _within(game, parts.turn_order, room // 4)
    room, kept = room - _size(game, [*parts.summary.head, *lines, *order]), {}
    for at, card in sheets.items():
        if (size := _size(game, [card])) <= room:
            kept[at], room = card, room - size
    shorter = StatusParts(Card(parts.summary.head, lines, parts.summary.colour), [], order)
    return _document(game, shorter, board, kept, [SmallPrint(THE_REST)])


def _within(game: LoadedGame, blocks: Sequence[Part], room: int) -> list[Part]:
    for at, block in enumerate(blocks):
        if (room := room - _size(game, [block])) < 0:
            return list(blocks[:at])
    return list(blocks)


def _document(
    game: LoadedGame,
    parts: StatusParts,
    board: Image | None,
    sheets: dict[int, Card],
    end: Sequence[Block] = (),
) -> Document:
    summary = parts.summary
    top = Card(summary.head, [*summary.blocks, *filter(None, [board]), *parts.turn_order], summary.colour)
    # A block that has grown is posted anew, under the call to the next player.
    buttons = [] if game.over else [Controls([[turn_button(game.id)]])]
    return Document([top, *(sheets[at] for at in sorted(sheets)), *end, *buttons], game.people)
