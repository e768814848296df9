"""What every ruleset's plans must be. PLAN_GAMES=20 tries every position of that many games in each setup."""

import os

import pytest

from bot.cli.checks.trials import positions
from rules.engine import MoveContext, Stream, codec, legal, orders, runner
from rules.engine.chance import Chance, Counters
from rules.engine.planning.advice import Wanted, advise, quick_suggestion
from tests.support.setups import every_setup

GAMES = int(os.environ.get("PLAN_GAMES", "0"))
STEPS = 10


def sampled(setup):
    if not setup.ruleset.has_stand_in:
        pytest.skip("nobody is advised")
    if not GAMES:
        return positions(setup, "sensible", every=13, most=4)
    policies = ("sensible", "random")
    return (g for seed in range(GAMES) for g in positions(setup, policies[seed % 2], seed, every=1, most=400))


def outcome(g, seat, moves, ends_turn):
    t = MoveContext(g.with_position(codec.copy(g.ruleset, g.position)), Chance(Counters("attempt")), seat)
    t.presets = {owner: dict(own) for owner, own in g.presets.items()}
    runner.run(t, runner.as_move(t, seat, moves, ends_turn=ends_turn))
    t.position.pending = []  # The same orders, but perhaps spelt otherwise.
    return codec.encode(t.position)


def check_words(suggestions):
    assert len({each.description.title for each in suggestions}) == len(suggestions)
    for said in (each.description for each in suggestions):
        assert 0 < len(said.title) <= 60, said
        assert all(part[-1:] in (".", "!") for part in (said.purpose, said.odds, said.worst)), said
        assert len(said.purpose + said.odds + said.worst + said.warning) <= 300, said


@every_setup
def test_a_suggestion_is_legal_and_its_line_means_the_same(setup):
    for g, seat in ((each, seat) for each in sampled(setup) for seat in each.waiting()[-1:]):
        seen = codec.seen_by(g, seat)
        before = codec.encode(seen.position)
        suggestions = advise(seen, seat, "seed", STEPS, Wanted(3))
        assert codec.encode(seen.position) == before, "planning changed the view"
        assert suggestions or not setup.ruleset.has_plans, [a.name for a in legal.open_actions(seen, seat)]
        check_words(suggestions)
        for each in (*suggestions, quick_suggestion(seen, seat, Stream(b"luck"))):
            line = orders.write_line(each.orders, ends_turn=each.ends_turn)
            read, ends_turn = orders.read_line(seen, seat, line)
            ends_turn = ends_turn and read[-1].action != "done"
            assert outcome(g, seat, read, ends_turn) == outcome(g, seat, each.orders, each.ends_turn), line
            assert outcome(g, seat, read, ends_turn) != codec.encode(g.position), f"{line} does nothing"


@every_setup
def test_a_seat_can_plan_its_next_turn(setup):
    offered = 0
    for g in sampled(setup):
        seat = next((seat.id for seat in g.seats if seat.id not in g.waiting()), g.seats[0].id)
        suggestions = advise(codec.seen_by(g, seat), seat, "seed", STEPS, Wanted(3, ahead=True))
        check_words(suggestions)
        offered += len(suggestions)
    assert bool(offered) == (setup.ruleset.has_plans and not setup.ruleset.is_endless(g))
