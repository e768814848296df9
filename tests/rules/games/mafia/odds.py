"""Holds the simulator to the exact odds of Goons against Townies, when each death falls at random.

scripts/dev tests.rules.games.mafia.odds [GAMES]
"""

import sys
from fractions import Fraction
from functools import cache
from math import sqrt

from bot.cli.simulate import Table

SIZES = [(1, 4), (2, 5), (3, 10)]  # Goons and Townies.


@cache
def town_wins(goons, townies, *, night=False):
    if not goons or goons >= townies:
        return Fraction(not goons)
    if night:
        return town_wins(goons, townies - 1)
    caught, missed = town_wins(goons - 1, townies, night=True), town_wins(goons, townies - 1, night=True)
    return (goons * caught + townies * missed) / (goons + townies)


def measure(goons, townies, games):
    """The share that Town won, and how many standard errors that is from the exact odds."""
    table = Table("mafia", goons + townies, "random", options={"roles": f"Goon x{goons}"})
    tallies = [table.play(seed) for seed in range(1, games + 1)]
    assert all(tally.outcomes["town"] + tally.outcomes["mafia"] == 1 for tally in tallies)
    share, exact = sum(tally.outcomes["town"] for tally in tallies) / games, town_wins(goons, townies)
    return share, (share - exact) / sqrt(exact * (1 - exact) / games)


def main():
    games, worst = int(sys.argv[1]) if sys.argv[1:] else 2000, 0.0
    for goons, townies in SIZES:
        exact, (share, errors) = town_wins(goons, townies), measure(goons, townies, games)
        print(
            f"{goons} against {townies}: exact {exact} = {float(exact):.1%}, simulated {share:.1%} ({errors:+.1f} s.e.)"
        )
        worst = max(worst, abs(errors))
    sys.exit(worst > 3)


if __name__ == "__main__":
    main()
