"""Builds an action's `blocked_reason` from guards.

A guard takes the game and whoever would act. It gives a sentence on why they cannot, or None.
Name one for what must hold, so that it reads well: `requires(in_conflict, has_dice)`.
"""

from collections.abc import Callable
from typing import TypeVar

from rules.engine import SeatId

__all__ = ["Guard", "for_actor", "only_if", "requires"]

GameT = TypeVar("GameT")
ActorT = TypeVar("ActorT")

Guard = Callable[[GameT, ActorT], str | None]  # Takes the game and whoever would act.


def requires(*guards: Guard[GameT, ActorT]) -> Guard[GameT, ActorT]:
    """The reason of the first guard that has one. A guard may count on those before it having passed."""

    def first_reason(g: GameT, actor: ActorT) -> str | None:
        for guard in guards:
            if reason := guard(g, actor):
                return reason
        return None

    return first_reason


def only_if(holds: Callable[[GameT, ActorT], object], reason: str) -> Guard[GameT, ActorT]:
    """Gives `reason` when `holds` gives something false. A generator is never false, so return a list."""
    return lambda g, actor: None if holds(g, actor) else reason


def for_actor(find: Callable[[GameT, SeatId], ActorT], *guards: Guard[GameT, ActorT]) -> Guard[GameT, SeatId]:
    """`requires`, for guards that take the seat's character or piece, which `find` looks up."""
    guard = requires(*guards)
    return lambda g, seat: guard(g, find(g, seat))
