"""Stores each commit's state as its difference from its parent's, with a whole one now and then."""

import sqlite3
import sys
import zlib
from dataclasses import dataclass

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SHORTEST_CHAIN = 50
LONGEST_CHAIN = 250
BYTES_PER_LINK = 512
QUICK_BYTES = 1_000_000
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"  # Schema 1 used zlib, whose first byte is never this.

_CHAIN = """
WITH RECURSIVE chain AS (
    SELECT number, base, state FROM entries WHERE game = :game AND number = :number
    UNION ALL
    SELECT entries.number, entries.base, entries.state FROM chain
    JOIN entries ON game = :game AND entries.number = chain.base WHERE chain.base < chain.number
)
SELECT state FROM chain ORDER BY number
"""


@dataclass(frozen=True)
class Snapshot:
    number: int = 0
    state: bytes = b""
    depth: int = 0  # How many differences lie between it and a whole state.

    def followed_by(self, number: int, state: bytes) -> "Snapshot":
        """A larger state is stored whole less often, so that its share of each move stays small."""
        longest = min(max(len(state) // BYTES_PER_LINK, SHORTEST_CHAIN), LONGEST_CHAIN)
        return Snapshot(number, state, self.depth + 1 if self.state and self.depth < longest else 0)


def pack(snapshot: Snapshot, parent: Snapshot) -> tuple[int, bytes]:
    """The entry that is needed to unpack it, which may be its own, and the bytes to store."""
    setting = zstd.CompressionParameter
    options: dict[int, int] = {setting.checksum_flag: 1}
    if not snapshot.depth:
        return snapshot.number, zstd.compress(snapshot.state, options=options)
    # The window must reach back over the whole parent, and matches that far off need a search of their own.
    options[setting.window_log] = max((len(parent.state) + len(snapshot.state)).bit_length(), 10)
    options[setting.enable_long_distance_matching] = 1
    options[setting.compression_level] = 1
    prefix = zstd.ZstdDict(parent.state, is_raw=True).as_prefix
    return parent.number, zstd.compress(snapshot.state, options=options, zstd_dict=prefix)


@dataclass(frozen=True)
class Chain:
    """A whole state, then each difference that leads from it to one commit."""

    number: int
    links: list[bytes]

    def unpack(self) -> Snapshot:
        state = b""
        for packed in self.links:
            state = _unpack(packed, state)
        return Snapshot(self.number, state, len(self.links) - 1)

    @property
    def is_long(self) -> bool:
        """Whether unpacking may take more than a few milliseconds."""
        return sum(map(_unpacked_size, self.links)) > QUICK_BYTES


def fetch(db: sqlite3.Connection, game_id: int, number: int) -> Chain:
    return Chain(number, [packed for (packed,) in db.execute(_CHAIN, {"game": game_id, "number": number})])


def _unpacked_size(packed: bytes) -> int:
    if packed.startswith(ZSTD_MAGIC):
        return zstd.get_frame_info(packed).decompressed_size or 0
    return len(packed) * 100  # zlib does not say.


def _unpack(packed: bytes, base: bytes) -> bytes:
    if packed.startswith(ZSTD_MAGIC):
        return zstd.decompress(packed, zstd.ZstdDict(base, is_raw=True).as_prefix if base else None)
    return zlib.decompressobj(zdict=base).decompress(packed) if base else zlib.decompress(packed)
