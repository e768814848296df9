"""A guess at what a seat cannot see fits all that it can, and makes a game that can be played on."""

import pytest

from bot.cli.checks import secrecy
from bot.cli.checks.profiles import can_guess
from tests.support.setups import every_setup


@pytest.fixture(autouse=True)
def only_games_that_guess(setup):
    if not can_guess(setup.ruleset):
        pytest.skip("it declares no zones to guess at")


@every_setup
def test_a_guess_conceals_back_to_the_view_that_it_came_from(setup):
    secrecy.check_guesses_fit(setup)


@every_setup
def test_a_guess_is_sound_and_can_be_played_on(setup):
    assert secrecy.check_guesses_play_on(setup)
