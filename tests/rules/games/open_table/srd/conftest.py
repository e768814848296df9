import pytest

from rules.games.open_table import RULESET
from tests.support.bench import Bench


@pytest.fixture
def fifth():
    return Bench(RULESET, "Ann", "Bo", options={"system": "5e"}, has_gm=True)
