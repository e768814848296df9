"""Turns a document's images into files: it draws them on one thread, or fetches them from the store."""

import asyncio
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from cachetools import LRUCache
from PIL.Image import Image as Pixels

from bot.documents.blocks import Board, File, Image, StoredImage
from bot.documents.earlier import board_picture
from bot.documents.story.art import BANNER
from bot.referee import faults
from bot.referee.referee import Referee
from bot.render import photos, pictures
from bot.render.images import image_name, shrunk
from bot.workers import in_worker, on_loop, with_workers
from rules.engine import Picture
from rules.engine.model.files import OWN_PICTURES

ART_BYTES_KEPT = 6_000_000
PHOTO_BYTES_KEPT = 12_000_000  # The largest map, with the portraits on it.
BOARDS_KEPT = 4  # A round's summary and the status block show the same one.


class Images:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._thread = ThreadPoolExecutor(1, "drawing")  # One, so that moves never queue behind pictures.
        self._art = LRUCache[bytes, bytes](ART_BYTES_KEPT, lambda data: len(data) + 200)
        self._boards = LRUCache[bytes, bytes](BOARDS_KEPT)
        self._photos = LRUCache[str, Pixels](PHOTO_BYTES_KEPT, lambda image: 4 * image.width * image.height)
        referee.eraser.caches += [
            self._art.clear,
            self._boards.clear,
            self._photos.clear,
            self._count_erasure,
        ]
        self._erasures = 0

    def _count_erasure(self) -> None:
        self._erasures += 1

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    @on_loop
    async def draw(self, picture: Picture) -> bytes:
        kept, key = self._art if picture.height <= BANNER[1] else self._boards, picture.fingerprint
        if data := kept.get(key):
            return data
        erasures = self._erasures
        sent = {file: pixels for file in photos.files_in(picture) if (pixels := await self._photo(file))}
        draw = partial(pictures.draw_with_photos, picture, sent) if sent else partial(pictures.draw, picture)
        data = await asyncio.get_running_loop().run_in_executor(self._thread, draw)
        if erasures == self._erasures:  # Or it may hold what was erased while it was being drawn.
            kept[key] = data
            self._photos.update(sent)
        return data

    async def _photo(self, file: str) -> Pixels | None:
        if kept := self._photos.get(file):
            return kept
        own = OWN_PICTURES.get(file)
        if not (data := await (in_worker(own) if own else self._referee.store.games.file(file))):
            return None
        return await asyncio.get_running_loop().run_in_executor(self._thread, photos.decoded, data)

    async def _shrunk(self, image: StoredImage) -> bytes | None:
        if (key := image.digest.encode()) not in self._art:
            if not (data := await self._referee.store.games.file(image.digest)):
                return None
            made = await asyncio.get_running_loop().run_in_executor(
                self._thread, shrunk, data, image.longest_side
            )
            # One that cannot be read is remembered too, so that it is not fetched again for every edit.
            self._art[key] = made[0] if made and len(made[0]) < ART_BYTES_KEPT // 2 else b""
        return self._art[key]

    async def files(self, images: Iterable[Image]) -> dict[Image, File]:
        """One that is erased, or that cannot be drawn, is left out: the words matter more."""
        found: dict[Image, File] = {}
        for image in images:
            try:
                found |= {image: file} if (file := await self._file(image)) else {}
            except faults.CAUGHT as error:
                faults.record(error, "a picture")
        return found

    async def _file(self, image: Image | None) -> File | None:
        if isinstance(image, StoredImage) and image.longest_side:
            return File("map.webp", data, image.alt) if (data := await self._shrunk(image)) else None
        if isinstance(image, StoredImage):
            data = await self._referee.store.games.file(image.digest)
            return File(image_name(data), data, image.alt) if data else await self._file(image.otherwise)
        picture = (
            await with_workers(board_picture(self._referee, image)) if isinstance(image, Board) else image
        )
        if not picture:
            return None
        data = await self.draw(picture)
        name = "art.png" if picture.height <= BANNER[1] else pictures.board_name(picture)
        return File(name, data, picture.alt)
