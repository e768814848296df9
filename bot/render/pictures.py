"""Draws a ruleset's shapes as a PNG."""

import io
from functools import cache, lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from bot.render.escape import one_line
from rules.engine import Box, Disc, Label, Line, Picture, Polygon, Shape

_ANCHORS = {"left": "lm", "centre": "mm", "right": "rm"}
_SMALLEST_SHARE = 0.85


def draw(picture: Picture) -> bytes:
    image = Image.new("RGB", (picture.width, picture.height), picture.background)
    pen = ImageDraw.Draw(image)
    for shape in picture.shapes:
        _draw_shape(image, pen, shape)
    out = io.BytesIO()
    # Boards have few colours, and a palette encodes several times faster and smaller.
    image.quantize(255, Image.Quantize.FASTOCTREE).save(out, "PNG", compress_level=1)
    return out.getvalue()


def _draw_shape(image: Image.Image, pen: ImageDraw.ImageDraw, shape: Shape) -> None:
    match shape:
        case Box():
            corners = (shape.x, shape.y, shape.x + shape.width, shape.y + shape.height)
            pen.rounded_rectangle(corners, shape.radius, shape.fill, shape.outline, shape.stroke)
        case Disc():
            pen.circle((shape.x, shape.y), shape.radius, shape.fill, shape.outline, shape.stroke)
        case Line():
            pen.line(shape.points, shape.colour, shape.stroke, joint="curve")
        case Polygon():
            # A wide outline on a polygon costs Pillow a mask as large as the whole picture.
            if shape.fill:
                pen.polygon(shape.points, shape.fill)
            if shape.outline:
                pen.line((*shape.points, *shape.points[:2]), shape.outline, shape.stroke, joint="curve")
        case Label():
            mask, left, top = _lettering(shape.text, shape.size, shape.bold, shape.align, shape.fit)
            image.paste(shape.colour, (round(shape.x) + left, round(shape.y) + top), mask)


@lru_cache(maxsize=1500)
def _lettering(
    text: str, size: int, bold: bool, align: str, fit: float | None
) -> tuple[Image.Image, int, int]:
    """Setting type is the slow part, and most labels are the same from one picture to the next."""
    text, smallest = one_line(text)[:200], round(size * _SMALLEST_SHARE)
    while fit and len(text) > 1 and _font(size, bold).getlength(text) > fit:
        if size > smallest:
            size -= 1
        else:
            text = text.removesuffix("…")[:-1].rstrip() + "…"
    font = _font(size, bold)
    left, top, right, bottom = map(int, font.getbbox(text, anchor=_ANCHORS[align]))
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, _ANCHORS[align])
    return mask, left, top


@cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    file = files("font_source_sans_pro") / "files" / f"SourceSansPro-{'Bold' if bold else 'Semibold'}.ttf"
    return ImageFont.truetype(str(file), size, layout_engine=ImageFont.Layout.BASIC)
