"""How a game is told: its characters' faces, and the lines for each kind of event. All of it is data."""

import zlib
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct, field

from rules.engine.model.events import Event
from rules.engine.model.position import Saved
from rules.engine.text import Piece, Stored, Text, as_text, plain

Colour = Annotated[str, Meta(pattern="^#[0-9a-f]{6}$")]

# For a name that the cast lacks. Emblems, since a face would guess at someone's looks.
_COLOURS = (
    *("#e5604d", "#e8913a", "#d9b92e", "#8dbb3f", "#3fae74", "#35b0ab"),
    *("#46a0e0", "#6f82ea", "#9c72e0", "#cf68c9", "#e8679a"),
)
_EMBLEMS = "🦊🦉🐺🦁🐯🐻🦅🐲🦄🦌🐗🦝🐱🐸🐙🦋🐢🦜🐴🐧🦔🐰🐳"


class Face(Struct, frozen=True, forbid_unknown_fields=True):
    """A portrait: one emoji on a colour, perhaps with a smaller one in its corner."""

    colour: Colour
    icon: str
    badge: str = ""


class Lines(Struct, frozen=True, forbid_unknown_fields=True):
    """`{who}` stands for the event's fact of that name, and `{Who}` for the same with a capital."""

    headlines: tuple[str, ...] = ()  # For an event that a turn's card can be named after.
    lines: tuple[str, ...] = ()  # Give four or more. The move's number picks one, so no die is spent.


class Beat(Lines, frozen=True):
    """How one kind of event is told. Its line and `result` must add no fact, and hide none.

    `own`, written `if.FACT.VALUE`, holds more `Lines` for one monster, place or scenario. `subject` counts
    as a fact. A major event uses only these, if there are any.

    Not promised: `__init__`, `own_lines`.
    """

    icon: str = ""  # One emoji.
    result: str = ""  # The facts in brief, after whichever line is picked. A routine event shows only this.
    rank: int = 1  # Of a turn's events that have headlines, the highest gives the card its own.
    face: str = "who"  # The fact that names whose picture its card has.
    board: bool = False  # Its card shows the game's picture.
    once: bool = False  # A name is met here only once in a game, so its own lines are always used.
    details_only: bool = False  # Bookkeeping, of which a card shows only the dice.
    own: dict[str, dict[str, Lines]] = field(default_factory=dict, name="if")  # By a fact, then its value.

    def own_lines(self, event: Event) -> list[Lines]:
        known: Mapping[str, Stored] = {"subject": event.subject, **(event.facts or {})}
        values = ((choices, plain(known.get(name, ""))) for name, choices in self.own.items())
        return [choices[value] for choices, value in values if value in choices]


class Story(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's colour, cast and lines. Make one with `load_story`.

    Not promised: `beat`.
    """

    colour: Colour = "#6f82ea"
    icon: str = "🎲"
    cast: dict[str, Face] = {}  # By name.
    beats: dict[str, Beat] = {}  # Under "TOPIC/BEAT", "TOPIC/OUTCOME" or "TOPIC".

    def face(self, name: Piece) -> Face:
        """The cast's, or an emblem for any other name."""
        if known := self.cast.get(named := plain(name)):
            return known
        number = zlib.crc32(named.casefold().encode("utf-8", "replace"))
        return Face(_COLOURS[number % len(_COLOURS)], _EMBLEMS[number % len(_EMBLEMS)])

    def beat(self, event: Event) -> Beat | None:
        """None for an event that has no facts to tell, as those of earlier releases have not."""
        if event.facts is None:
            return None
        if event.beat:
            return self.beats.get(f"{event.topic}/{event.beat}")
        return self.beats.get(f"{event.topic}/{event.outcome}") or self.beats.get(event.topic)


class Passage(Saved, omit_defaults=True):
    """A few lines of prose under a title: a game's premise, or how it ended. Make one with `passage`."""

    title: Text
    lines: list[Text] = field(default_factory=list)
    face: Text | None = None  # The name of whoever is pictured.


def passage(title: Piece, *lines: Piece, face: Piece = "") -> Passage:
    """For `Ruleset.opening` and `finale`. `face` names whoever is pictured."""
    return Passage(as_text(title), list(map(as_text, lines)), as_text(face) if face else None)
