"""Entries of the log as cards, for posts, recaps and exports."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.documents import speech, wording
from bot.documents.blocks import Block, Card, CardKind, Heading, Paragraph, SmallPrint, TextBlock
from bot.documents.inline import Inline
from bot.store.records import Entry
from rules.engine import Piece, SeatId, UserText, runner
from rules.engine.model.events import Event
from rules.engine.text import Who


@dataclass
class _Part:
    """Entries that read as one: a turn, a speech or a notice."""

    kind: CardKind
    seat: SeatId
    number: int = 0
    round: int = 0
    character: UserText | None = None
    player: Piece = ""
    ended: bool = False
    made_by: list[str] = field(default_factory=list)
    says: list[UserText] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


def cards(entries: Iterable[Entry], viewer: SeatId | None = None, *, everything: bool = False) -> list[Block]:
    parts: list[_Part] = []
    for entry in entries:
        events = [event for event in entry.events if everything or event.seen_by(viewer)]
        kind, last = _kind(entry), parts[-1] if parts else None
        if not (events or entry.is_public):
            continue
        # Inline rolls are made just before the move whose words hold them, and belong under its heading.
        joins = last and last.seat == entry.seat and kind == "turn" and last.kind in ("turn", "roll")
        if not (last and joins and last.round == entry.round and not last.ended):
            parts.append(last := _Part(kind, entry.seat, round=entry.round))
        last.kind, last.number, last.character = kind, entry.number, entry.character
        last.player = Who(entry.person) if entry.person else ""
        last.says += [entry.say] if entry.say else []
        last.events += events
        last.ended = entry.ends_turn
        if entry.covered and entry.by not in last.made_by:
            last.made_by.append(entry.by)
    return [_card(part) for part in parts]


def private(line: Inline) -> Inline:
    """Marks a line as one that the table cannot see."""
    return wording.line("log.j2", "private", line=line)


def _kind(entry: Entry) -> CardKind:
    if entry.character is None:
        return "roll" if entry.formula else "start" if isinstance(entry.input, runner.Start) else "notice"
    return "turn" if entry.input else "speech" if entry.readers is None else "whisper"


def _card(part: _Part) -> Card:
    blocks: list[TextBlock] = []
    if part.kind in ("turn", "start"):
        blocks.append(Heading(wording.line("log.j2", part.kind, part=part)))
    elif part.kind in ("speech", "whisper"):
        blocks.append(Paragraph(wording.line("log.j2", part.kind, part=part)))
    if part.says:
        blocks.append(speech.quote(*part.says))
    blocks += [SmallPrint(wording.line("log.j2", "made_by", by=by)) for by in part.made_by]
    return Card(part.kind, part.seat, part.number, [*blocks, *map(_event_block, part.events)])


def _event_block(event: Event) -> TextBlock:
    if event.kind == "heading":
        return Heading(event.text, event)
    if event.kind == "aside":
        return SmallPrint(event.text, event)
    return Paragraph(event.text if event.audience is None else private(event.text), event)
