"""Tells events in a game's story lines. The move's number picks each, so a post always reads the same."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import Formatter

from bot.documents.blocks import StoredImage
from bot.documents.inline import Inline, Phrase
from bot.documents.story import art
from bot.referee import faults
from bot.store.records import NOBODY, Look, PersonId, move_number
from rules import catalog
from rules.engine import Face, Picture, Piece, Story, Text
from rules.engine.model.events import Event
from rules.engine.model.story import Beat, Lines
from rules.engine.text import Faces, Stored, plain

NARRATOR = "The GM"
_NARRATOR_FACE = Face("#8d99a8", "🎭")


@dataclass(frozen=True, slots=True)
class Told:
    """One event. Without a `beat` it has only its own text, which holds the whole working."""

    event: Event
    beat: Beat | None = None
    headline: Inline | None = None
    line: Phrase | None = None
    result: Phrase | None = None
    shows_board: bool = False

    @property
    def is_major(self) -> bool:
        return self.event.weight == "major" and self.headline is not None

    @property
    def is_routine(self) -> bool:
        return self.event.weight == "routine" or self.event.kind == "aside"

    def fact(self, name: str) -> Stored | None:
        return (self.event.facts or {}).get(name)


class Telling:
    """How one game is told to one front end. A `brief` telling leaves the working to a Details button."""

    def __init__(self, look: Look, *, brief: bool = False) -> None:
        ruleset = catalog.installed().rulesets.get(look.ruleset)
        self.story = Story()
        with faults.passing_over("a story"):  # The posts still go out, in the events' own words.
            self.story = ruleset.story() if ruleset else self.story
        self.has_map = bool(look.image or (ruleset and ruleset.has_picture))
        self.narration = look.narration
        self.brief = brief
        self._look = look

    def tell(self, event: Event, move: int, repeat: int = 0) -> Told:
        """`repeat` counts the events of its topic that came just before it, so that each reads differently."""
        if not (beat := self.story.beat(event)) or not self.narration:
            return Told(event, shows_board=bool(beat and beat.board))
        own, facts = beat.own_lines(event), event.facts or {}
        number = zlib.crc32(f"{move_number(move)} {event.topic}".encode()) + repeat

        def pick(part: str) -> Phrase | None:
            forms = _choices(beat, own, part, own_alone=beat.once or event.weight == "major")
            return fill(forms[number % len(forms)], facts) if forms else None

        line, result = pick("lines"), fill(beat.result, facts)
        if not line or not result:  # The lines have come to need a fact that this event never stored.
            return Told(event)
        return Told(event, beat, pick("headlines"), line, result if beat.result else None, beat.board)

    def face(self, name: Piece) -> Face:
        return _NARRATOR_FACE if plain(name) == NARRATOR else self.story.face(name)

    def portrait(
        self, name: Piece, speaker: PersonId = NOBODY, *, voiced: bool = False
    ) -> Picture | StoredImage:
        """The latest that was sent for this name and that the speaker may use, or else the game's own.

        A name that a player has only `voiced` gets neither the narrator's face nor one that another sent.
        """
        named, look = plain(name), self._look
        drawn = art.portrait(self.story.face(named) if voiced else self.face(named), named)
        for sent in reversed(look.portraits):
            may_use = sent.person == speaker if voiced else sent.is_open_to(speaker, look.gms)
            if may_use and sent.name.casefold() == named.casefold():
                return StoredImage(sent.file, named, drawn)
        return drawn


def _choices(beat: Beat, own: Sequence[Lines], part: str, *, own_alone: bool) -> list[str]:
    """A name's own lines are met about as often as all the general ones together."""
    general, special = getattr(beat, part), [form for lines in own for form in getattr(lines, part)]
    if special and own_alone:
        return special
    return [*general, *special * max(len(general) // max(len(special), 1), 1)]


@lru_cache(maxsize=4096)
def slots_of(form: str) -> tuple[str, tuple[str, ...]]:
    """The form with `{}` for each slot, and the slots' names."""
    parts = list(Formatter().parse(form))
    bare = "".join(
        own.replace("{", "{{").replace("}", "}}") + ("{}" if name else "") for own, name, _, _ in parts
    )
    return bare, tuple(name for _, name, _, _ in parts if name)


def fill(form: str, facts: Mapping[str, Stored]) -> Phrase | None:
    """None if a fact is missing."""
    bare, names = slots_of(form)
    if not all(name.lower() in facts for name in names):
        return None
    return Phrase(
        bare, tuple(facts[name] if name in facts else _capital(facts[name.lower()]) for name in names)
    )


def _capital(piece: Stored) -> Stored:
    """Typed text is left as it was typed."""
    if isinstance(piece, str):
        return piece[:1].upper() + piece[1:]
    if not isinstance(piece, Text):
        return piece
    if piece.form.startswith("{}"):
        return Text(piece.form, (_capital(piece.args[0]), *piece.args[1:]))
    return Text(piece.form[:1].upper() + piece.form[1:], piece.args)


def dice_in(piece: Stored) -> Iterator[Faces]:
    if isinstance(piece, Faces):
        yield piece
    elif isinstance(piece, Text):
        for arg in piece.args:
            yield from dice_in(arg)
