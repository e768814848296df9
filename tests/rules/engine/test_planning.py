from collections import Counter
from dataclasses import replace

import pytest

from rules.engine import Plan, Refusal, codec, order, orders, runner
from rules.engine.planning import search, trials
from rules.engine.planning.advice import Wanted, advise
from tests.support import ridge
from tests.support.bench import Bench


@pytest.fixture
def slope(monkeypatch):
    monkeypatch.setattr("bot.cli.checks.declared.check_story", lambda *_: None)
    return Bench(ridge.RULESET, "Red", "Blue")


def aims(slope, who="Red", seed="seed", steps=400, **wanted):
    return [s.aim for s in advise(slope.seen_by(who), slope.seat(who), seed, steps, Wanted(3, **wanted))]


@pytest.mark.parametrize("seed", "abcde")
@pytest.mark.parametrize(
    ("height", "icy", "best"),
    [
        (0, False, "leap"),  # 4/6 of 3 is 2, against a walk's 1.
        (6, False, "walk"),  # 2, less 2/6 of 6, is 0.
        (7, False, "leap"),  # It may win.
        (9, False, "walk"),  # That wins for sure.
        (0, True, "walk"),
    ],
)
def test_the_plan_with_the_best_expected_gain_comes_first(slope, height, icy, best, seed):
    slope.state.heights["s1"], slope.state.icy = height, icy
    assert aims(slope, seed=seed)[0] == best


def test_planning_spends_no_die_and_changes_nothing(slope):
    before = codec.encode(slope.game.position), dict(slope.counters.used), slope.counters.rolls
    assert sorted(aims(slope)) == ["leap", "stay", "walk"]
    assert (codec.encode(slope.game.position), slope.counters.used, slope.counters.rolls) == before


def test_a_plan_that_cannot_begin_is_not_offered(slope):
    slope.state.foggy = True
    assert aims(slope) == ["walk", "stay"]
    assert aims(slope, aim="leap") == []


def test_a_turn_can_be_planned_during_another(slope):
    assert aims(slope, "Blue", ahead=True) == ["leap", "walk", "stay"]


def test_twelve_trials_roll_each_face_twice(slope):
    tried = trials.Trials(slope.seen_by("Red"), "s1", "seed")
    leap = Plan("leap", [order("leap")], ridge.described("Leap"))
    assert Counter(tried.run(leap, number).gain for number in range(12)) == {3: 8, 0: 4}


def test_an_estimate_counts_as_so_many_trials(slope, monkeypatch):
    plans = list(ridge.RULESET.plans(slope.game, "s1"))
    for trust, best in ((0, "leap"), (1000, "stay")):
        hopeful = replace(plans[0], estimate=5, trust=trust)
        monkeypatch.setattr(ridge.RULESET, "plans", lambda g, seat, first=hopeful: [first, *plans[1:]])
        assert aims(slope)[0] == best


@pytest.mark.parametrize("steps", [40, 200])
def test_the_search_keeps_to_its_steps_within_two_batches(slope, monkeypatch, steps):
    leaps = [Plan(f"leap {n}", [order("leap")], ridge.described("Leap")) for n in range(100)]
    monkeypatch.setattr(ridge.RULESET, "plans", lambda g, seat: leaps)
    spent, run = [], trials.Trials.run
    monkeypatch.setattr(trials.Trials, "run", lambda *args: spent.append(run(*args)) or spent[-1])
    assert len(search.ranked_plans(slope.seen_by("Red"), "s1", "seed", steps)) == search.MOST_PLANS
    assert steps // 2 <= sum(result.steps for result in spent) <= steps + 2 * trials.BATCH * 2


@pytest.mark.parametrize(("ropes", "said"), [(0, "Walk"), (1, "Pack\nWalk")])
def test_an_order_that_is_only_tried_is_left_out_where_it_is_not_legal(slope, ropes, said):
    slope.state.ropes = ropes
    assert not slope.do("Red", "Try pack; walk").stopped
    assert (slope.log("Red"), slope.waiting()) == (said, ["Blue"])


def test_trying_an_order_out_of_turn_is_still_refused(slope):
    with pytest.raises(Refusal, match="not your turn"):
        slope.do("Blue", "try pack; walk")


def test_a_tried_order_after_the_end_of_the_turn_is_dropped_in_silence(slope):
    slope.state.ropes = 1
    assert not slope.do("Red", "walk; try pack", end=True).stopped
    assert slope.state.ropes == 1


def test_a_line_is_written_as_it_is_read(slope):
    for line in ("try pack; leap rope:yes", "walk; wait"):
        read, ends_turn = orders.read_line(slope.game, "s1", line)
        assert orders.write_line(runner.as_move(slope.game, "s1", read).orders, ends_turn=ends_turn) == line
