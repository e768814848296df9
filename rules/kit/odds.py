"""Exact chances for panels and menus. Odds never spend dice."""

from functools import lru_cache
from math import comb

__all__ = ["at_least", "exactly", "percent"]


@lru_cache(maxsize=4096)
def exactly(successes: int, dice: int, each: float) -> float:
    """The chance of just that many, where each die succeeds with the chance `each`."""
    if not 0 <= successes <= dice:
        return 0.0
    return comb(dice, successes) * each**successes * (1 - each) ** (dice - successes)


@lru_cache(maxsize=4096)
def at_least(successes: int, dice: int, each: float) -> float:
    """The chance of that many or more."""
    if successes <= 0:
        return 1.0
    return sum(exactly(count, dice, each) for count in range(successes, dice + 1))


def percent(chance: float) -> str:
    """Rounded, but never to 0% or 100% unless that is certain."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 1e-12:
        return "under 1%"
    if rounded == 100 and chance < 1 - 1e-12:
        return "over 99%"
    return f"{rounded}%"
