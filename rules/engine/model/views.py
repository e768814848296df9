"""What a ruleset hands over to be laid out or drawn."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import msgspec

from rules.engine.model.position import SeatId
from rules.engine.text import Piece

Point = tuple[float, float]


@dataclass(frozen=True)
class Sheet:
    """One spoiler of the status block. The game's Jinja template lays out its `fields`, which it escapes.

    The template is `sheet_template` or `templates/sheet.j2`, and may use Discord's markdown.
    """

    title: str
    fields: Mapping[str, object]
    seat: SeatId | None = None
    summary: Piece = ""  # Shown while the spoiler is closed: health, place, score.
    face: str = ""  # Its name in the story's cast, if that is not its title.
    aliases: Sequence[str] = ()  # Other names that `/sheet` finds it by.


@dataclass(frozen=True)
class Topic:
    """An entry of `/rules`."""

    name: str
    lines: Sequence[Piece]
    aliases: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle, from its top left corner. `radius` rounds the corners."""

    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    outline: str | None = None
    stroke: int = 2
    radius: int = 0


@dataclass(frozen=True, slots=True)
class Disc:
    """A circle round this centre."""

    x: float
    y: float
    radius: float
    fill: str | None = None
    outline: str | None = None
    stroke: int = 2


@dataclass(frozen=True, slots=True)
class Line:
    """Straight strokes through these points."""

    points: tuple[Point, ...]
    colour: str = "#000000"
    stroke: int = 2


@dataclass(frozen=True, slots=True)
class Polygon:
    """A closed shape with these corners."""

    points: tuple[Point, ...]
    fill: str | None = None
    outline: str | None = None
    stroke: int = 2


@dataclass(frozen=True, slots=True)
class Label:
    """One line, with `y` at its middle. Past `fit` pixels it shrinks a little, then ends in "…"."""

    x: float
    y: float
    text: str
    size: int = 24
    colour: str = "#000000"
    align: Literal["left", "centre", "right"] = "left"
    bold: bool = False
    fit: float | None = None
    halo: str | None = None  # The colour of a rim that keeps it legible over other shapes.


@dataclass(frozen=True, slots=True)
class Icon:
    """One emoji, drawn in colour round this centre."""

    x: float
    y: float
    emoji: str
    size: int = 48


Share = tuple[float, float, float, float]  # Left, top, right and bottom, each from 0 to 1.


@dataclass(frozen=True, slots=True)
class Photo:
    """A `part` of a picture file, stretched over this box. Once an upload is erased, what is under it shows.

    Not promised: `blanked`, `radius`.
    """

    x: float
    y: float
    width: float
    height: float
    file: str  # From `picture_file`, or the id that an `IMAGE` parameter gave.
    part: Share = (0, 0, 1, 1)  # Its left, top, right and bottom, each from 0 to 1.
    blanked: tuple[Share, ...] = ()  # These parts of the whole are painted black, and leave no trace.
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Portrait:
    """The `/portrait` that this seat's cards show for a name. With none it draws nothing, so put a face under it."""

    x: float
    y: float
    radius: float
    name: str
    seat: SeatId
    is_round: bool = True


Shape = Box | Disc | Line | Polygon | Label | Icon | Photo | Portrait  # Drawn in order, from the top left.


@dataclass(frozen=True)
class Picture:
    """A phone shows it 400 px wide, so keep labels at or above width / 36. `alt` holds 1,024 characters.

    A colour is "#rrggbb", or "#rrggbbaa" to let what is under it show through.

    Not promised: `fingerprint`.
    """

    width: int
    height: int
    shapes: tuple[Shape, ...]
    alt: str
    background: str = "#ffffff"

    @cached_property
    def fingerprint(self) -> bytes:
        """The same for pictures that look the same."""
        drawn = msgspec.msgpack.encode((self.width, self.height, self.background, self.shapes), enc_hook=str)
        return hashlib.blake2b(drawn, digest_size=12).digest()

    def __hash__(self) -> int:
        return hash(self.fingerprint)  # Many times quicker than hashing each shape.
