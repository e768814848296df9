"""Chooses the pictures that a book has room for, and makes their files."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, zip_longest
from typing import TypeVar

from bot.documents.blocks import Board, Card, Image, StoredImage
from bot.documents.earlier import board_picture
from bot.referee import faults
from bot.referee.referee import Referee
from bot.render import photos, pictures
from bot.render.images import shrunk
from bot.workers import on_loop
from rules.engine import Picture

T = TypeVar("T")

MOST_BOARDS = 24
MOST_BANNERS = 40
MOST_SENT = 30
MOST_PORTRAITS = 60
LONGEST_SIDE = 1400
PORTRAIT_SIDE = 160
MARKUP_BYTES = 200  # Around each picture.
ESCAPED_BYTES = 6  # The most that one character of alt text can take.

# Posts have a drawing thread and a cache of their own, so no book makes one wait.
_THREAD = ThreadPoolExecutor(1, "book-pictures")


@dataclass(frozen=True)
class Illustration:
    media_type: str
    data: bytes
    alt: str
    size: tuple[int, int]

    @property
    def bytes_in_page(self) -> int:
        return len(self.data) * 4 // 3 + len(self.alt) * ESCAPED_BYTES + MARKUP_BYTES


@dataclass
class Illustrations:
    portraits: dict[Image, Illustration] = field(default_factory=dict)
    pictures: dict[Image, Illustration] = field(default_factory=dict)
    some_left_out: bool = False  # For want of room, that is. One that is erased or broken does not count.


def evenly_spread(items: Sequence[T], most: int) -> list[T]:
    """With the first and the last, in such an order that any first few of them are evenly spread too."""
    count = min(len(items), most)
    kept = [items[round(at * (len(items) - 1) / max(count - 1, 1))] for at in range(count)]
    order = sorted(range(count), key=lambda at: (0 < at < count - 1, f"{at:08b}"[::-1]))
    return [kept[at] for at in order]


async def illustrate(referee: Referee, cards: Iterable[Card], room: int) -> Illustrations:
    """`room` is in bytes of the page. Portraits come first, and then each kind of picture in turn."""
    faces, uses = Counter[Image](), Counter[Image]()
    for card in cards:
        faces.update(filter(None, [card.portrait]))
        uses.update(block for block in card.blocks if isinstance(block, Image))
    limits = {Board: MOST_BOARDS, StoredImage: MOST_SENT, Picture: MOST_BANNERS}
    of_kind = {kind: [image for image in uses if type(image) is kind] for kind in limits}
    turns = zip_longest(*(evenly_spread(of_kind[kind], most) for kind, most in limits.items()))
    found = Illustrations(some_left_out=len(faces) > MOST_PORTRAITS)
    wanted = [(face, found.portraits, PORTRAIT_SIDE, 1) for face, _ in faces.most_common(MOST_PORTRAITS)]
    wanted += [(image, found.pictures, LONGEST_SIDE, uses[image]) for image in chain(*turns) if image]
    for image, kept, side, copies in wanted:
        if room <= 0:
            found.some_left_out = True
        elif made := await _made(referee, image, side):
            fits = made.bytes_in_page * copies <= room
            if fits:
                kept[image], room = made, room - made.bytes_in_page * copies
            # Only one that was made shows that there are any of its kind: some games have no board.
            is_of_many = kept is found.pictures and len(of_kind[type(image)]) > limits[type(image)]
            found.some_left_out |= is_of_many or not fits
    return found


async def _made(referee: Referee, image: Image | None, side: int) -> Illustration | None:
    """None if it is erased or cannot be drawn: the words matter more."""
    try:
        if isinstance(image, StoredImage):
            data = await referee.store.games.file(image.digest)
            if data and (sent := await _on_thread(partial(shrunk, data, side))):
                return Illustration("image/webp", sent[0], image.alt, sent[1])
            return await _made(referee, image.otherwise, side)
        picture = await board_picture(referee, image) if isinstance(image, Board) else image
        if not picture:
            return None
        files = {file: await referee.store.games.file(file) for file in photos.files_in(picture)}
        drawn = await _on_thread(partial(_draw, picture, files))
        media_type = "image/jpeg" if pictures.is_jpeg(picture) else "image/png"
        return Illustration(media_type, drawn, str(picture.alt), (picture.width, picture.height))
    except Exception as error:
        faults.record(error, "a book's picture")
        return None


def _draw(picture: Picture, files: Mapping[str, bytes | None]) -> bytes:
    sent = {file: pixels for file, data in files.items() if data and (pixels := photos.decoded(data))}
    return pictures.draw_with_photos(picture, sent) if sent else pictures.draw(picture)


@on_loop
async def _on_thread(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work)
