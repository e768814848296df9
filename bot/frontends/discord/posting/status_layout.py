"""Fits the status block into a few messages of plain text, since embeds can be hidden."""

from bot.documents.blocks import Block, Document, SmallPrint
from bot.documents.status import StatusParts, sheet_blocks, status_parts
from bot.frontends.discord.frontend import DIALECT
from bot.render.markup import render
from bot.render.messages import LONGEST_MESSAGE, length, split
from bot.store.loaded_game import LoadedGame
from rules.engine import text

MOST_MESSAGES = 9  # Enough for the six fullest sheets of any refereed game.
ROOM = MOST_MESSAGES * LONGEST_MESSAGE
STEP = 700  # Messages end between sheets, so how much fits is found by trying.
THE_REST = text("Too much to pin, so some is left out. `/sheet` has each sheet, and `/status` has it all.")


def status_messages(game: LoadedGame, already_up: int = 0) -> list[str]:
    """It spreads over the messages that are up if it can, as taking one more means posting all anew."""
    document, messages = _fitted(game)
    most = LONGEST_MESSAGE
    while len(messages) < already_up and (most := most - 200) >= LONGEST_MESSAGE // 2:
        spread = _split(document, most)
        messages = spread if len(spread) <= min(already_up, MOST_MESSAGES) else messages
    return messages


def _split(document: Document, most: int = LONGEST_MESSAGE) -> list[str]:
    return [message.text for message in split(document, DIALECT, most)]


def _size(game: LoadedGame, blocks: list[Block]) -> int:
    return length(render(Document(blocks, game.people), DIALECT)) + 1


def _fitted(game: LoadedGame) -> tuple[Document, list[str]]:
    parts = status_parts(game)
    sheets, size = dict[int, list[Block]](), 0
    # Players' sheets are the last to be left out. Those that could never fit are not even laid out.
    for at, sheet in sorted(enumerate(parts.sheets), key=lambda each: not each[1].seat):
        if size > 4 * ROOM:
            break
        sheets[at] = sheet_blocks(game, [sheet], folded=True)
        size += _size(game, sheets[at])
    document, room = _document(game, parts.summary, sheets, parts.turn_order), ROOM
    if size > ROOM:
        document = _shortened(game, parts, sheets, room := room - STEP)
    while len(messages := _split(document)) > MOST_MESSAGES:
        document = _shortened(game, parts, sheets, room := room - STEP)
    return document, messages


def _shortened(game: LoadedGame, parts: StatusParts, sheets: dict[int, list[Block]], room: int) -> Document:
    summary, order = _within(game, parts.summary, room // 3), _within(game, parts.turn_order, room // 4)
    room, kept = room - _size(game, [*summary, *order]), {}
    for at, blocks in sheets.items():
        if (size := _size(game, blocks)) <= room:
            kept[at], room = blocks, room - size
    return _document(game, summary, kept, [*order, SmallPrint(THE_REST)])


def _within(game: LoadedGame, blocks: list[Block], room: int) -> list[Block]:
    for at, block in enumerate(blocks):
        if (room := room - _size(game, [block])) < 0:
            return blocks[:at]
    return blocks


def _document(
    game: LoadedGame, top: list[Block], sheets: dict[int, list[Block]], end: list[Block]
) -> Document:
    return Document([*top, *(block for at in sorted(sheets) for block in sheets[at]), *end], game.people)
