"""What a check raises, and where in a game it was raised."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.engine import AnyGame, Order, SeatId


class Fault(Exception):
    """`about` is the function at fault, the name of a hook, or a piece of the author's own source."""

    def __init__(self, message: str, about: str | Callable[..., object] = "") -> None:
        super().__init__(message)
        self.about = about


def spelt(move: Order) -> str:
    return " ".join([move.action, *(f"{name}:{value}" for name, value in move.args.items())])


def called(g: AnyGame, seat: SeatId | None) -> str:
    return str(g.seat(seat).character) if seat else "a spectator"


@dataclass
class Progress:
    seed: int | None = None
    number: int = 0
    game: AnyGame | None = None
    made: tuple[SeatId, Order] | None = None  # The game's latest move.
    trying: tuple[SeatId, Order] | None = None  # One that is being tried after it.

    def reach(
        self,
        seed: int | None,
        number: int,
        game: AnyGame | None = None,
        seat: SeatId = "",
        orders: Sequence[Order] = (),
    ) -> None:
        self.seed, self.number, self.game = seed, number, game
        self.made, self.trying = (seat, orders[0]) if orders else None, None

    def __str__(self) -> str:
        if self.seed is None:
            return ""
        made, trying = (
            f"{called(self.game, move[0])}: {spelt(move[1])}" if move and self.game else ""
            for move in (self.made, self.trying)
        )
        when = f"move {self.number}{made and f' ({made})'}" if self.number else "at the start"
        return f"seed {self.seed}, {when}{trying and f', then trying {trying}'}"


NOW = Progress()
