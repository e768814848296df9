import sys
from pathlib import Path

import pytest

from bot.cli import starter
from bot.commands import registry
from bot.documents import wording
from bot.plugins import blame, watchdog
from bot.plugins.loaded import PLUGINS
from bot.runtime import plugins
from rules import catalog
from tests.conformance.games import nim


class Folder:
    """What `TURNPOST_RULESETS` names."""

    def __init__(self, path):
        self.path = path
        path.mkdir()

    def starter(self, *edits, name="heist", more=""):
        """The game of `turnpost ruleset new`. Each edit is a piece of its source, and what replaces it."""
        starter.write(name, self.path)
        file = self.path / name / "__init__.py"
        source = file.read_text("utf-8")
        for old, new in edits:
            assert source.count(old) == 1, old
            source = source.replace(old, new)
        file.write_text(source + more, "utf-8")
        return file.parent

    def nim(self, file, more="", name=None):
        """A game in one file, with `more` lines at its end."""
        source = Path(nim.__file__).read_text("utf-8").replace('"nim"', repr(name or Path(file).stem))
        (self.path / file).write_text(f"{source}\n{more}\n", "utf-8")
        return self.path / file

    def install(self):
        """Gives why each one that failed did, by its file's name."""
        plugins.install_all(self.path)
        return {Path(place).name: cause for place, cause in catalog.installed().failures.items()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    found = catalog.installed()
    for part in ("rulesets", "modules", "failures"):
        monkeypatch.setattr(found, part, dict(getattr(found, part)))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TURNPOST_RULESETS", raising=False)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield Folder(tmp_path / "rulesets")
    for cache in (PLUGINS, blame.UNSAVED, watchdog._homes):
        cache.clear()
    templates = wording._ENVIRONMENT.cache
    for key in [key for key in templates if key[1].startswith("heist/")]:
        del templates[key]
    registry.commands.cache_clear()


@pytest.fixture
def impatient(monkeypatch):
    """A watchdog of the test's own, which stops a function in a twentieth of a second."""
    monkeypatch.setattr(watchdog, "LOOK_EVERY_SECONDS", 0.005)
    monkeypatch.setattr(watchdog, "_thread", None)
