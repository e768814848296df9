import pytest

from bot.render import pictures
from bot.store.file import database
from tests.support.forum_thread import DUNGEON, Thread


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """Drawing and durability have tests of their own."""
    monkeypatch.setattr(pictures, "draw", lambda picture, sent=None: picture.fingerprint)
    monkeypatch.setattr(database, "DURABLE", "PRAGMA synchronous = OFF;")


@pytest.fixture
def thread(tmp_path):
    return Thread(tmp_path, per_page=3)


@pytest.fixture
async def dungeon(thread):
    """One full page is read, and ann is up as Belkar. bo is Haley."""
    assert (await thread.play(*DUNGEON)).waiting == ["ann"]
    return thread
