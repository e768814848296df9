"""Text that can be stored now and laid out later, in any dialect."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import LiteralString, Protocol

from msgspec import Struct

MARKUP = re.compile(r"\*\*|~~|`|\*")


class UserText(str):
    """Text that a person typed. It is stored apart from the game, so that it can be erased.

    String methods and f-strings give a plain `str`, which is stored for good. So wrap any piece
    again, pass it to `text` as an argument, and never use it as a dict key in saved state.
    """

    __slots__ = ("id",)
    id: int | None

    def __init__(self, value: object = "") -> None:
        self.id = None

    @classmethod
    def builtin(cls, value: str) -> UserText:
        """Our own wording, in a field that may also hold a person's."""
        made = cls(value)
        made.id = 0
        return made


class Quoted(Struct, frozen=True, array_like=True, tag="q"):
    words: UserText


class Faces(Struct, frozen=True, array_like=True, tag="d"):
    """A roll as a post shows it."""

    number: int
    shown: str
    mark: str = ""  # Says so when the faces are a GM's.


class Who(Struct, frozen=True, array_like=True, tag="p"):
    """A person, whose name is joined in when the text is shown."""

    person: int


class Moment(Struct, frozen=True, array_like=True, tag="m"):
    """A point in time, shown in each reader's own zone."""

    unix: int


class Text(Struct, frozen=True, array_like=True, tag="t"):
    """A trusted format string and its untrusted arguments. Make one with `text`. It may be kept in the state."""

    form: str
    args: tuple[str | int | Text | Quoted | Faces | Moment | Who, ...] = ()

    def __str__(self) -> str:
        return MARKUP.sub("", self.form).format(*map(_plain, self.args))


class Showable(Protocol):
    def as_text(self) -> Text: ...


Stored = str | int | Text | Quoted | Faces | Moment | Who
Piece = (
    Stored | Showable
)  # A `str`, `int` or `Text`, or anything with `as_text()`: a `Seat`, `Roll` or `Sum`.


def text(form: LiteralString, *args: Piece) -> Text:
    """`form` has `{}` for each argument, and may use **bold**, *italics*, ~~strikes~~ and `code`.

    The arguments are escaped, so markup in a plain `str` shows as it is typed.
    """
    return Text(form, tuple(map(_stored, args)))


def as_text(piece: Piece) -> Text:
    return piece if isinstance(piece, Text) else text("{}", piece)


def plain(piece: Piece) -> str:
    """Its words alone, for looking a name up."""
    return piece if isinstance(piece, str) else str(as_text(piece))


def join(pieces: Iterable[Piece], separator: LiteralString = ", ") -> Text:
    """The pieces, with `separator` between them."""
    args = tuple(map(_stored, pieces))
    return Text(separator.join(["{}"] * len(args)), args)


def series(pieces: Iterable[Piece], last: LiteralString = "and") -> Text:
    """Reads "A, B and C"."""
    items = list(pieces)
    if len(items) < 2:
        return join(items)
    return text("{} {} {}", join(items[:-1]), last, items[-1])


def plural(count: int, one: str, many: str = "") -> str:
    """Reads "1 card" or "2 cards"."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def signed(number: int) -> str:
    """Reads "+2" or "−1"."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def meter(value: int, most: int, width: int = 6) -> str:
    """Reads "▰▰▰▱▱ 3/5". It is empty only at 0 and full only at `most`, however it is scaled."""
    cells = max(min(most, width), 1)
    filled = (
        0 if value <= 0 else cells if value >= most else min(max(round(cells * value / most), 1), cells - 1)
    )
    return f"{'▰' * filled}{'▱' * (cells - filled)} {value}/{most}"


def _stored(piece: Piece) -> Stored:
    if isinstance(piece, UserText):
        return Quoted(piece)
    if isinstance(piece, int):
        return int(piece)
    if isinstance(piece, str):
        return str(piece)
    if isinstance(piece, Text | Quoted | Faces | Moment | Who):
        return piece
    if not hasattr(piece, "as_text"):
        raise TypeError(
            f"text cannot show a {type(piece).__name__}: give a str or an int, or for a list use `series` or `join`"
        )
    return piece.as_text()


def _plain(arg: Stored) -> str:
    if isinstance(arg, Quoted):
        return arg.words
    if isinstance(arg, Faces):
        return f"[{arg.shown}] (#{arg.number})"
    return str(arg)
