"""What a ruleset hands the planner: whole turns to try, and how to put them to a player."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from rules.engine.model.position import Order


@dataclass(frozen=True, slots=True)
class Description:
    """Plain words for someone who has not read the rules. All but the title are short sentences."""

    title: str  # What to do, in at most 60 characters: "Research the Master".
    purpose: str  # What it is good for.
    odds: str
    worst: str  # The worst that can come of it this turn.
    warning: str = ""  # Only if it can kill, trap or throw away a win.
    icon: str = ""  # One emoji.


@dataclass(frozen=True, slots=True)
class Plan:
    """The rest of a turn, or an answer. `describe` is called only for those that are shown.

    The orders run as one `/do` line. A plan that is queued ahead keeps only its `aim`, so let that name a
    purpose, such as "attack spike", and keep it the same from turn to turn.
    """

    aim: str  # Plans with one aim are ways of doing one thing, so only the best is shown. Build it from ids.
    orders: Sequence[Order]
    describe: Callable[[], Description]
    _: KW_ONLY
    estimate: float = 0.0  # What the ruleset expects it to add to `worth`.
    trust: float = 0.0  # How many trials that estimate counts as.
    ends_turn: bool = True
