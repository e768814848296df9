"""What each ruleset tells the shared suites about itself.

Its profile gives `SETUPS`, and `scramble`, which is None if the game has no secret. It may give `OPENING`,
`PUBLIC_ROLLS = False` if all its rolls are secret, and `SHEET = None` if it has no sheets.
"""

import importlib
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from itertools import tee

import pytest
from jinja2 import ChoiceLoader, DictLoader

from bot.cli.checks.trials import Trial, copy_of
from bot.commands import registry
from bot.documents import wording
from rules import catalog
from rules.engine import Ask
from tests.conformance.games import liars_dice, nim

# Games that lack what the real ones all have. Each module is its own profile.
TEST_GAMES = {module.RULESET.name: module for module in (liars_dice, nim)}
_PLAYOUTS = {}


@contextmanager
def installed(module):
    """Makes the bot offer a game that only the tests have."""
    name, templates = module.RULESET.name, wording._ENVIRONMENT
    sheet = DictLoader({f"{name}/sheet.j2": module.SHEET})
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(catalog.installed().rulesets, name, module.RULESET)
        patch.setitem(catalog.installed().modules, name, module.__name__)
        patch.setattr(templates, "loader", ChoiceLoader([templates.loader, sheet]))
        registry.commands.cache_clear()
        yield
    registry.commands.cache_clear()


@dataclass(frozen=True)
class Setup(Trial):
    own_opening: tuple = ()

    @property
    def ruleset(self):
        return TEST_GAMES[self.name].RULESET if self.name in TEST_GAMES else catalog.ruleset(self.name)

    @property
    def asks_questions(self):
        return any(issubclass(step, Ask) for step in self.ruleset.steps)

    @property
    def rolls_in_public(self):
        return bool(list(self.ruleset.roll_keys)) and getattr(self.profile, "PUBLIC_ROLLS", True)

    @property
    def has_secrets(self):
        return self.profile.scramble is not None

    @property
    def has_phases(self):
        return bool(self.ruleset.phase_hours)

    @property
    def has_own_clocks(self):
        """Each seat has its own deadline and default move."""
        return not self.has_phases

    @property
    def has_plans(self):
        return self.ruleset.has_plans

    @property
    def has_sheets(self):
        return getattr(self.profile, "SHEET", True) is not None

    @property
    def profile(self):
        return profile_of(self.name)

    @property
    def opening(self):
        return self.own_opening or super().opening

    def playout(self, policy, seed):
        """A dozen checks look at the same game, so it is played once. They must not change what they get."""
        games = super().playout(policy, seed)
        if seed != self.seed:
            return games
        key = repr(replace(self, stride=1)), policy
        return copy(_PLAYOUTS.setdefault(key, tee(map(copy_of, games), 1)[0]))


def profile_of(name):
    """The tests mirror the tree, so a game's profile is found from its package."""
    if name in TEST_GAMES:
        return TEST_GAMES[name]
    package = type(catalog.ruleset(name)).__module__.split(".")[2]
    return importlib.import_module(f"tests.rules.games.{package}.conformance")


def setups_of(name):
    return [Setup(name, **setup) for setup in profile_of(name).SETUPS]


def _cases(chosen):
    cases = [
        pytest.param(setup, id=f"{name}-{at}")
        for name in (*catalog.names(), *TEST_GAMES)
        for at, setup in chosen(setups_of(name))
    ]
    return pytest.mark.parametrize("setup", cases)


every_setup = _cases(enumerate)
every_ruleset = _cases(lambda setups: [(0, setups[0])])


def every_ruleset_that(feature):
    """Leaves out the games that declare that they lack it. `feature` is a property of `Setup`."""
    return _cases(lambda setups: [(0, setups[0])] if getattr(setups[0], feature) else [])


def _whole_games(setups):
    """The shortest game, and the other way round too where a GM with no seat has moves of their own."""
    gm_plays = any(action.seatless and not action.shows_card for action in setups[0].ruleset.actions)
    others = [setup for setup in setups if gm_plays and setup.has_gm != setups[0].has_gm]
    return enumerate([setups[0], *others[:1]])


whole_games = _cases(_whole_games)
