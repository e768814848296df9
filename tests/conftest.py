import gc
import logging
from functools import lru_cache

import pytest
from hypothesis import HealthCheck, settings

from bot.planner import worker
from bot.planner.planner import Planner
from bot.planner.process import WorkerProcess
from bot.render import pictures
from bot.runtime.runtime import OBJECTS_BETWEEN_COLLECTIONS
from rules import catalog
from tests.support import ridge as ridge_game
from tests.support.room import Room
from tests.support.setups import installed

REAL_GAMES = catalog.names()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the long form of each sweep")


def pytest_configure():
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # As the bot does.


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests last to the end, so no collection need look at them.


@pytest.fixture
def thorough(request):
    return request.config.getoption("--thorough")


@pytest.fixture(autouse=True, scope="session")
def pictures_drawn_once():
    """Hundreds of tests open on the same few boards."""
    draw, kept = pictures.draw, lru_cache(200)(pictures.draw)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            pictures, "draw", lambda picture, sent=None: draw(picture, sent) if sent else kept(picture)
        )
        yield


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


@pytest.fixture(autouse=True)
def no_planner(request, monkeypatch):
    """Planning every turn would take the suite hours. So `sensible` plays, but for tests that ask for more."""

    async def no_answer(*_):
        return None

    if not {"planner", "planner_process"} & {*request.fixturenames}:
        monkeypatch.setattr(Planner, "advise", no_answer)


@pytest.fixture
def planner(monkeypatch):
    """The planner on a thread of this process, with the fewest steps for the real games."""
    monkeypatch.setattr(WorkerProcess, "answer", lambda self, request: worker.respond(request))
    for ruleset in map(catalog.ruleset, REAL_GAMES):
        monkeypatch.setattr(ruleset, "planning_steps", 1)


@pytest.fixture
def planner_process():
    """The real thing."""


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


@pytest.fixture
def ridge_installed():
    with installed(ridge_game):
        yield


@pytest.fixture
async def ridge(room, ridge_installed):
    """A lobby of the planner's test game: ann is the GM and Red, and bo is Blue."""
    await room.ok("ann: /game new ruleset:ridge", "ann: /game join", "bo: /game join")
    return room
