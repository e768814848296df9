"""What a game of Buffy saves."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

from msgspec import field

from rules.games.buffy.content import BASICS, EVIL, Side
from rules.kit import Deck, Game, MoveContext, Saved, SeatId

if TYPE_CHECKING:
    from rules.games.buffy.scenario import Scenario

# Marks on a pawn that the core rules read. Scenarios add their own, and all are public.
SIRED = "sired"
UNDEAD = "undead"  # A vampire that was not born one. It outlasts the return of the soul.
WOLF = "wolf"
INVITED = "invited"
ANOINTED = "anointed"
BOUND = "Artifact bound"
USED_UP = "Artifact used up"
UNSEEN = "invisible"


class Pawn(Saved, omit_defaults=True):
    id: str
    form: str  # Its entry in characters.toml, which changes when the Mayor ascends.
    side: Side
    cell: str = ""  # Empty while it is off the board.
    life: int = 0
    cards: list[str] = field(default_factory=list)
    artifact: str = ""
    marks: list[str] = field(default_factory=list)

    def mark(self, mark: str) -> None:
        if mark not in self.marks:
            self.marks.append(mark)

    def unmark(self, *marks: str) -> None:
        self.marks = [mark for mark in self.marks if mark not in marks]


class Activation(Saved, omit_defaults=True):
    pawn: str
    steps: int
    readied: list[str] = field(default_factory=list)  # Movement cards, spent only if the move needs them.
    begun: bool = False  # The roll has had all its effects, and the player is awaited.
    moved: bool = False
    over: bool = False
    passed: bool = False  # It was ended by `done`.


class Sunnydale(Saved, omit_defaults=True):
    pawns: dict[str, Pawn] = field(default_factory=dict)
    players: dict[str, SeatId] = field(default_factory=dict)  # Who plays each pawn while it is Good.
    moon: int = 0
    decks: dict[str, Deck] = field(default_factory=dict)
    hand: list[str] = field(default_factory=list)  # Evil's.

    corners: dict[str, str] = field(default_factory=dict)
    waiting_artifacts: list[str] = field(default_factory=list)  # Not yet in the game.
    lost_artifacts: list[str] = field(default_factory=list)  # On their way back to a corner.
    spent_artifacts: list[str] = field(default_factory=list)
    burnt_artifacts: list[str] = field(default_factory=list)
    # Every move of an Artifact is public, so whoever has seen one once can always tell where it is.
    shown: list[str] = field(default_factory=list)
    seen_by_evil: list[str] = field(default_factory=list)

    phases: list[str] = field(default_factory=list)  # What is left of the round.
    rested: list[str] = field(default_factory=list)  # Pawns with no activation left this round.
    called: list[str] = field(default_factory=list)  # Evil pawns that act without using a pip.
    pips: int = 0
    acting: Side = EVIL
    active: Activation | None = None
    spare_done: SeatId = (
        ""  # Its last turn ended by itself, so its next `/done` is likely meant for that one.
    )
    life_at_dusk: dict[str, int] = field(default_factory=dict)  # As the round began, for its summary.

    notes: dict[str, list[str]] = field(default_factory=dict)  # The scenario's own.
    tallies: dict[str, int] = field(default_factory=dict)

    @property
    def phase(self) -> str:
        return BASICS.moon_track[self.moon]

    def living(self, side: Side | None = None) -> list[Pawn]:
        if side:
            return [pawn for pawn in self.pawns.values() if pawn.cell and pawn.side == side]
        return [pawn for pawn in self.pawns.values() if pawn.cell]

    def alive(self, pawn_id: str) -> Pawn | None:
        pawn = self.pawns.get(pawn_id)
        return pawn if pawn and pawn.cell else None

    def at(self, cell: str) -> Pawn | None:
        return next((pawn for pawn in self.pawns.values() if pawn.cell == cell), None)

    def holder(self, artifact: str) -> Pawn | None:
        return next((pawn for pawn in self.pawns.values() if pawn.artifact == artifact), None)

    def noted(self, key: str) -> list[str]:
        return self.notes.get(key, [])

    def note(self, key: str, value: str) -> None:
        self.notes.setdefault(key, []).append(value)


Scenarios: TypeAlias = Mapping[str, "Scenario"]
BuffyGame: TypeAlias = Game[Sunnydale, Scenarios]
BuffyTable: TypeAlias = MoveContext[Sunnydale, Scenarios]
