"""Where plug-ins are found, and that one which cannot join stops no other."""

import random
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import bot
from bot.cli.program import app
from bot.commands import registry
from bot.plugins import homes
from bot.plugins.loaded import PLUGINS
from bot.runtime import plugins, settings
from rules import catalog

BUILT_IN = catalog.names()
ACTIONS = (
    "Nim.actions = [action({name}, {help}, *{params})(lambda t, seat, **_: None) for n in range({count})]"
)


def actions(name="f'a{n}'", help="'Help'", params="()", count=1):  # noqa: A002
    return ACTIONS.format(name=name, help=help, params=params, count=count)


BROKEN = {
    "syntax": ("def (", "SyntaxError: invalid syntax, at {file}:{line}"),
    "exits": ("import sys; sys.exit(3)", "it called exit, at {file}:{line}"),
    "library": ("import no_such_library", "No module named 'no_such_library', at {file}:{line}; install"),
    "nothing": ("del RULESET", "it has no RULESET"),
    "class": ("RULESET = Nim", "write RULESET = Nim()"),
    "other": ("RULESET = 7", "is not a rules.kit.Ruleset"),
    "untitled": ("del Nim.title", "its RULESET has no title"),
    "newer": ("Nim.needs_kit = 99", "it needs version 99 of rules.kit, and this Turnpost has version"),
    "unknown": ("from rules.kit import teleport", "mend the name or upgrade Turnpost"),
    "lone": ("Nim.actions = take", "its actions must be a tuple or list of Action"),
    "story": ("Nim.story = lambda self: 1 / 0", "ZeroDivisionError: division by zero, at {file}:{line}"),
    "topics": ("Nim.topics = lambda self, content: ['Rules']", "must give a list of Topic"),
    "built-in": ("Nim.name = 'scoobies'", "another ruleset is named scoobies"),
    "command": ("Nim.name = 'roll'", "/roll is one of Turnpost's own commands"),
    "group": ("Nim.name = 'gm'", "/gm is one of Turnpost's own commands"),
    "capital": ("Nim.name = 'Big Game'", "must be 1 to 32 lower-case"),
    "long": ("Nim.name = 'n' * 33", "must be 1 to 32 lower-case"),
    "blurb": ("Nim.blurb = 'b' * 101", "its blurb has 101 characters"),
    "many": (actions(count=26), "/many has 26 entries, and Discord allows 25"),
    "twice": (actions("'same'", count=2), "/twice same is declared twice"),
    "mixed": (actions("['deck', 'deck draw'][n]", count=2), "as an action and a group"),
    "deep": (actions("'a b c'"), "needs a name of one or two words"),
    "help": (actions(help="'h' * 101"), "the help of /help a0 has 101 characters"),
    "say": (actions(params="[Param('say', 'Words')]"), "cannot have a parameter named “say”"),
    "param": (actions(params="[Param('Who', 'Words')]"), "the parameter “Who”"),
    "longest": (
        actions(params="[Param('p', 'P', kind=Kind.TEXT, required=False, longest='9')]"),
        "`longest`",
    ),
    "options": (actions(params="[Param(f'p{p}', 'P') for p in range(25)]"), "has 26 options"),
    "wordy": (actions(params="[Param(f'p{p}', 'w' * 100) for p in range(4)]", count=20), "allows 8,000"),
}


def test_each_that_cannot_join_says_why_and_the_others_load(folder):
    files = {name: folder.nim(f"{name}.py", more) for name, (more, _) in BROKEN.items()}
    folder.nim("7-stones.py", actions(count=25))
    failures = folder.install()
    for name, (_, cause) in BROKEN.items():
        line = len(files[name].read_text("utf-8").splitlines())
        assert cause.format(file=files[name], line=line) in failures[f"{name}.py"]
    assert set(catalog.names()) == {*BUILT_IN, "7-stones"}
    assert catalog.ruleset("scoobies").title == "Scoobies"
    assert registry.commands()["game new"].opts[0].choices == catalog.names()


def test_a_file_named_after_a_module_shadows_nothing_and_a_print_stays_out_of_the_output(folder, capsys):
    for name in ("random", "bot"):
        folder.nim(f"{name}.py", "import random, bot; print(random.Random, bot.__path__)")
    assert folder.install() == {}
    assert (sys.modules["random"], sys.modules["bot"]) == (random, bot)
    assert set(PLUGINS) == {"random", "bot"}
    assert capsys.readouterr().out == ""


