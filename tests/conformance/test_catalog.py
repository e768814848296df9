"""Where a game's code lies changes nothing that it stores, and no stray package stops the others."""

import importlib
import sys
from pathlib import Path

import pytest

import rules
from rules import catalog, games
from rules.engine import codec
from tests.conformance.games import nim
from tests.support.bench import Bench

SHARED_QUESTION = """
from rules.kit import text
from rules.kit.questions import Confirm

class Double(Confirm, tag="double"):
    stones: int

    def prompt(self, g, seat):
        return text("Double the heap?")

    def on_answer(self, t, seat, agreed):
        t.state.stones += self.stones if agreed else 0
"""
ONE_FILE_GAME = (
    Path(nim.__file__).read_text("utf-8")
    + """
from rules.shared_questions import Double

class Asking(Nim):
    name = __name__.rpartition(".")[2]
    steps = (Double,)

    def start(self, t):
        t.ask("s1", Double(t.state.stones))

RULESET = Asking()
"""
)


@pytest.fixture
def find_with(tmp_path, monkeypatch):
    """Gives what the catalog would find if these files lay under `rules`."""
    (tmp_path / "games").mkdir()
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(tmp_path)])
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(tmp_path / "games")])

    def find(files):
        for name, source in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(source, "utf-8")
        importlib.invalidate_caches()
        return catalog.installed.__wrapped__()

    yield find
    for name, module in list(sys.modules.items()):
        if name.startswith("rules.") and Path(module.__file__).is_relative_to(tmp_path):
            del sys.modules[name]


def test_games_in_one_file_each_share_a_question_and_are_saved_at_it(find_with):
    files = dict.fromkeys(["games/first.py", "games/second.py"], ONE_FILE_GAME)
    found = find_with(files | {"shared_questions.py": SHARED_QUESTION})
    assert found.failures == {}
    for ruleset in (found.rulesets["first"], found.rulesets["second"]):
        bench = Bench(ruleset, "North", "South")
        saved = codec.encode(bench.game.position)
        assert b'{"ask":"double","stones":16}' in saved
        bench.game = bench.game.with_position(codec.decode(ruleset, saved))
        bench.do("North", "choose yes")
        assert bench.state.stones == 32


def test_a_stray_package_under_rules_is_ignored(find_with):
    assert find_with({"stray/__init__.py": "raise RuntimeError"}) == catalog.installed()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "has no attribute 'RULESET'"),
        ("def (", "SyntaxError"),
        ("import a_library_that_is_missing", "a_library_that_is_missing"),
        ("RULESET = None", "its RULESET has no name"),
        (Path(nim.__file__).read_text("utf-8") + "del Nim.name", "its RULESET has no name"),
        (Path(nim.__file__).read_text("utf-8") + "del Nim.actions", "its RULESET has no actions"),
        (Path(nim.__file__).read_text("utf-8") + "Nim.name = 'buffy'", "another ruleset is named buffy"),
    ],
    ids=["empty", "broken", "missing import", "no ruleset", "no name", "no actions", "name taken"],
)
def test_a_stray_package_among_the_games_is_reported_and_stops_no_other(find_with, source, cause):
    found = find_with({"games/stray/__init__.py": source})
    assert found.rulesets == catalog.installed().rulesets
    assert cause in found.failures["stray"]
