"""Dice that can be checked afterwards: HMAC-SHA256 of a key and a counter."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal, TypeVar

from msgspec import Struct

from rules.engine.text import Faces, Text, text

T = TypeVar("T")
_SPAN = 1 << 64


class Die(Struct, array_like=True, omit_defaults=True, gc=False):
    """One face and where it came from. An overridden die keeps its key, its counter and what it `was`."""

    face: int
    source: Literal["key", "gm", "override"]
    key: str = ""
    counter: int = 0
    was: int = 0


class Roll(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What `t.roll` gives. As a `Piece` it shows its faces, and the number by which a GM overrides it.

    Not promised: `__init__`, `free`, `bonus`, `mark`.
    """

    number: int
    label: Text
    sides: int
    dice: list[Die]  # One entry for each die. Read them through `faces`.
    subject: str = ""
    by: str = ""
    names: tuple[str, ...] = ()
    audience: tuple[str, ...] | None = None
    free: bool = False  # Typed as dice notation, so it has a bonus that a GM can correct.
    bonus: int | None = None  # That correction: it stands in for the bonus as typed.
    key: str = ""  # What a replay knows it by. Schema 1 stored none: see `Ruleset.upgrade_roll`.

    @property
    def faces(self) -> list[int]:
        """Each from 1 to `sides`."""
        return [die.face for die in self.dice]

    @property
    def total(self) -> int:
        """The sum of the faces."""
        return sum(self.faces)

    @property
    def shown(self) -> list[str]:
        """The faces as words, by their `names` if they have any."""
        return [self.names[face - 1] if self.names else str(face) for face in self.faces]

    def at_least(self, target: int) -> int:
        """How many dice show this or more."""
        return sum(face >= target for face in self.faces)

    @property
    def mark(self) -> str:
        sources = [die.source for die in self.dice]
        if "override" in sources or self.bonus is not None:
            return "overridden"
        return "set by the GM" if "gm" in sources else ""

    def as_text(self) -> Text:
        return text("{}", Faces(self.number, " ".join(self.shown), self.mark) if self.dice else "no dice")


def derive_key(master: str, name: str) -> bytes:
    return hmac.digest(master.encode(), name.encode(), "sha256")


def key_hash(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def face_of(key: bytes, counter: int, sides: int) -> int:
    # The stream's first number nearly always serves, and is had at half the cost without the stream.
    first = int.from_bytes(hmac.digest(key, b"%d:0" % counter, "sha256")[:8])
    return (first % sides if first < _SPAN - _SPAN % sides else Stream(key, counter).below(sides)) + 1


class Stream:
    """The `luck` that stand-ins and `guess` are handed: unbiased choices that spend none of the game's dice."""

    def __init__(self, key: bytes, counter: int = 0) -> None:
        self._numbers = self._generate(key, counter)

    @staticmethod
    def _generate(key: bytes, counter: int) -> Iterator[int]:
        for block in count():
            digest = hmac.digest(key, f"{counter}:{block}".encode(), "sha256")
            for start in range(0, 32, 8):
                yield int.from_bytes(digest[start : start + 8])

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound` - 1."""
        # The uneven tail of the range is thrown away, so that no value is favoured.
        limit = _SPAN - _SPAN % bound
        return next(number for number in self._numbers if number < limit) % bound

    def choice(self, items: Sequence[T]) -> T:
        """One of them."""
        return items[self.below(len(items))]

    def shuffle(self, items: list[T]) -> None:
        """In place."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
