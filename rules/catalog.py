"""Finds the rulesets: every package beside the engine that offers `RULESET`."""

import importlib
import pkgutil
from functools import cache

import rules
from rules.engine import AnyRuleset


@cache
def names() -> tuple[str, ...]:
    found = pkgutil.iter_modules(rules.__path__)
    return tuple(sorted(module.name for module in found if module.ispkg and module.name != "engine"))


@cache
def ruleset(name: str) -> AnyRuleset:
    found: AnyRuleset = importlib.import_module(f"rules.{name}").RULESET
    return found
