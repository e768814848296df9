"""Fits the pictures that people sent into a board."""

import math

from PIL import Image, ImageDraw

from bot.render.images import as_rgba, decode
from rules.engine import Photo, Picture, Refusal

LONGEST_SIDE = 1600  # A board shows about half of the largest map, 900 pixels wide.


def files_in(picture: Picture) -> list[str]:
    return list(dict.fromkeys(shape.file for shape in picture.shapes if isinstance(shape, Photo)))


def decoded(data: bytes) -> Image.Image | None:
    """None if it cannot be read. Each pixel is a plain average, so none takes colour from beyond its edges."""
    try:
        image = as_rgba(decode(data, LONGEST_SIDE))
    except Refusal:
        return None
    size = min(image.width, LONGEST_SIDE), min(image.height, LONGEST_SIDE)
    return image.resize(size, Image.Resampling.BOX) if size != image.size else image


def fitted(source: Image.Image, photo: Photo, scale: int) -> tuple[Image.Image, Image.Image]:
    """Its pixels, and the mask to paste them through."""
    width, height = source.size
    if photo.blanked:
        source = source.copy()  # Before it is scaled, which would smear what is hidden into what is not.
        for left, top, right, bottom in photo.blanked:
            box = int(left * width), int(top * height), math.ceil(right * width), math.ceil(bottom * height)
            source.paste((0, 0, 0, 255), box)
    left, top, right, bottom = photo.part
    size = max(round(photo.width * scale), 1), max(round(photo.height * scale), 1)
    part = left * width, top * height, right * width, bottom * height
    image = source.resize(size, Image.Resampling.BICUBIC, part)
    if not photo.radius:
        return image, image
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), photo.radius * scale, 255)
    return image, mask
