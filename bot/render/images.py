"""Recognises the picture files that a GM may post. They are passed on, never decoded."""

from rules.engine import Refusal

LARGEST_IMAGE = 8_000_000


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
    raise Refusal("That file is not a picture. Send a PNG, JPEG, GIF or WebP.")
