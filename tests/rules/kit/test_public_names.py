"""The kit's names and signatures are promised for ever, so none leaves, and none joins by accident."""

import ast
import re
from functools import reduce
from pathlib import Path

import pytest

from rules import catalog, games, kit
from scripts.kit import record
from scripts.kit.source import ROOT, files_under
from scripts.kit.surface import read_kit

RULESET, GAME = "rules.engine.model.ruleset", "rules.engine.model.game"
ACTIONS, VIEWS = "rules.engine.model.actions", "rules.engine.model.views"
PLURAL = 'def plural(count: int, one: str, many: str = "")'
HOOK = "    def audit("
GOAL = "def goal(self, g: Game[S, C]"

# A module, a piece of its source, what replaces it, and the name that is then objected to.
BREAKS = {
    "a name dropped": ("rules.kit", '    "signed",\n', "", "signed is gone"),
    "a module's name dropped": ("rules.kit.odds", ', "percent"]', "]", "odds.percent is gone"),
    "a method renamed": (GAME, "def is_gm(", "def has_powers(", "Game.is_gm is gone"),
    "an attribute renamed": (GAME, "self.content: C", "self.data: C", "Game.content is gone"),
    "a property made a method": (GAME, "@property\n    def seats", "def seats", "Game.seats was"),
    "a parameter renamed": ("rules.engine.text", PLURAL, PLURAL.replace("one", "word"), "plural was"),
    "a parameter made keyword": (
        "rules.engine.text",
        PLURAL,
        PLURAL.replace("many", "*, many"),
        "plural was",
    ),
    "a required parameter": ("rules.engine.text", PLURAL, PLURAL[:-1] + ", *, zero: str)", "plural was"),
    "a default changed": ("rules.engine.text", "width: int = 6", "width: int = 8", "meter was"),
    "a private default changed": (
        "rules.dice.notation",
        "\nLONGEST_RESULT = ",
        "\nLONGEST_RESULT = 1",
        "roll_line",
    ),
    "a result changed": ("rules.kit.odds", "chance: float) -> str", "chance: float) -> int", "percent was"),
    "a field put first": (VIEWS, "    emoji: str\n", "    z: int\n    emoji: str\n", "Icon.__init__ was"),
    "a field's default changed": (ACTIONS, "longest: int = 200", "longest: int = 99", "Param.longest was"),
    "an enum's value changed": (ACTIONS, 'FLAG = "flag"', 'FLAG = "bool"', "Kind.FLAG was"),
    "a union narrowed": (VIEWS, "Box | Disc | ", "Box | ", "Shape was"),
    "a hook given more": (RULESET, GOAL, GOAL + ", short: bool = False", "Ruleset.goal was"),
    "a hook made required": (RULESET, HOOK, "    @abstractmethod\n" + HOOK, "Ruleset.audit was"),
    "a required hook": (
        RULESET,
        HOOK,
        "    @abstractmethod\n    def x(self): ...\n" + HOOK,
        "Ruleset.x is new",
    ),
    "a required attribute": (RULESET, HOOK, "    author: str\n" + HOOK, "Ruleset.author is new"),
    "a promise taken back": (GAME, "Not promised: ", "Not promised: `round`, ", "Game.round is gone"),
}
ADDITIONS = {
    "a name": ("rules.kit.map_parts", '__all__ = ["', '__all__ = ["LONGEST_ALT", "', "map_parts.LONGEST_ALT"),
    "a hook": (RULESET, HOOK, "    def x(self): ...\n" + HOOK, "Ruleset.x"),
    "a parameter": ("rules.engine.text", PLURAL, PLURAL[:-1] + ', zero: str = "")', "plural"),
    "a field": (VIEWS, "    size: int = 48\n", "    size: int = 48\n    z: int = 0\n", "Icon.z"),
    "an enum's value": (ACTIONS, '    FLAG = "', '    DATE = "date"\n    FLAG = "', "Kind.DATE"),
}


@pytest.fixture(scope="module")
def entries():
    return read_kit()


@pytest.fixture(scope="module")
def today(entries):
    return record.promises(entries)


def planted(module, old, new):
    read = files_under(ROOT)
    assert read(module).count(old) == 1
    return record.promises(
        read_kit(lambda name: read(name).replace(old, new) if name == module else read(name))
    )


def next_version(promises):
    return promises | {"VERSION": ("value", f" = {kit.VERSION + 1}")}


def test_the_kit_is_as_it_was_promised(today):
    assert record.objections(record.recorded(), today) == []
    assert record.recorded() == today, "run scripts/dev scripts.kit.record"


@pytest.mark.parametrize("change", BREAKS)
def test_a_break_is_refused_whatever_the_version(today, change):
    *edit, name = BREAKS[change]
    assert name in " ".join(record.objections(today, next_version(planted(*edit)), unreleased=True))


@pytest.mark.parametrize("change", ADDITIONS)
def test_an_addition_needs_a_higher_version(today, change):
    *edit, name = ADDITIONS[change]
    [objection] = record.objections(today, grown := planted(*edit))
    assert name in objection
    assert "Raise rules.kit.VERSION" in objection
    assert record.objections(today, next_version(grown)) == []


def test_what_is_not_promised_may_change(today):
    assert planted(RULESET, "def can_save(self, step: object)", "def can_save(self)") == today


def test_the_record_is_of_what_a_game_imports(entries):
    """It is read from the source, which could differ from what Python makes of it."""
    names = [entry.name for entry in entries if entry.importable]
    modules = [entry.name for entry in entries if entry.kind == "module"]
    offered = [*kit.__all__, *(f"{home}.{name}" for home in modules for name in getattr(kit, home).__all__)]
    assert sorted(names) == sorted(offered)
    for entry in (entry for entry in entries if entry.importable):
        found = reduce(getattr, entry.name.split("."), kit)
        if entry.kind == "class":
            listed = {member.name.rpartition(".")[2] for member in entry.members} | {*entry.not_promised}
            assert {name for name in vars(found) if not name.startswith("_")} <= listed


def test_games_keep_to_what_is_promised(entries):
    """They are the examples that a new game copies. Mafia shows that the promised part is enough."""
    kept_back = {
        name for entry in entries if entry.name in ("Game", "MoveContext") for name in entry.not_promised
    }
    strays = set()
    for path in (home := Path(games.__file__).parent).rglob("*.py"):
        source, place = path.read_text("utf-8"), path.relative_to(home).as_posix()
        for statement in re.findall(r"^from rules\.kit\S* import (?:\([^)]*\)|.*)", source, re.M):
            [node] = ast.parse(statement).body
            names = [f"{node.module}.{each.name}" for each in node.names]
            strays |= {(place, name) for name in names if not catalog.is_in_kit(name)}
        barred = kept_back if place.startswith("mafia/") else {"position", "chance"}
        strays |= {(place, name) for name in re.findall(r"\b[gt]\.(\w+)", source) if name in barred}
    assert strays == set()
