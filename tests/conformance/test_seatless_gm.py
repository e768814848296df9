"""A GM with no seat is answered or refused, whatever they try."""

from contextlib import suppress

import pytest

from rules.engine import GM, Refusal, codec, legal, orders
from tests.conformance.test_play import attempt, positions
from tests.support.setups import whole_games


@whole_games
def test_no_preset_or_action_faults(setup):
    for g in positions(setup, "sensible", every=25, most=2):
        seen = codec.seen_by(g, GM)
        for kind in g.ruleset.preset_kinds:
            assert kind.param.legal(seen, GM, {}) == []
            with pytest.raises(Refusal, match="you hold none"):
                legal.read_value(seen, GM, kind.param, {}, "x")
        for action in g.ruleset.actions:
            for words in ("", "x", *(f"{param.name}:1" for param in action.params)):
                for later in (False, True):
                    with suppress(Refusal):
                        attempt(
                            g, GM, orders.read_line(seen, GM, f"{action.name} {words}", later=later)[0][0]
                        )
