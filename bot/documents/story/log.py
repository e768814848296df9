"""Entries of the log as cards, for posts, recaps and exports."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.documents import wording
from bot.documents.blocks import Board, Card, CardKind, Heading, Paragraph, SmallPrint, StoredImage, TextBlock
from bot.documents.inline import Inline
from bot.documents.story import art, speech, story_lines
from bot.documents.story.scenes import Scene, scenes
from bot.documents.story.telling import Telling
from bot.store.records import NOBODY, Entry, PersonId, move_number
from rules.engine import Piece, SeatId, UserText, runner
from rules.engine.model.events import Event
from rules.engine.text import Who, plain

NOTICE_COLOUR = "#8d99a8"


@dataclass
class _Part:
    """Entries that read as one: a turn, a speech or a notice."""

    kind: CardKind
    seat: SeatId
    number: int = 0
    commit: int = 0
    round: int = 0
    character: UserText | None = None
    person: PersonId = NOBODY
    ended: bool = False
    only_answers: bool = True
    voiced: bool = False
    self_named: bool = False
    image: str = ""
    room: str = ""
    room_name: UserText | None = None
    made_by: list[str] = field(default_factory=list)
    says: list[UserText] = field(default_factory=list)
    events: list[tuple[int, Event]] = field(default_factory=list)

    @property
    def player(self) -> Piece:
        return Who(self.person) if self.person and (self.voiced or not self.self_named) else ""


def cards(
    entries: Iterable[Entry],
    telling: Telling,
    viewer: SeatId | None = None,
    *,
    everything: bool = False,
    boards_of: int = 0,
) -> list[Card]:
    """With a game's id as `boards_of`, they have their boards, banners and pictures too."""
    made: list[Card] = []
    room = ""
    for part in _parts(entries, viewer, everything):
        if part.room != room:
            room = part.room
            mark = Paragraph(_line("room", scene=part.room_name))
            made.append(Card([], [mark], NOTICE_COLOUR, None, "notice", part.number))
        if part.kind in ("turn", "start"):
            made += _turn_cards(part, telling, boards_of)
            continue
        if part.kind == "moment":
            made += _table_cards(part, telling, boards_of)
            continue
        card = _plain_card(part, telling)
        if part.image and boards_of:
            card.blocks.append(StoredImage(part.image, "A picture from the GM"))
        if made and (made[-1].kind, card.kind) in (
            ("speech", "roll"),
            ("roll", "roll"),
            ("notice", "notice"),
        ):
            made[-1].blocks += card.blocks
        else:
            made.append(card)
    return made


def _parts(entries: Iterable[Entry], viewer: SeatId | None, everything: bool) -> list[_Part]:
    parts: list[_Part] = []
    for entry in entries if everything else (entry.seen_by(viewer) for entry in entries):
        events = [(entry.number, event) for event in entry.events if everything or event.seen_by(viewer)]
        kind, last = _kind(entry), parts[-1] if parts else None
        if not (events or entry.room in entry.posted_in):
            continue
        # Inline rolls are made just before the move whose words hold them, and belong under its heading.
        joins = last and last.seat == entry.seat and kind == "turn" and last.kind in ("turn", "roll")
        if not (last and joins and (last.round, last.room) == (entry.round, entry.room) and not last.ended):
            parts.append(last := _Part(kind, entry.seat, round=entry.round, room=entry.room))
            last.room_name = entry.room_name
        last.kind, last.number, last.character = kind, move_number(entry.number), entry.character
        last.commit, last.person, last.image = (
            entry.number if entry.input else entry.parent,
            entry.person,
            entry.image,
        )
        last.says += [entry.say] if entry.say else []
        last.events += events
        last.ended, last.voiced, last.self_named = entry.ends_turn, entry.voiced, entry.self_named
        last.only_answers &= isinstance(entry.input, runner.Move) and bool(entry.input.answers)
        if entry.covered and entry.by not in last.made_by:
            last.made_by.append(entry.by)
    return parts


def _kind(entry: Entry) -> CardKind:
    if isinstance(entry.input, runner.EndPhase | runner.Remove):
        return "moment"
    if entry.character is None:
        return "roll" if entry.formula else "start" if isinstance(entry.input, runner.Start) else "notice"
    return "turn" if entry.input else "speech" if entry.readers is None else "whisper"


def _line(name: str, **values: object) -> Inline:
    return wording.line("log.j2", name, **values)


