"""Work that can wait: steps on the agenda, and questions for players.

Both are saved by class name, with their fields, so those are save format. Fields hold ids and
numbers, never copies of state. A ruleset's subclasses are found without being listed.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from rules.engine.names import Option, as_options
from rules.engine.position import Saved, SeatId
from rules.engine.text import Text

if TYPE_CHECKING:
    from rules.engine.game import Game
    from rules.engine.table import Table


class Step(Saved, tag=True, tag_field="step"):
    def run(self, t: "Table[Any, Any]") -> None:
        """May roll, log, schedule more steps, and end by asking."""
        raise TypeError(f"{type(self).__name__} must define run")


class Ask(Saved, tag=True, tag_field="ask"):
    """A question. Put to several seats it is sealed: nobody learns an answer until all are in."""

    blocking: ClassVar[bool] = True  # Whether the game stands still meanwhile.
    many: ClassVar[bool] = False  # The answer is several options, joined by ", ".
    one_tap: ClassVar[str] = ""  # The label of a button on the post that gives the default answer.
    free: ClassVar[bool] = False  # The answer is any text, as `Words`; options only suggest.

    def prompt(self, g: "Game[Any, Any]", seat: SeatId) -> Text:
        """Shown to `seat` alone."""
        raise TypeError(f"{type(self).__name__} must define prompt")

    def options(self, g: "Game[Any, Any]", seat: SeatId) -> Iterable[Option | str]:
        """Worked out afresh each time, and never empty."""
        raise TypeError(f"{type(self).__name__} must define options")

    def resolve(self, t: "Table[Any, Any]", answers: dict[SeatId, str]) -> None:
        raise TypeError(f"{type(self).__name__} must define resolve")

    def default(self, g: "Game[Any, Any]", seat: SeatId) -> str:
        """The answer at a deadline: the option marked as default, else the first."""
        options = as_options(self.options(g, seat))
        return next((option for option in options if option.default), options[0]).value

    def standing(self, g: "Game[Any, Any]", seat: SeatId) -> str | None:
        """An answer that saves asking. The post then says that a standing order gave it."""
        return None
