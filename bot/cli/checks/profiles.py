"""What a plug-in says about itself to the checks, and what is worked out where it says nothing."""

import importlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from bot.cli.checks import shapes
from bot.cli.checks.faults import NOW
from bot.cli.checks.trials import Scramble, Trial, positions
from bot.plugins import sources
from rules.engine import AnyGame, AnyRuleset, Ruleset, SeatId, Stream, codec
from rules.engine.model.move_context import AnyMoveContext
from rules.engine.model.ruleset import rules_of

FIRST_MOVES = 40
MOST_VARIANTS = 12
DONORS = 3


@dataclass(frozen=True, kw_only=True)
class PluginTrial(Trial):
    target: str

    @cached_property
    def ruleset(self) -> AnyRuleset:
        loaded: AnyRuleset = sources.load(self.target)
        return loaded

    @cached_property
    def profile(self) -> Any:
        return _profile(self.target)

    @property
    def borrows_secrets(self) -> bool:
        return not super().scramble and not can_guess(self.ruleset)

    @property
    def scramble(self) -> Scramble:
        return super().scramble or (self._borrow if self.borrows_secrets else _guess_again)

    def check_move(self, t: AnyMoveContext) -> None:
        shapes.check_move(t)
        super().check_move(t)

    @cached_property
    def _donors(self) -> list[Any]:
        before = vars(NOW).copy()
        states: list[Any] = []
        for seed in range(self.seed + 1000, self.seed + 1000 + DONORS):
            with suppress(Exception):  # Another check reports it, and the states before it will do.
                states.extend(_raw(g)["state"] for g in positions(self, "random", seed))
        vars(NOW).update(before)
        return states

    def _borrow(self, g: AnyGame, viewer: SeatId | None, rng: Random) -> None:
        """Whatever `conceal` blanks is taken from another game, if the viewer cannot tell the difference."""
        raw, seen = _raw(g), _raw(codec.seen_by(g, viewer))
        if raw["state"] == seen["state"]:
            return
        raw["state"] = _mixed(raw["state"], seen["state"], rng.choice(self._donors))
        try:
            twin = g.with_position(codec.decode(self.ruleset, msgspec.json.encode(raw)))
            if _raw(codec.seen_by(twin, viewer)) == seen and not list(self.ruleset.problems(twin)):
                g.state = g.position.state = twin.state
        except Exception:  # No game could reach that mixture, so the rules need not take it.
            return


def can_guess(ruleset: AnyRuleset) -> bool:
    return type(ruleset).guess is not Ruleset.guess


def _raw(g: AnyGame) -> Any:
    return msgspec.json.decode(codec.encode(g.position))


def _mixed(true: Any, seen: Any, donor: Any) -> Any:
    if true == seen or type(donor) is not type(true):
        return true
    if isinstance(true, dict) and isinstance(seen, dict):
        return {key: _mixed(value, seen.get(key), donor.get(key)) for key, value in true.items()}
    if isinstance(true, list) and isinstance(seen, list) and len(true) == len(seen) and donor:
        return [_mixed(each, seen[at], donor[at % len(donor)]) for at, each in enumerate(true)]
    return donor


def _guess_again(g: AnyGame, viewer: SeatId | None, rng: Random) -> None:
    rules_of(g).guess(seen := codec.seen_by(g, viewer), viewer, Stream(rng.randbytes(8)))
    g.state = g.position.state = seen.state


def _profile(target: str) -> Any:
    module = sources.module_of(target)
    if (Path(target) / "conformance.py").is_file():
        return importlib.import_module(f"{module.__name__}.conformance")
    return module


def _usual_setups(ruleset: AnyRuleset) -> Iterator[dict[str, Any]]:
    """The smallest table and the largest, then each scenario and each value of each option."""
    fewest, most = max(ruleset.min_players, 1), min(ruleset.max_players, 20)
    yield from ({"players": fewest}, {"players": most, "has_gm": True})
    variants: list[dict[str, Any]] = [{"scenario": option.value} for option in ruleset.scenarios[1:]]
    variants += [{"options": {each.name: value}} for each in ruleset.options for value in each.values[1:]]
    yield from ({"players": (fewest + most) // 2} | variant for variant in variants[:MOST_VARIANTS])


def trials_of(target: str) -> list[PluginTrial]:
    ruleset = sources.load(target)
    setups = getattr(_profile(target), "SETUPS", None) or _usual_setups(ruleset)
    return [PluginTrial(ruleset.name, **setup, first_moves=FIRST_MOVES, target=target) for setup in setups]
