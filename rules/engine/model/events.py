"""What a move says happened: a line for people, and its meaning for whatever lays it out."""

from enum import StrEnum
from typing import Literal, TypedDict

from rules.engine.model.position import Saved, SeatId
from rules.engine.text import Text

Outcome = Literal["", "success", "failure", "mixed"]
Weight = Literal["normal", "routine", "major"]


class CommonTopic(StrEnum):
    """The topics of events that no game writes itself."""

    ROUND_END = "round-end"
    PRESET = "preset"
    FREE_ROLL = "free-roll"
    TABLE_NEWS = "table-news"
    OVERRIDE = "override"


class Meaning(TypedDict, total=False):
    """All of it is as public as the event, so it may hold no secret and nothing that a person typed."""

    topic: str  # What kind of thing happened: one of the ruleset's `event_topics`.
    subject: str  # The id of whoever or whatever it is about.
    outcome: Outcome  # How it went for the subject.
    weight: Weight  # Routine events may be folded away, and major ones stand out.


class Event(Saved, array_like=True, omit_defaults=True):
    """Those stored under schema 1 have no meaning, so an empty topic is always possible."""

    text: Text
    kind: Literal["line", "heading", "aside", "notice"] = "line"
    audience: tuple[SeatId, ...] | None = None
    topic: str = ""
    subject: str = ""
    outcome: Outcome = ""
    weight: Weight = "normal"

    def seen_by(self, seat: SeatId | None) -> bool:
        return self.audience is None or seat in self.audience
