import pytest

from rules.games.open_table import RULESET
from tests.support.bench import Bench


@pytest.fixture
def table():
    """Three players, and a GM with no seat."""
    return Bench(RULESET, "Ann", "Bo", "Cy", has_gm=True)


@pytest.fixture
def seated():
    """Ann is the GM, and plays too."""
    bench = Bench(RULESET, "Ann", "Bo", "Cy")
    bench.game.gm_seats = ["s1"]
    return bench
