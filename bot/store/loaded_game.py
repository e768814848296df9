"""One command's working copy of a game, and the changes that it will save."""

import copy
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import msgspec

from bot.protocol import Address, Detached, Frontend
from bot.store.addresses import Binding
from bot.store.blobs.snapshots import Snapshot
from bot.store.blobs.texts import TextStore, payload
from bot.store.records import (
    NOBODY,
    WIDE_STRIDE,
    Entry,
    GameMeta,
    Mail,
    Member,
    Person,
    PersonId,
    Post,
    RoomMeta,
    move_number,
)
from bot.store.unavailable import MissingRules, Unavailable, read_outline
from rules import catalog
from rules.engine import (
    GM,
    AnyGame,
    AnyRuleset,
    Game,
    Phase,
    Room,
    SeatId,
    Text,
    UserText,
    codec,
    runner,
    text,
)
from rules.engine.budget import Budget
from rules.engine.model.position import AnyPosition
from rules.engine.text import Who

MOST_MAIL = 12
STRIDE = 10
MOST_ITEMS_DECODED = 100


@dataclass
class Changes:
    entries: list[Entry] = field(default_factory=list)
    bodies: dict[int, bytes] = field(default_factory=dict)
    commits: dict[int, tuple[Snapshot, Snapshot]] = field(default_factory=dict)  # Each with its parent.
    rewritten: dict[int, bytes] = field(default_factory=dict)
    posts: list[Post] = field(default_factory=list)
    replaced: list[tuple[list[int], int]] = field(default_factory=list)
    files: list[tuple[str, PersonId, bytes]] = field(default_factory=list)
    read_bytes: int = 0  # What is stored of uploads that were read and not kept, for the quota.
    packs: list[str] = field(default_factory=list)  # Those of `files` that the actor sent as packs.
    carried_packs: list[tuple[PersonId, str]] = field(default_factory=list)  # Each with who first sent it.
    lobby: Post | None = None  # The lobby's card as it should now read.
    bindings: list[Binding] = field(default_factory=list)
    mail: list[tuple[PersonId, Text]] = field(default_factory=list)
    unchanged_rolls: list[int] = field(default_factory=list)
    unread: list[Text] = field(default_factory=list)  # Taken from the actor's inbox, for the reply.
    mail_shown: bool = False  # Whether the reply shows the actor theirs.
    status: bool = False


