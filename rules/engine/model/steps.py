"""Work that can wait: steps on the agenda, and questions for players.

Each is saved with its fields under a tag of its own, as in `class Feed(Step, tag="feed")`, and is listed
in its ruleset's `steps`. Fields hold ids and numbers, never copies of state.
"""

from collections.abc import Iterable
from typing import Any, ClassVar

from rules.engine.model.game import Game
from rules.engine.model.move_context import MoveContext
from rules.engine.model.position import Saved, SeatId
from rules.engine.names import Option, as_options
from rules.engine.text import Text


def _no_tag(class_name: str) -> str:
    """msgspec would use the class's name, and then a rename would damage stored games."""
    return ""


def tag_of(kind: type[Saved]) -> str:
    return str(kind.__struct_config__.tag)


class Step(Saved, tag=_no_tag, tag_field="step"):
    """Work that waits its turn, given to `t.then`. Declare it as `class Feed(Step, tag="feed")`, with its fields."""

    def run(self, t: MoveContext[Any, Any]) -> None:
        """May roll, log, schedule more steps, and end by asking."""
        raise TypeError(f"{type(self).__name__} must define run")


class Ask(Saved, tag=_no_tag, tag_field="ask"):
    """A question, given to `t.ask`. Declare it as `class Bid(Ask, tag="bid")`, with its fields.

    Define `prompt`, `options` and `resolve`. Players answer by a tap, or with `/choose`.
    Put to several seats it is sealed: nobody learns an answer until all are in.
    """

    blocking: ClassVar[bool] = True  # Whether the game stands still meanwhile.
    many: ClassVar[bool] = False  # The answer is several options, joined by ", ".
    one_tap: ClassVar[str] = ""  # The label of a button on the post that gives the default answer.
    free: ClassVar[bool] = False  # The answer is any text, as `UserText`; options only suggest.
    drops_absent: ClassVar[bool] = False  # A seat that loses its player is not waited for: see `drop`.

    def prompt(self, g: Game[Any, Any], seat: SeatId) -> Text:
        """Shown to `seat` alone."""
        raise TypeError(f"{type(self).__name__} must define prompt")

    def options(self, g: Game[Any, Any], seat: SeatId) -> Iterable[Option | str]:
        """Worked out afresh each time, and never empty."""
        raise TypeError(f"{type(self).__name__} must define options")

    def resolve(self, t: MoveContext[Any, Any], answers: dict[SeatId, str]) -> None:
        """Runs once all answers are in. Each is an option's value."""
        raise TypeError(f"{type(self).__name__} must define resolve")

    def default(self, g: Game[Any, Any], seat: SeatId) -> str:
        """The answer at a deadline: the option marked as default, else the first."""
        options = as_options(self.options(g, seat))
        return next((option for option in options if option.default), options[0]).value

    def preset(self, g: Game[Any, Any], seat: SeatId) -> str | None:
        """An answer that saves asking. The post then says that a standing order gave it."""
        return None

    def may_change(self, g: Game[Any, Any], seat: SeatId) -> bool:
        """Whether the seat may answer again while others have yet to."""
        return False

    def drop(self, t: MoveContext[Any, Any], seat: SeatId) -> None:
        """With `drops_absent`: what becomes of a seat that is no longer waited for."""
        raise TypeError(f"{type(self).__name__} must define drop")
