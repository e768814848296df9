import io
import random

import pytest
from PIL import Image

from bot.render.images import portrait_of
from rules.engine import Refusal

RED, BLUE, GREEN = (255, 0, 0), (0, 0, 255), (0, 255, 0)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def made(data):
    return Image.open(io.BytesIO(portrait_of(data, "#00ff00")))


def filled(mode, colour, size=(40, 40)):
    return Image.new(mode, size, colour)


PICTURES = {
    "one pixel": (saved(filled("RGB", RED, (1, 1))), RED),
    "a sliver": (saved(filled("RGB", RED, (1, 4096))), RED),
    "one bit": (saved(filled("1", 1)), (255, 255, 255)),
    "16 bits": (saved(filled("I;16", 100 * 257)), (100, 100, 100)),
    "CMYK": (saved(filled("CMYK", (0, 255, 255, 0)), "JPEG"), RED),
    "alpha": (saved(filled("RGBA", (*RED, 0))), GREEN),
    "grey with alpha": (saved(filled("LA", (0, 0))), GREEN),
    "a clear colour": (saved(filled("P", 0), "GIF", transparency=0), GREEN),
    "bad EXIF": (saved(filled("RGB", RED), "JPEG", exif=b"Exif\0\0nonsense"), RED),
    **{
        f"moving {kind}": (
            saved(filled("RGB", RED), kind, save_all=True, append_images=[filled("RGB", BLUE)]),
            RED,
        )
        for kind in ("GIF", "PNG", "WEBP", "MPO")
    },
}


@pytest.mark.parametrize("name", PICTURES)
def test_every_kind_of_picture_keeps_its_colour(name):
    data, colour = PICTURES[name]
    assert made(data).size == (192, 192)
    assert made(data).getpixel((96, 96)) == pytest.approx(colour, abs=6)


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    photo = filled("RGB", RED, (80, 80))
    photo.paste(BLUE, (40, 0, 80, 80))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Quux"  # Turn it clockwise; the camera's make.
    data = saved(photo, "JPEG", exif=exif, comment="Quux", icc_profile=b"Quux")
    assert made(data).getpixel((170, 20)) == pytest.approx(RED, abs=6)
    assert made(data).getpixel((20, 170)) == pytest.approx(BLUE, abs=6)
    assert b"Quux" not in portrait_of(data, "#00ff00")


def test_noise_is_still_small():
    noise = Image.frombytes("RGB", (192, 192), random.Random(1).randbytes(192 * 192 * 3))
    assert len(portrait_of(saved(noise), "#00ff00")) < 20_000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a picture"),
        (saved(filled("RGB", RED), "TIFF"), "not a picture"),
        (saved(filled("RGB", RED))[:60], "damaged"),
        (saved(filled("RGB", RED), "JPEG")[:300], "damaged"),
        (saved(filled("1", 0, (4097, 1))), "4,096 pixels a side"),
        (saved(filled("L", 0, (1, 6001)), "JPEG"), "6,000 as a JPEG"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        portrait_of(data, "#00ff00")
