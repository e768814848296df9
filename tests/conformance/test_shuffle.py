"""A GM's shuffle changes the order of hidden decks, and nothing that a player can see."""

from bot.cli.checks.trials import positions
from rules.engine import MoveContext, codec, runner
from rules.engine.chance import Chance, Counters
from tests.support.setups import every_ruleset

WITH_DECKS = ("scoobies", "dungeon", "buffy", "table")


def orders_of(g):
    return {key: [holder[at] for holder, at in places] for key, places in g.ruleset.hidden_decks(g).items()}


@every_ruleset
def test_a_shuffle_reorders_each_deck_and_no_view_changes(setup):
    found = False
    for g in positions(setup, "sensible", every=20, most=4):
        t = MoveContext(g.with_position(codec.copy(g.ruleset, g.position)), Chance(Counters("new")), "gm")
        runner.run(t, runner.Shuffle())
        setup.check_move(t)
        assert (t.events, bool(t.chance.draws)) == ([], g.ruleset.has_hidden_order(g))
        assert list(g.ruleset.audit(t)) == list(g.ruleset.audit(g))
        for viewer in (None, *(seat.id for seat in g.seats)):
            assert codec.seen_by(t, viewer).position == codec.seen_by(g, viewer).position
        after = orders_of(t)
        for key, before in orders_of(g).items():
            assert sorted(before) == sorted(after[key])
            assert before != after[key] or len(set(before)) < 6, key
        found |= g.ruleset.has_hidden_order(g)
    assert found == (setup.name in WITH_DECKS)
