"""What each ruleset tells the shared suites about itself."""

import importlib
from dataclasses import dataclass, field

import pytest

from rules import catalog


@dataclass(frozen=True)
class Setup:
    name: str
    players: int
    scenario: str = ""
    options: dict = field(default_factory=dict)
    has_gm: bool = False

    @property
    def ruleset(self):
        return catalog.ruleset(self.name)

    @property
    def profile(self):
        return importlib.import_module(f"tests.rules.{self.name}.conformance")

    @property
    def opening(self):
        """(who, orders) lines for a ruleset that starts empty. `who` is "gm" or a seat's index."""
        return getattr(self.profile, "OPENING", [])

    @property
    def typed_options(self):
        return ", ".join(f"{name}={value}" for name, value in self.options.items())


def setups_of(name):
    profile = importlib.import_module(f"tests.rules.{name}.conformance")
    return [Setup(name, **setup) for setup in profile.SETUPS]


def _cases(chosen):
    cases = [
        pytest.param(setup, id=f"{name}-{at}")
        for name in catalog.names()
        for at, setup in chosen(setups_of(name))
    ]
    return pytest.mark.parametrize("setup", cases)


every_setup = _cases(enumerate)
every_ruleset = _cases(lambda setups: [(0, setups[0])])
# The shortest game of each ruleset, and one with a GM who has no seat where the ruleset gives one.
whole_games = _cases(
    lambda setups: [(0, setups[0]), *[(1, s) for s in setups[1:] if s.has_gm != setups[0].has_gm][:1]]
)
