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
        return profile_of(self.name)

    @property
    def opening(self):
        """(who, orders) lines for a ruleset that starts empty. `who` is "gm" or a seat's index."""
        return getattr(self.profile, "OPENING", [])

    @property
    def typed_options(self):
        return ", ".join(f"{name}={value}" for name, value in self.options.items())


def profile_of(name):
    """The tests mirror the tree, so a game's profile is found from its package."""
    package = type(catalog.ruleset(name)).__module__.split(".")[2]
    return importlib.import_module(f"tests.rules.games.{package}.conformance")


def setups_of(name):
    return [Setup(name, **setup) for setup in profile_of(name).SETUPS]


def _cases(chosen):
    cases = [
        pytest.param(setup, id=f"{name}-{at}")
        for name in catalog.names()
        for at, setup in chosen(setups_of(name))
    ]
    return pytest.mark.parametrize("setup", cases)


every_setup = _cases(enumerate)
every_ruleset = _cases(lambda setups: [(0, setups[0])])


def _whole_games(setups):
    """The shortest game, and the other way round too where a GM with no seat has moves of their own."""
    gm_plays = any(action.seatless for action in setups[0].ruleset.actions)
    others = [setup for setup in setups if gm_plays and setup.has_gm != setups[0].has_gm]
    return enumerate([setups[0], *others[:1]])


whole_games = _cases(_whole_games)
