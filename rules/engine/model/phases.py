"""A stretch of play that the whole table shares, and the card that shows how it stands."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from rules.engine.model.position import SeatId
from rules.engine.text import Piece


@dataclass(frozen=True)
class Phase:
    """It has one deadline, at which `Ruleset.end_phase` runs. Nobody misses a turn by sitting it out.

    name:    such as "Day 2". A new name starts a new clock, so none may come twice running.
    kind:    the key of its length in `Ruleset.phase_hours`.
    idle:    the seats that have yet to move. They are told that it is their turn, and reminded before the
             deadline. With none, all who are waited for are reminded. In a secret phase, all count as idle.
    secret:  nothing public may tell who has moved. It needs `Ruleset.hides_moves`.
    is_over: nobody needs more time. It ends at once, in an entry that names no mover.
    """

    name: str
    kind: str
    _: KW_ONLY
    idle: Sequence[SeatId] = ()
    secret: bool = False
    is_over: bool = False


@dataclass(frozen=True)
class LiveCard:
    """A public card that the bot keeps current, and near the foot of the channel. It adds the deadline.

    history: what its History button shows.
    action:  the action that its other button begins, if any.
    """

    title: Piece
    lines: Sequence[Piece]
    history: Sequence[Piece] = ()
    action: str = ""