class LoadedGame:
    def __init__(
        self, game_id: int, server: str, meta: GameMeta, texts: TextStore, people: dict[PersonId, Person]
    ) -> None:
        self.id = game_id
        self.server = server
        self.meta = meta
        self.texts = texts
        self.people = people
        self.bindings: list[Binding] = []
        self.frontend: Frontend = Detached()
        self.changes = Changes()
        self.budget = Budget()  # Shared by all that the command's giver asks of the dice.
        self.actor: PersonId = NOBODY
        self.now = 0.0
        self.lost = 0.0  # The wall clock less the game clock.
        self.wake_at: float | None = None
        self.snapshot = Snapshot()
        self.room = (
            ""  # The one that the work in hand is about. Turns, clocks, views and posts all follow it.
        )
        self.current: AnyGame  # The position at the head, secrets and all.
        self._just_moved = False  # Then `current` is as the rules left it, not as it would load.
        self._spare: AnyPosition | None = None  # A decoded copy of the snapshot that nobody has used yet.
        self._views: dict[tuple[str, SeatId | None], AnyGame] = {}
        self._rooms: Sequence[Room] | None = None
        self._waiting: list[SeatId] | None = None
        self.ruleset: AnyRuleset = catalog.installed().rulesets.get(meta.ruleset) or MissingRules(
            meta.ruleset, meta.ruleset, Unavailable(f"its ruleset, {meta.ruleset}, is not installed here")
        )

    def open_at(self, snapshot: Snapshot, decoded: AnyPosition | None) -> None:
        """Like `use_state`, but a state that the ruleset cannot take makes the game unavailable."""
        try:
            self.use_state(snapshot, None, decoded)
        except codec.NewerSave:
            self.make_unavailable(Unavailable("it was saved by a newer Turnpost"))
        except msgspec.ValidationError:
            self.make_unavailable(Unavailable("its saved state does not fit the ruleset that is installed"))
        scenario = self.current.scenario
        if scenario and not self.unavailable and all(scenario != s.value for s in self.ruleset.scenarios):
            self.make_unavailable(Unavailable(f"its scenario, {scenario}, is not installed here"))

    def make_unavailable(self, problem: Unavailable) -> None:
        self.ruleset = MissingRules(self.ruleset.name, self.ruleset.title, problem)
        self.use_state(self.snapshot, None)

    @property
    def unavailable(self) -> Unavailable | None:
        return self.ruleset.problem if isinstance(self.ruleset, MissingRules) else None

    def use_state(self, snapshot: Snapshot, content: Any, decoded: AnyPosition | None = None) -> None:
        self.snapshot, self._spare, self._just_moved = snapshot, None, False
        self.current = Game(self.ruleset, decoded or self._decode(snapshot), content, self.meta.presets)
        self.people_changed()

    def ready_to_move(self) -> AnyGame:
        """`current` as a restart would load it, so that no move depends on sharing a command with the last."""
        if self._just_moved:
            self.current, self._just_moved = self.current.with_position(self._fresh_copy()), False
        return self.current

    def drop_unsaved_move(self) -> None:
        """The rules change `current` as they run, so one that fails leaves it half changed."""
        self.use_state(self.snapshot, self.current.content)

    def _decode(self, snapshot: Snapshot) -> AnyPosition:
        if self.unavailable:
            return read_outline(payload(snapshot.state), self.texts.recall)
        return codec.decode(self.ruleset, payload(snapshot.state), self.texts.recall)

    def _fresh_copy(self) -> AnyPosition:
        return self.take_spare() or self._decode(self.snapshot)

    def take_spare(self) -> AnyPosition | None:
        spare, self._spare = self._spare, None
        return spare

    def trial_copy(self) -> "LoadedGame":
        """For trying something that must leave no trace. It has no position until one is checked out."""
        texts = TextStore(dict(self.texts.known), self.texts.last_id)
        return LoadedGame(self.id, self.server, copy.deepcopy(self.meta), texts, self.people)

    def copy_for_replay(self) -> "LoadedGame":
        """A trial whose last position will be kept, so it spends this game's dice and adds to its texts."""
        trial = self.trial_copy()
        trial.texts, trial.meta.counters = self.texts, self.meta.counters
        return trial

    @property
    def address(self) -> Address:
        """Where its moves are made and its posts go."""
        return self.bindings[0].address

    def bind(self, binding: Binding) -> None:
        self.bindings = [
            *(old for old in self.bindings if old.address != binding.address or old.role == "main"),
            binding,
        ]
        self.changes.bindings.append(binding)

    def people_changed(self) -> None:
        seats = self.meta.seats.items()
        self.current.gm_seats = [seat for seat, assignment in seats if assignment.person in self.meta.gms]
        self._views, self._rooms = {}, None
        self.enter(self.room)

    @property
    def rooms(self) -> Sequence[Room]:
        """Those that are open."""
        if self._rooms is None:
            is_running = self.current.started and not (self.current.ending or self.unavailable)
            self._rooms = self.ruleset.rooms(self.current) if is_running else ()
        return () if self.meta.closed else self._rooms

    def room_at(self, key: str) -> Room | None:
        return next((room for room in self.rooms if room.key == key), None) if key else None

    def enter(self, key: str) -> None:
        """To the rules, a room with no play of its own is the game's channel."""
        room = self.room_at(key)
        self.room, self._waiting = key, None
        self.current.room = key if room and room.players is not None else ""

    @contextmanager
    def inside(self, key: str) -> Iterator[None]:
        if (before := self.room) != key:
            self.enter(key)
        try:
            yield
        finally:
            if self.room != before:
                self.enter(before)

    def each_room(self) -> Iterator[str]:
        """Enters the game's own channel, and then each room with turns. A loop over it must run to its end."""
        if not self.rooms and not self.room:
            yield ""
            return
        for key in ["", *(room.key for room in self.rooms if room.players is not None)]:
            with self.inside(key):
                yield key

    def room_meta(self, key: str) -> RoomMeta:
        """One that has closed keeps its last audience, until the command ends."""
        kept = self.meta.rooms.setdefault(key, RoomMeta(UserText.builtin("An earlier scene"), private=True))
        if room := self.room_at(key):
            kept.name = room.name if isinstance(room.name, UserText) else UserText.builtin(room.name)
            kept.audience, kept.private = tuple(room.audience), room.private
            kept.has_turns = room.players is not None
        return kept

    @property
    def here(self) -> GameMeta | RoomMeta:
        """What holds this room's open turn and clocks."""
        return self.room_meta(self.room) if self.room else self.meta

    @property
    def room_audience(self) -> tuple[SeatId, ...] | None:
        """None unless this is a private room."""
        kept = self.room_meta(self.room) if self.room else None
        return kept.audience if kept and kept.private else None

    @property
    def paused(self) -> str:
        """A pause for want of players holds only the room that lacks them."""
        if not self.room or self.meta.paused not in ("", "idle"):
            return self.meta.paused
        return self.here.paused

    def seen_by(self, viewer: SeatId | None) -> AnyGame:
        if (key := (self.current.room, viewer)) not in self._views:
            # Decoding makes the quickest copy, unless most of the state need not be copied at all.
            is_large = sum(map(len, self.ruleset.long_lists(self.current.state))) > MOST_ITEMS_DECODED
            self._views[key] = (
                codec.seen_by(self.current, viewer)
                if is_large
                else codec.concealed(self.current, self._fresh_copy(), viewer)
            )
        return self._views[key]

    def append(self, entry: Entry, g: AnyGame | None = None, author: PersonId | None = None) -> Entry:
        """Adds a note, or with `g` a commit that becomes the head."""
        author = entry.person if author is None else author
        if self.room and not g and entry.readers is None:
            self._place(entry)
        entry.number, entry.parent = self._next_number(entry, g), self.meta.head
        entry.at, entry.self_named = int(self.now), self.goes_by(entry.person, entry.character)
        if not g:
            entry.round = self.current.round
        elif self.unavailable:
            raise self.unavailable
        else:
            parent = self.snapshot
            snapshot = parent.followed_by(entry.number, self.texts.encode(g.position, author))
            self._spare = self._decode(snapshot)  # Decoding is the type check.
            self.snapshot, self._just_moved = snapshot, True
            self.current = Game(self.ruleset, g.position, g.content, self.meta.presets)
            self.people_changed()
            self.changes.commits[entry.number] = snapshot, parent
            self.meta.head = entry.number
        self.changes.bodies[entry.number] = self.texts.encode(entry, author)
        self.changes.entries.append(entry)
        self.meta.numbers_skipped += entry.number - self.meta.entries - 1
        self.meta.entries = entry.number
        return entry

    def _place(self, note: Entry) -> None:
        note.room, note.room_name, note.audience = (
            self.room,
            self.room_meta(self.room).name,
            self.room_audience,
        )
        for event in (event for event in note.events if event.audience is None):
            event.room, event.audience = note.room, note.audience

    def _next_number(self, entry: Entry, g: AnyGame | None) -> int:
        """Where moves may be hidden, they take the numbers within a stride, so that no gap gives them away."""
        meta = self.meta
        if not entry.is_public or (entry.readers is not None and meta.entries >= WIDE_STRIDE):
            return meta.entries + 1
        was_hiding = meta.hiding
        if g:
            meta.hiding = g.started and not g.ending and self.ruleset.hides_moves(g)
        if self.hides_movers or meta.entries >= WIDE_STRIDE:
            return (move_number(meta.entries) + 1) * WIDE_STRIDE
        return (meta.entries // STRIDE + 1) * STRIDE if was_hiding or meta.hiding else meta.entries + 1

    @property
    def latest_number(self) -> int:
        """As far as anyone may know."""
        if self.meta.entries >= WIDE_STRIDE:
            return move_number(self.meta.entries)
        return (self.meta.entries // STRIDE + 1) * STRIDE - 1 if self.meta.hiding else self.meta.entries

    def entry_number(self, move: int) -> int:
        """The inverse of `move_number`."""
        start = self.meta.start_entry
        return move * WIDE_STRIDE if start >= WIDE_STRIDE and move >= move_number(start) else move

    @property
    def log_mark(self) -> int:
        """Changes as the log grows, but not by a move that only some may know of."""
        return move_number(self.meta.entries)

    @property
    def hides_movers(self) -> bool:
        """Whether a move with no public event must leave no public trace at all."""
        return self.meta.hiding and bool(self.ruleset.phase_hours) and not self.meta.closed

    @property
    def phase(self) -> Phase | None:
        return runner.phase_of(self.current) if self.ruleset.phase_hours and not self.meta.closed else None

    def keep_file(self, data: bytes, owner: PersonId = NOBODY) -> str:
        digest = hashlib.sha256(data).hexdigest()
        self.changes.files.append((digest, owner, data))
        return digest

    def send_mail(self, person: PersonId, entry: int, line: Text, *, whisper: bool = False) -> None:
        self.changes.mail.append((person, line))
        if person != self.actor or not self.changes.mail_shown:
            inbox = self.member(person).inbox
            inbox.append(Mail(entry, line, whisper))
            del inbox[:-MOST_MAIL]

    @property
    def clock(self) -> float:
        return self.now - self.lost

    @property
    def over(self) -> bool:
        return self.meta.closed or self.current.ending is not None

    @property
    def title(self) -> Text:
        return text("{}", self.meta.title or self.ruleset.title)

    def waiting(self) -> list[SeatId]:
        """In this room."""
        if self._waiting is None:
            self._waiting = self.current.waiting() if self.current.room == self.room else []
        return [] if self.meta.closed else self._waiting

    def waiting_anywhere(self) -> list[tuple[str, SeatId]]:
        return [(key, seat) for key in self.each_room() for seat in self.waiting()]

    def member(self, person: PersonId) -> Member:
        return self.meta.members.setdefault(person, Member())

    def seat_of(self, person: PersonId) -> SeatId | None:
        """The seat that a person plays, `GM` for a GM with none, or None for a spectator."""
        for seat, assignment in self.meta.seats.items():
            if assignment.person == person != NOBODY:
                return seat
        return GM if person in self.meta.gms else None

    def people_at(self, seat: SeatId) -> list[PersonId]:
        if seat == GM:
            return [person for person in self.meta.gms if self.seat_of(person) == GM]
        assignment = self.meta.seats.get(seat)
        return [assignment.person] if assignment and assignment.person else []

    def person_at(self, seat: SeatId) -> PersonId:
        return next(iter(self.people_at(seat)), NOBODY)

    def player_of(self, seat: SeatId) -> Text:
        if person := self.person_at(seat):
            return text("{}", Who(person))
        return text("stand-in") if self.meta.seats[seat].bot else text("open seat")

    def goes_by(self, person: PersonId, name: str | None) -> bool:
        return bool(name) and person in self.people and self.people[person].name == name

    def is_self_named(self, seat: SeatId) -> bool:
        return self.goes_by(self.person_at(seat), self.current.seat(seat).character)

    def player_beside(self, seat: SeatId) -> Text:
        """To stand beside the seat's name. It is blank if it would only repeat that."""
        return text("") if self.is_self_named(seat) else self.player_of(seat)

    def bracketed_player(self, seat: SeatId) -> Text:
        return text("") if self.is_self_named(seat) else text(" ({})", self.player_of(seat))
