"""One command's working copy of a game, and the changes that it will save."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from bot.store.records import NOBODY, Entry, GameMeta, Mail, Member, Person, PersonId, Post
from bot.store.texts import TextStore, payload
from rules import catalog
from rules.engine import GM, AnyGame, AnyRuleset, Game, SeatId, Text, codec, text
from rules.engine.text import Who

MOST_MAIL = 12


@dataclass
class Changes:
    entries: list[tuple[Entry, bytes, bytes | None]] = field(default_factory=list)
    rewritten: dict[int, bytes] = field(default_factory=dict)
    posts: list[Post] = field(default_factory=list)
    replaced: list[tuple[list[int], int]] = field(default_factory=list)
    files: list[tuple[str, PersonId, bytes]] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    mail: list[tuple[PersonId, Text]] = field(default_factory=list)
    unchanged_rolls: list[int] = field(default_factory=list)
    unread: list[Text] = field(default_factory=list)  # Taken from the actor's inbox, for the reply.
    mail_shown: bool = False  # Whether the reply shows the actor theirs.
    status: bool = False


class LoadedGame:
    def __init__(
        self,
        number: int,
        channel: str,
        server: str,
        meta: GameMeta,
        texts: TextStore,
        people: dict[PersonId, Person],
    ) -> None:
        self.id = number
        self.channel = channel
        self.server = server
        self.meta = meta
        self.texts = texts
        self.people = people
        self.ruleset: AnyRuleset = catalog.ruleset(meta.ruleset)
        self.changes = Changes()
        self.actor: PersonId = NOBODY
        self.now = 0.0
        self.lost = 0.0  # The wall clock less the game clock.
        self.wake_at: float | None = None
        self.state = b""
        self.current: AnyGame
        self._views: dict[SeatId | None, AnyGame] = {}
        self._waiting: list[SeatId] | None = None

    def use_state(self, state: bytes, content: Any) -> None:
        position = codec.decode(self.ruleset, payload(state), self.texts.recall)
        self.state = state
        self.current = Game(self.ruleset, position, content, self.meta.presets)
        self.people_changed()

    def people_changed(self) -> None:
        seats = self.meta.seats.items()
        self.current.gm_seats = [seat for seat, assignment in seats if assignment.person in self.meta.gms]
        self._views, self._waiting = {}, None

    def seen_by(self, viewer: SeatId | None) -> AnyGame:
        if viewer not in self._views:
            self._views[viewer] = codec.seen_by(self.current, viewer)
        return self._views[viewer]

    def append(self, entry: Entry, game: AnyGame | None = None, author: PersonId | None = None) -> Entry:
        """Adds a note, or with `game` a commit that becomes the head."""
        author = entry.person if author is None else author
        entry.number, entry.parent = self.meta.entries + 1, self.meta.head
        entry.at = int(self.now)
        state = None
        if game:
            state = self.texts.encode(game.position, author)
            self.use_state(state, game.content)  # Decoding is the type check.
            self.meta.head = entry.number
        else:
            entry.round = self.current.round
        self.changes.entries.append((entry, self.texts.encode(entry, author), state))
        self.meta.entries = entry.number
        return entry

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
        if self._waiting is None:
            self._waiting = self.current.waiting()
        return [] if self.meta.closed else self._waiting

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
