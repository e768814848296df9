"""What is saved. The game's round is the number of the day, and of the night that follows it."""

from msgspec import field

from rules.games.mafia.keys import Fate
from rules.kit import Game, MoveContext, Saved, SeatId
from rules.kit.ranges import Count


class Card(Saved, omit_defaults=True):
    """A role as it is dealt."""

    role: str
    shots: Count = 0  # How often it can be used. 0 sets no limit beyond the role's own.


class Player(Saved, omit_defaults=True):
    role: str
    shots: Count = 0
    used: Count = 0  # Nights on which they acted, or kills that they survived.
    fate: Fate = Fate.ALIVE
    died: Count = 0  # In which phase.
    shown_side: str = ""  # What their flip told of it.
    target: SeatId = ""  # Of their ability, tonight.
    ready: bool = False
    reconsidered: bool = False  # Has voted today while everyone had a vote, if only for the same again.
    hunch: int = 0  # A secret seed for the likes and dislikes of a stand-in.
    votes: list[list[str]] = field(default_factory=list)  # Each day's latest, in order. "" is an unvote.

    @property
    def alive(self) -> bool:
        return self.fate is Fate.ALIVE

    @property
    def card(self) -> Card:
        return Card(self.role, self.shots)


class Wagon(Saved):
    voters: list[SeatId] = field(default_factory=list)
    reached: list[int] = field(
        default_factory=list
    )  # Since which ballot it has had 1 vote, 2 votes and so on.


class Kill(Saved):
    """The Mafia's order for tonight."""

    by: SeatId
    target: SeatId


class Deed(Saved, omit_defaults=True):
    """One action of one night, and what came of it."""

    night: int
    actor: SeatId
    ability: str
    target: SeatId
    blocked: bool = False
    finding: str = ""  # A side, or a role.
    seen: list[SeatId] = field(default_factory=list)  # Visitors, or those visited.


class Town(Saved):
    cards: list[Card] = field(default_factory=list)  # The set-up, in an order that tells nothing.
    players: dict[SeatId, Player] = field(default_factory=dict)
    night: bool = False
    wagons: dict[str, Wagon] = field(default_factory=dict)  # By target.
    ballots: Count = 0  # Cast so far.
    kill: Kill | None = None
    deeds: list[Deed] = field(default_factory=list)

    @property
    def living(self) -> list[SeatId]:
        return [seat for seat, player in self.players.items() if player.alive]

    @property
    def dead(self) -> list[SeatId]:
        """In the order of their deaths."""
        gone = [seat for seat, player in self.players.items() if not player.alive]
        return sorted(gone, key=lambda seat: self.players[seat].died)


MafiaGame = Game[Town, None]
MafiaMove = MoveContext[Town, None]


def phase_number(g: MafiaGame) -> int:
    """Day 1 is 1, Night 1 is 2, Day 2 is 3."""
    return 2 * g.round - 1 + g.state.night


def phase_name(number: int) -> str:
    return f"{'Day' if number % 2 else 'Night'} {(number + 1) // 2}"
