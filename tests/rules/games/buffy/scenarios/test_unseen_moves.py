"""Whether an invisible pawn has moved at all is her side's secret."""

import copy

import pytest

from rules.engine import GM, codec, legal, runner
from rules.games.buffy import RULESET
from rules.games.buffy.rules.seats import seat_of
from rules.games.buffy.state import UNSEEN
from tests.support.bench import Bench


def until_she_is_up(name):
    bench = Bench(RULESET, None, None, scenario="invisible")
    for _ in range(400):
        active = bench.state.active
        if (
            active
            and active.pawn == name
            and UNSEEN in bench.state.pawns[name].marks
            and not bench.game.blocked
        ):
            return bench, seat_of(bench.game, bench.state.pawns[name])
        seat = bench.game.waiting()[0]
        bench.move(seat, legal.default_move(bench.seen_by(seat), seat))
    raise AssertionError(f"{name} never had an unseen turn")


@pytest.mark.parametrize("name", ["Willow", "Harmony"])
def test_her_move_changes_nothing_that_the_other_side_can_see_or_count(name):
    bench, seat = until_she_is_up(name)
    others = [None, *(other.id for other in bench.game.seats if other.id != seat)]

    def outside():
        return [codec.encode(bench.seen_by(viewer).position) for viewer in others], copy.deepcopy(
            bench.counters
        )

    before, start = outside(), bench.state.pawns[name].cell
    assert RULESET.hides_moves(bench.seen_by(None))
    assert bench.last.chance.rolls or bench.last.chance.draws, "the move before hers can never be undone"
    bench.do(seat, f"move {list(bench.options(seat, 'move', 'place'))[-1]}")
    assert bench.state.pawns[name].cell != start
    assert (bench.log(), bench.last.post_due, outside()) == ("", False, before)
    assert RULESET.hides_moves(bench.game)


def test_no_move_is_hidden_while_every_pawn_is_in_sight():
    assert not RULESET.hides_moves(Bench(RULESET, None, None).game)


def test_a_shuffle_moves_only_the_artifacts_that_nobody_has_seen():
    bench = Bench(RULESET, None, None)
    shown, seen, *unseen = dealt = list(bench.state.corners.values())
    bench.state.shown, bench.state.seen_by_evil = [shown], [seen]
    layouts = set()
    for _ in range(8):
        bench.run(GM, runner.Shuffle())
        layouts.add(tuple(bench.state.corners.values()))
    assert layouts == {tuple(dealt), (shown, seen, *reversed(unseen))}
