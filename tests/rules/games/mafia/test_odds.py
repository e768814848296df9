from fractions import Fraction

import pytest

from tests.rules.games.mafia.odds import measure, town_wins


def test_the_recurrence_gives_the_known_odds():
    assert town_wins(2, 5) == Fraction(8, 35)
    assert town_wins(1, 4) == 1 - Fraction(4, 5) * Fraction(2, 3)


@pytest.mark.parametrize(("goons", "townies", "games"), [(1, 4, 60), (2, 3, 50), (2, 5, 30)])
def test_random_play_meets_the_exact_odds(goons, townies, games):
    """A rough check. `odds.py` runs thousands."""
    share, errors = measure(goons, townies, games)
    assert share > 0
    assert abs(errors) < 2.5
