"""Everything about a game that is saved with each move, and so rewinds with it."""

from __future__ import annotations

from typing import Any, Generic, TypeVar

from msgspec import Struct, field

from rules.engine.text import Text, UserText, text

S = TypeVar("S")
C = TypeVar("C")
StepT = TypeVar("StepT")
AskT = TypeVar("AskT")

SeatId = str  # Such as "s1". It lasts, whoever plays the seat.
GM: SeatId = "gm"  # Acts and is told things like a seat, when the GM holds none.
HIDDEN = "?"  # What `Ruleset.conceal` leaves in place of a secret name.


class Saved(Struct, forbid_unknown_fields=True):
    """The base of all saved data: a `msgspec.Struct`, whose field names are save format."""


class Seat(Saved):
    """A place in a game, which a person or a stand-in plays. As a `Piece` it shows its character's name."""

    id: SeatId
    character: UserText
    side: str = ""  # A public team, which the rules may set. Allies may whisper to each other.

    def as_text(self) -> Text:
        return text("{}", self.character)


class Deck(Saved):
    """Card ids, which `t.draw` draws from and refills. The top card is the last."""

    cards: list[str] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)

    def take_discards(self) -> list[str]:
        """Removes and returns them."""
        discards, self.discards = self.discards, []
        return discards


class Order(Saved, omit_defaults=True):
    """One action with its arguments as text. Make one with `order`."""

    action: str
    plain: dict[str, str] = field(default_factory=dict)
    # Kept apart, as each may have its own author.
    typed: dict[str, list[UserText]] = field(default_factory=dict)
    if_legal: bool = False  # Typed as `try take`. Where it is not legal it is left out, and the line goes on.

    @property
    def args(self) -> dict[str, str]:
        """By each parameter's name."""
        joined = {
            name: parts[0] if len(parts) == 1 else UserText(", ".join(parts))
            for name, parts in self.typed.items()
        }
        return {**self.plain, **joined}


def order(action: str, /, **args: str | int | list[str] | None) -> Order:
    """A move for a stand-in or a plan: `order("ask", rival="Heron")`. Write `with_` for `with`."""
    made = Order(action)
    for name, value in args.items():
        parts = value if isinstance(value, list) else [] if value is None else [value]
        if any(isinstance(part, UserText) for part in parts):
            made.typed[name.rstrip("_")] = [
                p if isinstance(p, UserText) else UserText.builtin(str(p)) for p in parts
            ]
        elif joined := ", ".join(map(str, parts)):
            made.plain[name.rstrip("_")] = joined
    return made


def if_legal(move: Order) -> Order:
    """The same order, for a line in which it may turn out to be impossible."""
    return Order(move.action, move.plain, move.typed, if_legal=True)


class Pending(Saved):
    """The rest of a `/do` line, while a question holds it up."""

    seat: SeatId
    orders: list[Order]
    ends_turn: bool


class Question(Saved, Generic[AskT], omit_defaults=True):
    """An `Ask` that is open.

    Not promised: `__init__`, `room`.
    """

    id: int
    ask: AskT
    seats: list[SeatId]
    answers: dict[SeatId, Order] = field(default_factory=dict)
    room: str = ""

    @property
    def unanswered(self) -> list[SeatId]:
        """The seats that still owe an answer."""
        return [seat for seat in self.seats if seat not in self.answers]


class Ending(Saved):
    """What `t.finish` was given.

    Not promised: `__init__`.
    """

    outcome: str
    summary: Text
    winners: list[SeatId]


class Setup(Saved):
    scenario: str = ""
    options: dict[str, str] = field(default_factory=dict)
    pack: str = ""  # The hash of the table's own content, which is stored once, elsewhere.


class Position(Saved, Generic[S, StepT, AskT]):
    version: int
    setup: Setup
    state: S
    seats: list[Seat] = field(default_factory=list)
    started: bool = False
    has_gm: bool = False
    round: int = 0
    turns: int = 0
    agenda: list[StepT] = field(default_factory=list)
    questions: list[Question[AskT]] = field(default_factory=list)
    pending: list[Pending] = field(default_factory=list)
    ending: Ending | None = None
    room_rounds: dict[str, int] = field(default_factory=dict)  # Of each room that is past its first.


AnyPosition = Position[Any, Any, Any]
