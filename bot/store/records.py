"""What is stored around a position. To rename a field, keep its stored key with `field(name=...)`."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.protocol import Address
from rules.engine import GM, Passage, Roll, Saved, SeatId, Text, UserText
from rules.engine.chance import Counters, Draw
from rules.engine.model.events import Event
from rules.engine.model.game import Presets
from rules.engine.runner import AnyInput, Start

PersonId = int
NOBODY: PersonId = 0
FIRST_ENTRY = 1  # The commit that opens a game. The lobby's card is its post.
# Where any number of moves may be hidden, move N is stored as N times this, and hidden ones count on from it.
WIDE_STRIDE = 1_000_000

MadeBy = Literal["player", "gm", "deadline", "skip", "stand-in", "queue", "quiet", "missed", "hurried"]


def move_number(entry: int) -> int:
    """An entry's number as people see it. A hidden one shares that of the public one before it."""
    return entry // WIDE_STRIDE or entry


class Quiet(Saved):
    """Minutes past midnight in `zone`."""

    start: int
    end: int
    zone: str


class Preferences(Saved, omit_defaults=True):
    reminders: Literal["channel", "dm", "off"] = "channel"
    quiet: Quiet | None = None
    away_until: float = 0
    cover: Literal["wait", "stand-in"] = "wait"


@dataclass
class Person:
    id: PersonId
    account: Address | None  # None once they have been forgotten.
    name: str
    preferences: Preferences
    saved: bool = False


class Override(Saved):
    roll: int
    before: list[int]
    after: list[int]
    secret: bool
    bonus: int | None = None


class Formula(Saved):
    """A free roll as typed, with the sheet fields that it read, so that it can be worked out again."""

    line: UserText
    fields: list[tuple[UserText, UserText]] = field(default_factory=list)
    audience: tuple[SeatId, ...] | None = None
    spoiler: bool = False  # It was rolled inline, between a spoiler's bars.
    edition: int = 1  # Of the notation that read it. A later one may read more of its label as dice.


class Revision(Saved, omit_defaults=True):
    """What an earlier commit did, once an override of a still earlier roll is taken into account."""

    number: int
    events: list[Event] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    stopped: bool = False
    ends_turn: bool = False
    dropped: bool = False


class Entry(Saved, omit_defaults=True):
    """A commit if it has an `input`; otherwise a note, which no rewind takes back."""

    number: int = 0
    parent: int = 0
    at: int = 0
    round: int = 0
    seat: SeatId = ""
    character: UserText | None = None
    person: PersonId = NOBODY
    by: MadeBy = "player"
    input: AnyInput | None = None
    presets: Presets = field(default_factory=dict, name="standing")
    as_gm: bool = False
    say: UserText | None = None
    events: list[Event] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    stopped: bool = False
    ends_turn: bool = False
    readers: list[PersonId] | None = None  # Makes it a whisper.
    formula: Formula | None = None
    override: Override | None = None
    forced_dice: int = 0
    image: str = ""
    heard_at: list[SeatId] = field(
        default_factory=list
    )  # Whoever plays these seats may read the whisper too.
    revisions: list[Revision] = field(default_factory=list)  # Of earlier commits, in a correction.
    source: str = ""  # A fingerprint of the chat message that it was taken from. Such an entry is in no post.
    voiced: bool = False  # A player spoke under a name that is not their character's.
    room: str = ""  # Where it was said or done. A move may tell other rooms something too.
    room_name: UserText | None = None
    audience: tuple[SeatId, ...] | None = None  # Of a private room, as it stood then.
    hidden: bool = False  # A move of which the table must not know even that it was made.
    self_named: bool = False  # The character has its player's own name, so a post gives it once.

    def is_open_to(self, person: PersonId, seat: SeatId | None) -> bool:
        return self.readers is None or person in self.readers or seat in self.heard_at

    @property
    def covered(self) -> bool:
        """Whether this is a seat's move that its player did not make there and then."""
        return self.by != "player" and self.input is not None and self.character is not None

    @property
    def _shows_without_events(self) -> bool:
        shows = self.say or self.ends_turn or self.covered or isinstance(self.input, Start)
        return bool(shows) and not self.hidden

    @property
    def is_public(self) -> bool:
        """Whether the whole table may know of it."""
        shown = self.audience is None and self._shows_without_events
        return shown or any(event.audience is None for event in self.events)

    @property
    def posted_in(self) -> list[str]:
        """The keys of the rooms that have something to read in it."""
        own = [self.room] if self._shows_without_events or self.image else []
        return list(dict.fromkeys([*own, *(event.room for event in self.events if event.is_posted)]))

    def _from_outside(self) -> "Entry":
        """Its events alone, each of which has its own room and audience."""
        return Entry(self.number, self.parent, self.at, events=self.events, by="gm")

    def seen_by(self, seat: SeatId | None) -> "Entry":
        return self if self.audience is None or seat in self.audience else self._from_outside()

    def part_in(self, room: str) -> "Entry":
        """Without what it tells other rooms."""
        events = [event for event in self.events if event.room == room or not event.is_posted]
        return replace(self if self.room == room else self._from_outside(), events=events)

    def as_posted_in(self, room: str) -> "Entry":
        """What that room reads, as if it were the whole table."""
        if not (room or self.room or any(event.room for event in self.events)):
            return self
        part = self.part_in(room)
        events = [replace(event, audience=None, room="") for event in part.events if event.is_posted]
        return replace(part, events=events, room="", room_name=None, audience=None)


