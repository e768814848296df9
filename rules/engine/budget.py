"""Bounds the work that one command may ask of the rules."""

from rules.engine.errors import Refusal

MOST_STEPS = 5000


class OverBudget(Refusal):
    """The command asks for too much at once. Each of its parts may be fine."""


class Budget:
    """A step is about the work of one die. Spend before the work, and never by what a die showed."""

    def __init__(self) -> None:
        self.left = MOST_STEPS

    def spend(self, steps: int) -> None:
        if steps > self.left:
            raise OverBudget(
                f"That is too much for one command, which has room for {MOST_STEPS:,} steps of dice, "
                "arithmetic and sheet changes. Use fewer repeats, terms or sheets, or split it up."
            )
        self.left -= steps
