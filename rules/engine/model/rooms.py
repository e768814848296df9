"""A place beside the game's own channel, for some of its seats."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.model.position import SeatId


@dataclass(frozen=True)
class Room:
    """The bot keeps a thread for it, whose members follow the seats. It may use the channel or messages instead.

    What is logged or rolled while `t.room` is its key is posted there.

    key:     stored. One that comes again, even after a rewind, gets the same thread with all that is in it.
    private: only its audience learns what is said, logged or rolled there. `conceal` must hide its state.

    Not promised: `players`, `secret_to`.
    """

    key: str
    name: str
    audience: Sequence[SeatId]
    private: bool = False
    # Makes it a place of play, with turns, rounds, questions and clocks of its own. These seats move there and
    # nowhere else, and a GM may. In such a move, or its view, `g.room` is the key, and `turn_of` is that room's.
    players: Sequence[SeatId] | None = None

    @property
    def secret_to(self) -> tuple[SeatId, ...] | None:
        return tuple(self.audience) if self.private else None
