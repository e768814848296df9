import logging

import pytest
from hypothesis import HealthCheck, settings

from tests.support.room import Room

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.messages = []

    def emit(self, record):
        self.messages.append(self.format(record))


@pytest.fixture(autouse=True)
def logged_errors():
    """The bot turns a crash into a polite answer, so a logged error must fail the test. Clear any that are meant."""
    handler = _Errors()
    logging.getLogger().addHandler(handler)
    yield handler.messages
    logging.getLogger().removeHandler(handler)
    assert not handler.messages, "\n".join(handler.messages)


@pytest.fixture
async def room(tmp_path):
    async with Room(tmp_path) as opened:
        yield opened


@pytest.fixture
async def town(room):
    """Scoobies at round 1: ann is the GM and Buffy, bo is Giles, cy is Willow."""
    await room.ok("ann: /game new ruleset:scoobies", "ann: /game join Buffy", "bo: /game join Giles")
    await room.ok("cy: /game join Willow", "ann: /game start")
    return room
