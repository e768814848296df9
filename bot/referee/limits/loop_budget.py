"""A command's budget of dice, of which only a little may be spent on the event loop."""

from bot.workers import can_leave_loop
from rules.engine.budget import MOST_STEPS, Budget

MOST_STEPS_ON_LOOP = 500


class NeedsWorker(Exception):
    """The command must start again on a worker. Nobody has seen its dice, so it keeps them."""


class CommandBudget(Budget):
    def spend(self, steps: int) -> None:
        super().spend(steps)
        if MOST_STEPS - self.left > MOST_STEPS_ON_LOOP and can_leave_loop():
            raise NeedsWorker
