"""What every ruleset's plans must be. PLAN_GAMES=20 tries every position of that many games in each setup."""

import os

import pytest

from bot.cli.checks.planning import STEPS, check_suggestions, check_words
from bot.cli.checks.trials import positions
from rules.engine import codec
from rules.engine.planning.advice import Wanted, advise
from tests.support.setups import every_setup

GAMES = int(os.environ.get("PLAN_GAMES", "0"))


def sampled(setup):
    if not setup.ruleset.has_stand_in:
        pytest.skip("nobody is advised")
    if not GAMES:
        return positions(setup, "sensible", every=13, most=4)
    policies = ("sensible", "random")
    return (g for seed in range(GAMES) for g in positions(setup, policies[seed % 2], seed, every=1, most=400))


@every_setup
def test_a_suggestion_is_legal_and_its_line_means_the_same(setup):
    check_suggestions(sampled(setup))


@every_setup
def test_a_seat_can_plan_its_next_turn(setup):
    offered = 0
    for g in sampled(setup):
        seat = next((seat.id for seat in g.seats if seat.id not in g.waiting()), g.seats[0].id)
        suggestions = advise(codec.seen_by(g, seat), seat, "seed", STEPS, Wanted(3, ahead=True))
        check_words(suggestions)
        offered += len(suggestions)
    assert bool(offered) == (setup.ruleset.has_plans and not setup.ruleset.is_endless(g))