class Mail(Saved):
    """A private line that waits in `/turn`."""

    entry: int
    text: Text
    whisper: bool = False


class Member(Saved, omit_defaults=True):
    inbox: list[Mail] = field(default_factory=list)
    last_move: int = 0
    last_words: int = 0  # The entry that `/words` edits.
    left_seat: SeatId = ""  # They know its secrets, so they take no other unless a GM says so.


class Aim(Saved, omit_defaults=True):
    """What a turn that was queued by taps is to do. The planner finds the way when it comes."""

    name: str  # Empty leaves the choice to the planner too.
    warned: bool = False  # Its player knew it to be dangerous.


Lapse = Literal["deadline", "skip", "missed", "hurried"]


class SeatAssignment(Saved, omit_defaults=True):
    """Who plays a seat. With no person and no bot it is open."""

    character: UserText
    person: PersonId = NOBODY
    bot: bool = False
    stamp: int = 0  # Changes with each move, so that an older panel knows that it is stale.
    misses: int = 0
    lapsed_turn: int | None = None
    lapsed_own_turn: bool = True  # Otherwise only their answers in another's turn are made for them.
    lapsed_by: Lapse = "deadline"
    queued: UserText | None = None
    queued_during: str = ""  # The clock of the turn that was open then, which is not "next".
    queued_aim: Aim | None = None  # With one, `queued` only names it.
    planner_round: int | None = None  # The round in which its player has left it to the planner.
    draft: UserText | None = None
    draft_room: str = ""  # Words and orders that were meant for one room never come out in another.
    queued_room: str = ""
    missed_entry: int = 0  # Deadlines that ran side by side with that one, in other rooms, are the same miss.
    whispers: list[Mail] = field(default_factory=list)  # The latest, for whoever takes the seat over.


class Clock(Saved, omit_defaults=True):
    """One thing that a seat owes. Times are on the game clock."""

    seat: SeatId
    key: str
    since_entry: int
    started: float
    due: float | None
    running: bool = True
    pinged: bool = False
    reminded: bool = False
    ping_at: float | None = None
    quiet_at: float | None = None
    hurried: bool = False  # At `quiet_at` the planner moves, since others are held up.
    left_by: list[PersonId] = field(default_factory=list)  # Who gave up the seat while it ran.
    renewed: bool = False  # A newcomer has had a full allowance, and no other will.


