"""The same order gets the same refusal, or none, whatever the dice and the cards that its seat cannot see."""

import random

from rules.engine import MoveContext, Order, Refusal, codec, legal, runner
from rules.engine.chance import Chance, Counters
from tests.conformance.test_play import positions
from tests.support.setups import every_setup


def tries(g, seat, rng):
    """Legal orders, the same with one value changed or added, and each action bare."""
    seen = codec.seen_by(g, seat)
    yield from (Order(action.name) for action in g.ruleset.actions)
    for move in legal.offered_moves(seen, seat, 2):
        yield move
        for param in legal.action_named(seen, seat, move.action).params:
            value = rng.choice([*(option.value for option in param.vocabulary(seen)), "2", "1/(1d2-1)"])
            typed = {name: parts for name, parts in move.typed.items() if name != param.name}
            yield Order(move.action, move.plain | {param.name: value}, typed)


def answer(g, seat, move, key):
    t = MoveContext(g.with_position(codec.copy(g.ruleset, g.position)), Chance(Counters(key)), seat)
    t.presets = {owner: dict(own) for owner, own in g.presets.items()}
    try:
        runner.run(t, runner.as_move(t, seat, [Order(move.action, move.plain, move.typed)]))
    except Refusal as refusal:
        return str(refusal)
    return None


@every_setup
def test_a_refusal_depends_on_no_die_or_hidden_card(setup):
    rng, answers = random.Random(1), set()
    for g in positions(setup, "sensible", every=13, most=5):
        seat = (g.waiting() or [g.seats[0].id])[0]
        other = g.with_position(codec.copy(g.ruleset, g.position))
        if setup.has_secrets:
            setup.profile.scramble(other, seat, rng)
        for move in tries(g, seat, rng):
            answers.add(first := answer(g, seat, move, "one"))
            assert answer(other, seat, move, "two") == first, move
    assert None in answers
    assert len(answers) > 1