def _plain_card(part: _Part, telling: Telling) -> Card:
    card = Card(
        [], [speech.quote(*part.says)] if part.says else [], NOTICE_COLOUR, None, part.kind, part.number
    )
    if part.character is not None:
        card.colour = (
            telling.story.face(part.character).colour if part.voiced else telling.face(part.character).colour
        )
        card.portrait = telling.portrait(part.character, part.person, voiced=part.voiced)
        card.gist = _line("speech_gist", part=part)
        card.head = (
            [Heading(_line("speaker_name", part=part)), SmallPrint(_line("speaker", part=part))]
            if telling.brief
            else [Paragraph(_line(part.kind, part=part))]
        )
    for scene in scenes(part.events, telling, moments=False):
        card.blocks += [Heading(scene.title.headline or scene.title.event.text)] if scene.title else []
        card.blocks += story_lines.body(telling, scene.told)
    return card


def _turn_cards(part: _Part, telling: Telling, boards_of: int) -> list[Card]:
    found = scenes(part.events, telling, moments=part.kind == "turn")
    if (
        part.kind == "turn"
        and len(found) > 1
        and not (found[0].told or part.says)
        and found[1].kind != "round"
    ):
        del found[0]
    made = [_scene_card(part, scene, telling, boards_of) for scene in found]
    for card in [card for card in made if any(isinstance(block, Board) for block in card.blocks)][:-1]:
        # Each would be the same picture.
        card.blocks = [block for block in card.blocks if not isinstance(block, Board)]
    first, has_title = made[0], bool(made[0].head)
    if part.kind == "start":
        first.head, first.portrait, first.kind = [Heading(_line("start", part=part))], None, "start"
        first.colour = telling.story.colour
    elif has_title or telling.brief:
        first.head = first.head or [Heading(_line("untold", part=part, whose=found[0].fact("who")))]
        first.head.append(SmallPrint(_line("turn", part=part)))
    else:
        first.head = [Heading(_line("turn", part=part))]
    # A card's own small print already says so of a seat that only a stand-in plays.
    notes = [by for by in part.made_by if not (telling.brief and by == "stand-in" and not part.player)]
    lead: list[TextBlock] = [speech.quote(*part.says)] if part.says else []
    first.blocks[:0] = [*lead, *(SmallPrint(_line("made_by", by=by)) for by in notes)]
    return made


def _table_cards(part: _Part, telling: Telling, boards_of: int) -> list[Card]:
    """Of what befalls the table by nobody's move, such as the end of a phase."""
    found = [scene for scene in scenes(part.events, telling) if scene.title or scene.told]
    made = [_scene_card(part, scene, telling, boards_of) for scene in found]
    for card in made[:1]:
        card.head.append(SmallPrint(_line("move", part=part)))
    return made


def _scene_card(part: _Part, scene: Scene, telling: Telling, boards_of: int) -> Card:
    lead = scene.title if part.kind == "start" else scene.lead
    card = Card([], [], telling.story.colour, None, "turn", part.number)
    if title := lead and (lead.headline or (scene.title and lead.event.text)):
        card.head.append(Heading(title))
    if lead and lead.headline and lead.beat:
        card.gist = _line("gist", icon=lead.beat.icon, headline=lead.headline, result=lead.result)
    pictured = (lead and lead.beat and lead.fact(lead.beat.face)) or (scene.kind == "own" and part.character)
    shows_board = scene.kind == "round" or any(
        told.shows_board for told in (*scene.told, *filter(None, [scene.title]))
    )
    if pictured:
        face = telling.face(pictured)
        card.colour, card.portrait = face.colour, telling.portrait(pictured, part.person)
        is_drawn = not isinstance(card.portrait, StoredImage)  # A banner would put another face on it.
        if scene.kind == "moment" and boards_of and is_drawn and not shows_board and lead and lead.beat:
            card.blocks.append(art.banner(face, lead.beat.icon, plain(pictured)))
            card.portrait = None
    card.kind = scene.kind if scene.kind in ("moment", "round") else "turn"
    told = (
        [scene.title, *scene.told]
        if scene.kind == "titled" and scene.title and scene.title.line
        else scene.told
    )
    card.blocks += story_lines.body(telling, told, lead)
    if shows_board and boards_of:
        card.blocks.append(Board(boards_of, part.commit, part.room))
    return card