class PhaseClock(Saved, omit_defaults=True):
    """The phase that is running. Times are on the game clock."""

    name: str
    started: float
    due: float | None
    lost: float  # How far the game clock was behind when `due` was last set.
    left: float | None = None  # While the game is paused.
    announced: bool = False
    called: list[SeatId] = field(default_factory=list)
    reminded: list[SeatId] = field(default_factory=list)
    stand_in_moves: dict[SeatId, int] = field(default_factory=dict)
    card: str = ""  # A digest of the live card as a post last carried it.
    looked: float = 0  # When the live card's place in the channel was last checked.


class FixedHour(Saved):
    minutes: int  # Past midnight.
    zone: str


class Pace(Saved, omit_defaults=True):
    seconds: int | None
    weekends: bool = True
    phases: dict[str, int] = field(default_factory=dict)  # The seconds of each kind.
    ends: FixedHour | None = None


class Portrait(Saved):
    """A picture that someone sent for a name. Only a name that the whole table knows has one for `all`."""

    name: UserText
    file: str
    person: PersonId
    scope: Literal["all", "gms", "own"]

    def is_open_to(self, speaker: PersonId, gms: list[PersonId]) -> bool:
        return self.scope == "all" or speaker == self.person or (self.scope == "gms" and speaker in gms)


class RoomMeta(Saved, omit_defaults=True):
    """An open room. From `held` on, it has for itself what `GameMeta` has for the game's own channel."""

    name: UserText
    audience: tuple[SeatId, ...] = ()
    private: bool = False
    has_turns: bool = False
    people: list[PersonId] | None = None  # As its thread was last asked to have them.
    held: list[int] = field(default_factory=list)
    held_seats: list[SeatId] = field(default_factory=list)
    clocks: list[Clock] = field(default_factory=list)
    clocks_before_move: list[Clock] = field(default_factory=list)
    paused: Literal["", "idle"] = ""
    last_human_round: int = 1
    turns_covered: int = 0
    image: str = ""


class Look(Struct):
    """The fields of `GameMeta` that laying out a post needs. They are quicker to read alone."""

    ruleset: str = ""
    gms: list[PersonId] = field(default_factory=list)
    narration: bool = True
    portraits: list[Portrait] = field(default_factory=list)
    image: str = ""


class GameMeta(Saved, omit_defaults=True):
    """All of a game that never rewinds: people, clocks, keys, counters and standing orders."""

    ruleset: str
    counters: Counters
    pace: Pace
    gms: list[PersonId]
    title: UserText | None = None
    invited: list[PersonId] | None = None
    removed: list[PersonId] = field(default_factory=list, name="barred")
    head: int = 0
    entries: int = 0
    start_entry: int = 0
    undoable: int = 0
    closed: bool = False
    paused: Literal["", "gm", "idle", "fault", "blocked"] = ""
    seats: dict[SeatId, SeatAssignment] = field(
        default_factory=lambda: {GM: SeatAssignment(UserText.builtin("The GM"))}, name="chairs"
    )
    seats_made: int = 0
    members: dict[PersonId, Member] = field(default_factory=dict)
    presets: Presets = field(default_factory=dict, name="standing")
    clocks: list[Clock] = field(default_factory=list)
    clocks_before_move: list[Clock] = field(default_factory=list)  # So that an undo buys no time.
    held: list[int] = field(default_factory=list)
    held_seats: list[SeatId] = field(default_factory=list)
    receipts: list[int] = field(default_factory=list)
    key_round: int = 1
    keys_published: tuple[int, int] = (0, 0)  # The last public and secret key whose hash was posted.
    last_human_round: int = 0
    turns_covered: int = 0  # Turns played for people since a person last moved.
    image: str = ""
    removed_accounts: list[str] = field(default_factory=list)  # Fingerprints, which outlive an erasure.
    hiding: bool = False  # Some moves are hidden, so public entries are numbered in strides.
    numbers_skipped: int = 0
    told: list[str] = field(default_factory=list)  # The keys of the advice that the GM has had.
    erased_packs: list[str] = field(default_factory=list)  # By hash. Old positions may still name them.
    narration: bool = True
    portraits: list[Portrait] = field(default_factory=list)
    rematch_of: int = 0
    lobby_news: Text | None = None  # The latest change, for the lobby's card.
    lobby_called: bool = False  # The GM has been told that enough players are in.
    hints: bool = True
    planner_plays_missed: bool = False
    rooms: dict[str, RoomMeta] = field(default_factory=dict)
    focus: dict[PersonId, str] = field(
        default_factory=dict
    )  # The room that a GM means, in the game's channel.
    phase: PhaseClock | None = None
    wall_clock: bool = False  # On a forum no time is lost, and only reading the thread rings a timer.

    @property
    def table_options(self) -> dict[str, str]:
        """Those that a lobby lists: each that differs from its default, but for the pace's."""
        changed = (
            ("narration", "off", not self.narration),
            ("hints", "off", not self.hints),
            ("missed", "planner", self.planner_plays_missed),
        )
        return {name: value for name, value, is_set in changed if is_set}

    @property
    def look(self) -> Look:
        return Look(self.ruleset, self.gms, self.narration, self.portraits, self.image)


