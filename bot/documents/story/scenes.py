"""Cuts a turn's events into the stretches that each get a card."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal

from bot.documents.story.telling import Telling, Told
from rules.engine.model.events import CommonTopic, Event
from rules.engine.text import Stored

MOST_MOMENTS = 3  # In one turn. More cards than this would no longer stand out.


@dataclass
class Scene:
    """`own` is the mover's own doing. A `moment` is one major event, and `titled` follows a heading."""

    kind: Literal["own", "moment", "titled", "round"]
    title: Told | None = None
    told: list[Told] = field(default_factory=list)

    @property
    def is_slight(self) -> bool:
        return self.kind == "own" and all(told.is_routine for told in self.told)

    def fact(self, name: str) -> Stored | None:
        return lead.fact(name) if (lead := self.lead) else None

    @property
    def lead(self) -> Told | None:
        """The event that it is about: one with headlines if there is any, the highest in rank, the last of equals."""
        if self.title:
            return self.title
        tellable = [told for told in reversed(self.told) if told.beat and not told.beat.details_only]
        return max(
            tellable,
            key=lambda told: (bool(told.headline), not told.is_routine, told.beat and told.beat.rank),
            default=None,
        )


def scenes(events: Iterable[tuple[int, Event]], telling: Telling, *, moments: bool = True) -> list[Scene]:
    """Each event comes with its move's number. There is always a first scene, though it may be empty."""
    found, repeats = [Scene("own")], Counter[tuple[int, str]]()
    for move, event in events:
        if event.kind == "prose" and not telling.narration:
            continue
        told, last = telling.tell(event, move, repeats[move, event.topic]), found[-1]
        repeats[move, event.topic] += 1
        closes_round = event.topic == CommonTopic.ROUND_END
        if event.kind == "heading":
            found.append(Scene("round" if closes_round else "titled", told))
        elif moments and told.is_major and sum(scene.kind == "moment" for scene in found) < MOST_MOMENTS:
            found.append(Scene("moment", told, [told]))
        elif (last.kind == "moment" and event.kind != "prose") or (last.kind == "round" and not closes_round):
            found.append(Scene("own", None, [told]))
        else:
            last.told.append(told)
    return _without_slight(found)


def _without_slight(found: list[Scene]) -> list[Scene]:
    """Routine events alone are not worth a card, if a neighbour can take them."""
    kept: list[Scene] = []
    for scene, following in zip_longest(found, found[1:]):
        if scene.is_slight and following and following.kind == "moment":
            following.told[:0] = scene.told
        elif scene.is_slight and kept:
            kept[-1].told += scene.told
        else:
            kept.append(scene)
    return kept
