"""A guess at what a seat cannot see fits all that it can, and makes a game that can be played on."""

from itertools import islice

import pytest

from bot.cli.simulate import Simulation
from rules.engine import GM, Ruleset, Stream, codec
from tests.conformance.test_play import positions
from tests.support.setups import every_setup


def guesses(setup, **sampling):
    """Each true position, with a viewer and a guess made from that viewer's copy alone."""
    if type(setup.ruleset).guess is Ruleset.guess:
        pytest.skip("it declares no zones to guess at")
    for number, g in enumerate(positions(setup, "sensible", **sampling)):
        for viewer in (None, *(seat.id for seat in g.seats), *([GM] if setup.has_gm else [])):
            guess = codec.seen_by(g, viewer)
            setup.ruleset.guess(guess, viewer, Stream(b"guess", number))
            yield g, viewer, guess


@every_setup
def test_a_guess_conceals_back_to_the_view_that_it_came_from(setup):
    for g, viewer, guess in guesses(setup, every=11, most=20):
        view, again = codec.seen_by(g, viewer), codec.seen_by(guess, viewer)
        assert codec.encode(again.position) == codec.encode(view.position), viewer


@every_setup
def test_a_guess_is_sound_and_can_be_played_on(setup):
    played = 0
    for g, viewer, guess in guesses(setup, every=23, most=8):
        # A view holds neither the agenda nor sealed answers, so play resumes only between them.
        if g.position.agenda or any(question.answers for question in g.position.questions):
            continue
        assert [*setup.ruleset.problems(guess), *setup.ruleset.audit(guess)] == [], viewer
        simulation = Simulation(setup.ruleset, 0, played)
        simulation.game = guess
        played += len(list(islice(simulation.moves("sensible"), 12)))
    assert played