class Awaited(Saved, array_like=True):
    character: UserText
    person: PersonId
    why: Literal["turn", "question", "open", "bot"]


class Lobby(Saved, omit_defaults=True):
    """What the lobby's card shows."""

    game: str
    title: UserText | None
    blurb: str
    how_to_play: list[str]
    pictured: list[str]
    scenario: str
    about: str  # The scenario's line.
    options: list[str]
    has_pack: bool
    pace: str
    gms: list[PersonId]
    seats: list[tuple[UserText, Text]]  # A character and its player.
    stage: Literal["open", "started", "closed"]
    may_join: bool
    has_stand_in: bool
    free: list[tuple[str, str, str]] = field(default_factory=list)  # A character's value, name and line.
    lines: list[Text] = field(default_factory=list)  # The ruleset's own.
    news: Text | None = None
    invited: list[PersonId] = field(default_factory=list)  # Those who have no seat yet.
    missing: int = 0
    room: int = 0
    offers: list[tuple[str, str, str]] = field(default_factory=list)  # A setting, its button's label and why.


class Destination(Saved, omit_defaults=True):
    """The room that a post is for. Whether it has a thread is known only at delivery."""

    key: str
    name: UserText
    people: list[PersonId]
    private: bool = False
    has_turns: bool = False
    errand: Literal["", "open", "members", "rename", "close"] = ""  # For the thread, in place of a message.


class Post(Saved, omit_defaults=True):
    """The frame of one message. Its entries are joined in at delivery, with the names of the day."""

    entries: list[int] = field(default_factory=list)
    title: Text | None = None
    lines: list[Text] = field(default_factory=list)
    headline: Text | None = None
    keys: list[tuple[str, str]] = field(default_factory=list)
    awaited: list[Awaited] = field(default_factory=list)
    called: list[PersonId] = field(default_factory=list)
    ping: list[PersonId] = field(default_factory=list)
    due: int | None = None
    buttons: Literal["", "lobby", "start", "turn", "end", "join"] = ""
    answer: tuple[int, str] | None = None  # A question that one button answers, and its label.
    to: PersonId = NOBODY  # Makes it a DM.
    address: Address = ""  # A side address, in place of the main one.
    fallback: Text | None = None  # What the channel gets if DMs are closed.
    cards: bool = False  # Those of earlier releases are plain text, and stay so when they are edited.
    meters: list[Text] = field(default_factory=list)
    threat: Text | None = None
    reason: Text | None = None  # Why people are called, where that is not the threat.
    opening: Passage | None = None
    goal: Text | None = None
    finale: Passage | None = None
    lobby: Lobby | None = None
    room: Destination | None = None
    has_map: bool = False  # Of a game that only sometimes has a picture.
    map_after: int = 0  # A correction, whose map it shows, since those of the posts above are out of date.
    live_card: list[Text] = field(default_factory=list)  # Its title and lines, where none is kept current.

    @property
    def room_key(self) -> str:
        return self.room.key if self.room else ""
