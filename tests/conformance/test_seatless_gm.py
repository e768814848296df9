"""A GM with no seat is answered or refused, whatever they try."""

import pytest

from bot.cli.checks import moves
from bot.cli.checks.trials import positions
from rules.engine import GM, Refusal, codec, legal
from tests.support.setups import Setup, whole_games


@whole_games
def test_no_preset_or_action_faults(setup):
    for g in positions(setup, "sensible", every=25, most=2):
        seen = codec.seen_by(g, GM)
        for kind in g.ruleset.preset_kinds:
            assert kind.param.legal(seen, GM, {}) == []
            with pytest.raises(Refusal, match="you hold none"):
                legal.read_value(seen, GM, kind.param, {}, "x")
    moves.check_seatless_gm(setup)


def test_a_gm_may_name_a_fighters_move_where_the_game_runs_the_foes():
    moves.check_seatless_gm(Setup("anima", 3, first_moves=8))
