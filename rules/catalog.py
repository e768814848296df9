"""The rulesets that are installed: each module or package under `rules.games`, and those that the bot adds."""

import importlib
import pkgutil
import traceback
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from rules import games, kit
from rules.engine import AnyRuleset, RuleError, Ruleset, codec

KIT_VERSION = kit.VERSION


@dataclass
class Catalog:
    rulesets: dict[str, AnyRuleset] = field(default_factory=dict)
    modules: dict[str, str] = field(default_factory=dict)  # What to load for each ruleset, by its name.
    failures: dict[str, str] = field(default_factory=dict)  # Why a place gave no ruleset.

    def warnings(self) -> list[str]:
        return [
            f"The ruleset in {module} did not load ({cause}). Mend or remove it."
            for module, cause in self.failures.items()
        ]


def _cause(error: Exception) -> str:
    """With the last line of a game's own code on the way to it."""
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if games.__path__[0] in frame.filename
    ]
    where = "".join(f", at {frame.filename}:{frame.lineno}" for frame in frames[-1:])
    return f"{type(error).__name__}: {error}{where}"


def check_complete(ruleset: Any) -> None:
    """The commands are built from every ruleset, so a gap in one would stop the whole program."""
    if missing := [name for name in Ruleset.__annotations__ if not hasattr(ruleset, name)]:
        raise RuleError(f"its RULESET has no {', '.join(missing)}")
    codec.position_type(ruleset)


@cache
def installed() -> Catalog:
    """One that fails to load stops no other, and its stored games stay as they are."""
    found = Catalog()
    for module in pkgutil.iter_modules(games.__path__):
        try:
            loaded = importlib.import_module(path := f"{games.__name__}.{module.name}").RULESET
            check_complete(loaded)
        except Exception as error:
            found.failures[module.name] = _cause(error)
            continue
        found.modules.setdefault(loaded.name, path)
        if found.rulesets.setdefault(loaded.name, loaded) is not loaded:
            found.failures[module.name] = f"another ruleset is named {loaded.name}"
    return found


def is_in_kit(imported: str) -> bool:
    """Whether a dotted name, such as `rules.kit.zones.Zone`, is a part of the public API."""
    if not f"{imported}.".startswith(f"{kit.__name__}."):
        return False
    holder: Any = kit
    for name in imported.removesuffix(".*").split(".")[2:]:
        if name not in getattr(holder, "__all__", ()):
            return False
        holder = getattr(holder, name)
    return True


def names() -> tuple[str, ...]:
    return tuple(sorted(installed().rulesets))


def ruleset(name: str) -> AnyRuleset:
    return installed().rulesets[name]
