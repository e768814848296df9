"""Bases for the two commonest questions. A subclass gives its own tag, fields and `prompt`."""

from collections.abc import Iterable
from typing import Any, ClassVar

from rules.engine import Ask, Game, MoveContext, Option, SeatId

__all__ = ["Confirm", "PickOne"]


class PickOne(Ask):
    """Each seat that is asked picks one of `choices`, and `on_pick` acts on it."""

    # The only option once no choice is left, as after a GM's edit. Picking it does nothing.
    if_none: ClassVar[str] = "Nothing"

    def choices(self, g: Game[Any, Any], seat: SeatId) -> Iterable[Option | str]:
        """Worked out afresh each time. The default is the one marked so, else the first."""
        raise TypeError(f"{type(self).__name__} must define choices")

    def on_pick(self, t: MoveContext[Any, Any], seat: SeatId, choice: str) -> None:
        """Runs once all answers are in, for each seat in the sequence that they were asked."""
        raise TypeError(f"{type(self).__name__} must define on_pick")

    def options(self, g: Game[Any, Any], seat: SeatId) -> list[Option | str]:
        return list(self.choices(g, seat)) or [self.if_none]

    def resolve(self, t: MoveContext[Any, Any], answers: dict[SeatId, str]) -> None:
        for seat, choice in answers.items():
            # A real choice may be spelt like `if_none`.
            if choice != self.if_none or list(self.choices(t, seat)):
                self.on_pick(t, seat, choice)


class Confirm(Ask):
    """Each seat that is asked agrees or does not. Silence at the deadline is a no."""

    yes: ClassVar[str] = "yes"  # Both are stored as answers, so they must keep their spelling.
    no: ClassVar[str] = "no"

    def on_answer(self, t: MoveContext[Any, Any], seat: SeatId, agreed: bool) -> None:
        """Runs once all answers are in, for each seat in the sequence that they were asked."""
        raise TypeError(f"{type(self).__name__} must define on_answer")

    def options(self, g: Game[Any, Any], seat: SeatId) -> list[Option]:
        return [Option(self.yes), Option(self.no, default=True)]

    def resolve(self, t: MoveContext[Any, Any], answers: dict[SeatId, str]) -> None:
        for seat, answer in answers.items():
            self.on_answer(t, seat, answer == self.yes)
