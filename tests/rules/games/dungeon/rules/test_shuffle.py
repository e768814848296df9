from rules.engine import GM, runner
from rules.games.dungeon import RULESET
from tests.support.bench import Bench


def test_schticks_that_were_passed_over_stay_under_the_deck():
    bench = Bench(RULESET, "Haley", "Elan")
    hero = bench.state.heroes["Haley"]
    kept, *passed_over = hero.deck[-3:]
    hero.schticks[kept] = hero.schticks.get(kept, 0) + 1
    hero.deck = passed_over + (unseen := hero.deck[:-3])
    bench.run(GM, runner.Shuffle())
    assert hero.deck[:2] == passed_over
    assert hero.deck[2:] != unseen
    assert sorted(hero.deck[2:]) == sorted(unseen)
