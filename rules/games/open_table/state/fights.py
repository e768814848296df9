"""What a fight keeps besides the numbers on the sheets."""

from rules.kit import Saved


class Fight(Saved, omit_defaults=True):
    """One sheet's part."""

    attacks: int = 0  # Made this turn.


class FightRules(Saved, omit_defaults=True):
    """What the GM has changed since the game was opened. Empty leaves the game's option in force."""

    system: str = ""
