"""What a move says happened: a line for people, and its meaning for whatever lays it out."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal, TypedDict

from rules.engine.model.position import Saved, SeatId
from rules.engine.text import Piece, Stored, Text, text

Outcome = Literal["", "success", "failure", "mixed"]  # Of an event, for its subject.
Weight = Literal["normal", "routine", "major"]  # Of an event, on its card.
EventKind = Literal["line", "heading", "aside", "prose", "notice"]


class CommonTopic(StrEnum):
    """The topics of events that no game writes itself."""

    ROUND_END = "round-end"
    PRESET = "preset"
    FREE_ROLL = "free-roll"
    TABLE_NEWS = "table-news"
    OVERRIDE = "override"


class Meaning(TypedDict, total=False):
    """The keywords of an event. All are as public as it is, and only `facts` may hold typed text."""

    topic: str  # What kind of thing happened: one of the ruleset's `event_topics`.
    subject: str  # The id of whoever or whatever it is about.
    outcome: Outcome  # How it went for the subject.
    weight: Weight  # Routine events may be folded away, and major ones stand out.
    beat: str  # Which of its topic's story lines fit, where the outcome does not say.
    facts: Mapping[str, Piece]  # What fills those lines. `who` names the character that it is about.


class Event(Saved, array_like=True, omit_defaults=True):
    """Those stored under schema 1 have no meaning, so an empty topic is always possible."""

    text: Text
    kind: EventKind = "line"
    audience: tuple[SeatId, ...] | None = None
    topic: str = ""
    subject: str = ""
    outcome: Outcome = ""
    weight: Weight = "normal"
    beat: str = ""
    facts: dict[str, Stored] | None = None
    room: str = ""  # Where it is posted. The audience of a private room's event is that room's.

    @property
    def is_posted(self) -> bool:
        """Otherwise it goes to each of its audience alone."""
        return self.audience is None or bool(self.room)

    def seen_by(self, seat: SeatId | None) -> bool:
        return self.audience is None or seat in self.audience


def event(words: Text, kind: EventKind, audience: tuple[SeatId, ...] | None, meaning: Meaning) -> Event:
    made = Event(words, kind, audience, **meaning)  # type: ignore[arg-type]
    if made.facts:
        made.facts = dict(zip(made.facts, text("", *made.facts.values()).args, strict=True))
    return made
