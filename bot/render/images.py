"""The picture files that people send. A GM's are passed on as they are, and a portrait is made anew."""

import io
from contextlib import suppress

from PIL import Image, ImageOps

from rules.engine import Refusal

LARGEST_IMAGE = 8_000_000
LONGEST_SIDE = 4096
LONGEST_JPEG_SIDE = 6000  # It can be decoded at an eighth of its size.
PORTRAIT_SIDE = 192
LARGEST_PORTRAIT = 19_000  # Bytes. It is uploaded again with every card that shows it.
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_NOT_A_PICTURE = "That file is not a picture that Turnpost can read. Send a PNG, JPEG, GIF or WebP."
_TOO_LARGE = (
    f"A picture for a portrait is at most {LONGEST_SIDE:,} pixels a side, or {LONGEST_JPEG_SIDE:,} as a JPEG. "
    "Crop or shrink that one, and send it again."
)


def image_name(data: bytes) -> str:
    signatures = {
        "png": data[:4] == b"\x89PNG",
        "jpg": data[:3] == b"\xff\xd8\xff",
        "gif": data[:4] == b"GIF8",
    }
    signatures["webp"] = data[:4] == b"RIFF" and data[8:12] == b"WEBP"
    for extension, matches in signatures.items():
        if matches:
            return f"picture.{extension}"
    raise Refusal(_NOT_A_PICTURE)


def portrait_of(data: bytes, background: str) -> bytes:
    """A small square JPEG of the first frame. It is painted on a new image, so no metadata comes along."""
    square = _square(decode(data, 2 * PORTRAIT_SIDE))
    made = Image.new("RGB", square.size, background)
    made.paste(square, mask=square if square.mode == "RGBA" else None)
    for quality in (88, 75, 55, 30, 10):
        file = io.BytesIO()
        made.save(file, "JPEG", quality=quality, optimize=True, subsampling=0 if quality > 80 else 2)
        if file.tell() <= LARGEST_PORTRAIT:
            break
    return file.getvalue()


def shrunk(data: bytes, side: int) -> tuple[bytes, tuple[int, int]] | None:
    """A WebP and its size, or None if it cannot be read. Only its pixels are kept, and not where it was taken."""
    try:
        image = as_rgba(decode(data, side))
    except Refusal:
        return None
    image.thumbnail((side, side))
    image.info.clear()
    image.save(out := io.BytesIO(), "WEBP", quality=80, method=2)
    return out.getvalue(), image.size


def decode(data: bytes, side: int) -> Image.Image:
    """The first frame, the right way up. A large JPEG comes smaller, but no smaller than `side`."""
    image_name(data)
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if max(image.size) > (LONGEST_JPEG_SIDE if image.format in ("JPEG", "MPO") else LONGEST_SIDE):
            raise Refusal(_TOO_LARGE)
        image.draft(None, (side, side))
        image.load()
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except Refusal:
        raise
    except Exception:  # Pillow's decoders have no one error for a bad file.
        raise Refusal("That picture is damaged or cut short. Save it again, and send the new file.") from None
    with suppress(Exception):  # A sound picture may have unsound EXIF.
        ImageOps.exif_transpose(image, in_place=True)
    return image


def as_rgba(image: Image.Image) -> Image.Image:
    return _in_eight_bits(image).convert("RGBA")


def _in_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # Converting it as it is would clip all but the darkest greys to white.
        image = image.point(lambda grey: grey / 257).convert("L")
        image.info.clear()
    return image


def _square(image: Image.Image) -> Image.Image:
    """The middle of a wide picture, or near the top of a tall one, where a face is likely to be."""
    side = min(image.size)
    left, top = (image.width - side) // 2, (image.height - side) // 5
    if image.width != image.height:
        image = image.crop((left, top, left + side, top + side))
    image = _in_eight_bits(image)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    is_pixel_art = side <= PORTRAIT_SIDE // 3
    return (image if image.mode == mode else image.convert(mode)).resize(
        (PORTRAIT_SIDE, PORTRAIT_SIDE),
        Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.LANCZOS,
        reducing_gap=2,
    )