def test_a_folder_imports_its_own_files_and_is_told_how(folder):
    for name, line in {"heist": "from .loot import LOOT", "caper": "from loot import LOOT"}.items():
        (folder.starter(name=name, more=line) / "loot.py").write_text("LOOT = 3")
    (folder.path / "bare").mkdir()
    (folder.path / "bare" / "game.py").touch()
    (folder.path / "notes").mkdir()
    (folder.path / "_off.py").write_text("def (")
    failures = folder.install()
    assert (list(PLUGINS), sorted(failures)) == (["heist"], ["bare", "caper"])
    assert "import its own files with a dot" in failures["caper"]
    assert "has no __init__.py" in failures["bare"]


def test_a_clash_is_won_by_the_file_of_that_name_and_else_by_the_first(folder):
    for file, name in {"a copy.py": "stones", "stones.py": "stones", "b.py": "heap", "c.py": "heap"}.items():
        folder.nim(file, name=name)
    failures = folder.install()
    assert {name: plugin.home.name for name, plugin in PLUGINS.items()} == {
        "stones": "stones.py",
        "heap": "b.py",
    }
    assert failures["c.py"] == f"another ruleset is named heap, in {folder.path / 'b.py'}"


def test_an_entry_point_is_found_and_yields_to_the_folder(folder, tmp_path, monkeypatch):
    (info := tmp_path / "site" / "more_games-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: more-games\nVersion: 1\n")
    points = "caper = caper\nheap = a_heap:RULESET\nlost = no_such_module"
    (info / "entry_points.txt").write_text(f"[turnpost.rulesets]\n{points}\n")
    folder.starter(name="caper").rename(info.parent / "caper")
    folder.nim("a_heap.py", name="heap").rename(info.parent / "a_heap.py")
    folder.nim("heap.py")
    monkeypatch.syspath_prepend(info.parent)
    failures = folder.install()
    del sys.modules["caper"], sys.modules["a_heap"]
    assert PLUGINS["caper"].source.shown == "the package more-games (caper)"
    assert PLUGINS["caper"].template("sheet.j2") == info.parent / "caper" / "templates" / "sheet.j2"
    assert "another ruleset is named heap" in failures["the package more-games (a_heap:RULESET)"]
    assert "not installed" in failures["the package more-games (no_such_module)"]


def test_an_import_that_never_ends_is_stopped(folder, impatient):
    folder.nim("stuck.py", "while True: pass")
    assert "without returning" in folder.install()["stuck.py"]


def test_a_missing_folder_is_named(folder):
    plugins.install_all(Path("nowhere"))
    assert "TURNPOST_RULESETS names it, but it cannot be read" in catalog.installed().failures["nowhere"]


@pytest.fixture
def turnpost(monkeypatch, tmp_path):
    monkeypatch.setenv("TURNPOST_DB", str(tmp_path / "none.db"))
    return lambda *args: CliRunner().invoke(app, args)


def test_list_and_doctor_read_the_folder_from_dot_env(folder, turnpost):
    Path(".env").write_text("TURNPOST_RULESETS=rulesets\n")
    assert settings.load().rulesets == folder.path
    good, bad = folder.nim("stones.py"), folder.nim("bad.py", "del RULESET")
    listed = " ".join(turnpost("ruleset", "list").stdout.split())
    assert "ok scoobies Scoobies, built in" in listed
    assert f"ok stones Nim, from {good}" in listed
    assert f"FAIL {bad} did not load: it has no RULESET" in listed
    assert f"FAIL The ruleset in {bad} did not load" in turnpost("doctor").stdout


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("My Game", "cannot be a slash command"),
        ("../up", "cannot be a slash command"),
        ("roll", "one of Turnpost's own commands"),
        ("scoobies", "another ruleset is named scoobies"),
        ("rulesets", "exists already"),
    ],
)
def test_new_refuses_a_bad_or_taken_name_and_writes_nothing(folder, turnpost, name, why):
    assert why in str(turnpost("ruleset", "new", name).exception)
    assert list(Path.cwd().rglob("*")) == [folder.path]


def test_an_environment_inside_a_games_folder_is_no_part_of_it(folder, monkeypatch):
    (env := (game := folder.starter()) / "env").mkdir()
    for name in ("pyvenv.cfg", "library.py"):
        (env / name).touch()
    monkeypatch.setattr(sys, "prefix", str(env))
    assert homes.own_files(game, ".py") == [game / "__init__.py"]
    assert homes.is_within(str(game / "__init__.py"), game)
    assert not homes.is_within(str(env / "library.py"), game)
