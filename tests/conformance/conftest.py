from dataclasses import replace

import pytest

from tests.support.setups import TEST_GAMES, installed, setups_of


@pytest.fixture
def sampled(setup, thorough):
    """The set-up, with fewer of its positions looked at if its profile gives a `QUICK_STRIDE`."""
    return setup if thorough else replace(setup, stride=getattr(setup.profile, "QUICK_STRIDE", 1))


@pytest.fixture
def is_brief(setup, thorough):
    """A quick run plays longest on each ruleset's first set-up."""
    return not thorough and setup != setups_of(setup.name)[0]


@pytest.fixture(autouse=True)
def installed_test_game(request):
    setup = request.getfixturevalue("setup") if "setup" in request.fixturenames else None
    if not setup or setup.name not in TEST_GAMES:
        yield
        return
    with installed(setup.profile):
        yield
