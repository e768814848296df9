"""Packs a post's frame, which is too short to compress without a head start. Those before schema 8 are plain."""

import zlib

_PACKED = b"\0"  # A plain one starts with a digit or a line break.
_WINDOW = -11  # Raw deflate, with little to set up.
# Part of the stored format. It may never change.
_USUAL = (
    b'"room":{"key":"","name":,"people":[],"private":true,"has_turns":true},"has_map":true,'
    b'"keys":[["public-","called":["Free play"]],"awaited":[["The GM",1,"turn"]],"ping":[1],"due":1,'
    b'"buttons":"turn","cards":true,"meters":[["t","{} {}","threat":["t","{} will act later this round.",'
    b'"{} to act.",[["t","{}, {} and {}",[["q",\n{"entries":[],"headline":["t","{}",[["t","{}: {} to act",'
    b'["Round 1",["t","{}",[["q",]]]]]]],'
)


def pack(blob: bytes) -> bytes:
    packer = zlib.compressobj(wbits=_WINDOW, memLevel=4, zdict=_USUAL)
    return _PACKED + packer.compress(blob) + packer.flush()


def unpack(stored: bytes) -> bytes:
    if not stored.startswith(_PACKED):
        return stored
    return zlib.decompressobj(_WINDOW, zdict=_USUAL).decompress(stored[1:])
