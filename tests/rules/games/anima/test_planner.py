"""The planner's judgement, in positions where the rules make the right move plain."""

from collections import Counter

import pytest

from bot.cli.checks.planning import check_words
from bot.cli.simulate import Simulation
from rules.engine import GM, Stream, UserText, orders, runner
from rules.engine.planning.advice import Wanted, advise
from rules.games.anima import RULESET
from rules.games.anima.content import model, pack
from tests.rules.games.anima.positions import arrange, bram, fight, foe, foe_turn, hits, kestrel, led
from tests.support.bench import Bench


def suggested(game, who="Kestrel", most=3, **wanted):
    return advise(game.seen_by(who), game.seat(who), "seed", RULESET.planning_steps, Wanted(most, **wanted))


def line(suggestion):
    return orders.write_line(suggestion.orders, ends_turn=suggestion.ends_turn)


def play(game, suggestion, dice, who="Kestrel"):
    game.do(who, line(suggestion).removesuffix("; wait"), dice=dice, end=suggestion.ends_turn)


def test_it_finishes_the_last_foe_and_gives_the_exact_odds():
    best = suggested(fight(wounds=2, hero={"strike": 6}))[0]
    assert [(each.action, each.args["target"]) for each in best.orders] == [("strike", "foe1")]
    assert best.description.odds == "90% to win the conflict."  # 3 or more of 6 dice: 656 in 729.


def test_it_takes_a_winning_goal_over_a_long_fight():
    game = fight(foes=3, hero={"strike": 6})
    game.do(GM, "goal victory easy")
    assert suggested(game)[0].orders[0].args["goal"] == "victory"


def test_it_offers_no_strike_that_cannot_wound():
    assert {each.orders[0].action for each in suggested(fight(hero={"strike": 2}), most=10)} == {"maneuver"}


def test_it_uses_the_element_that_a_foe_is_known_to_fear():
    hero = {"strike": 6, "charge": 2, "powers": ["Fire Attack", "Frost Attack"]}
    game = fight(defence=6, vulnerability="frost", revealed=True, hero=hero)
    assert suggested(game)[0].orders[0].args["attack"] == "Frost Attack"


def test_it_brings_back_a_fallen_ally():
    game = fight(foes=2, hero={"charge": 4, "powers": ["Phoenix"]})
    bram(game).wounds = 3
    assert suggested(game)[0].orders[0].args == {"power": "Phoenix", "target": "s2"}


@pytest.mark.parametrize(("earned", "wounds"), [(5, 3), (4, 2)])
def test_one_line_maneuvers_keeps_the_reroll_and_spends_a_token_if_it_earns_one(earned, wounds):
    game = fight(foes=2, wounds=2, hero={"strike": 3})
    game.state.foes[1].wounds = 0
    kestrel(game).traits[0].marked = True
    (plan,) = suggested(game, aim="maneuver")
    first = plan.orders[0].args
    rolled = hits(earned, kestrel(game).skill(first["skill"]).rating + int(first["dice"]))
    play(game, plan, rolled + (hits(3, 6) if earned == 5 else []))
    assert (foe(game).wounds, kestrel(game).traits[0].marked, game.waiting()) == (wounds, True, ["Bram"])


@pytest.mark.parametrize(("defence", "aim"), [(3, "reroll"), (6, "keep roll")])
def test_a_reroll_is_spent_only_where_it_is_likely_to_help(defence, aim):
    game = fight(defence=defence, hero={"strike": 6})
    kestrel(game).traits[0].marked = True
    game.do("Kestrel", "strike foe1", dice=hits(1, 6))
    assert suggested(game)[0].aim == aim  # 95% for 2 of 5 dice, and 13% for all 5.


def test_a_hero_near_falling_heals_and_needs_no_words_to_post():
    game = led(difficulty="medium")
    game.do(GM, "scene start")
    kestrel(game).wounds = 2
    play(game, suggested(game)[0], [])
    assert (kestrel(game).benefit, game.waiting()) == ("heal", ["Bram"])


def test_a_gm_with_no_seat_is_offered_the_next_step():
    assert line(suggested(led(), GM)[0]).startswith("auto step:scene")
    assert line(suggested(foe_turn(foes=2), GM)[0]).startswith("auto step:all")


def test_a_plan_made_ahead_lapses_when_its_foe_is_out():
    game = fight(foes=2, wounds=2, hero={"strike": 6})
    game.do("Kestrel", "done")
    aim = next(each.aim for each in suggested(game, most=10, ahead=True) if "strike foe1" in each.aim)
    assert suggested(game, ahead=True, aim=aim)
    foe(game).wounds = 3
    assert not suggested(game, ahead=True, aim=aim)


def test_a_hidden_vulnerability_is_guessed_by_its_factions_chart():
    game, luck, found = fight(), Stream(b"luck"), Counter()
    for _ in range(243):
        seen = game.seen_by("Kestrel")
        RULESET.guess(seen, "s1", luck)
        found[foe(seen).vulnerability] += 1
    for name, in_243 in {"frost": 40, "fire": 80, "electricity": 80, "Cowardice": 32}.items():
        assert abs(found[name] - in_243) < 20


def test_plans_serve_a_tables_own_powers_and_long_typed_names():
    rows = ["type,name,common,vulnerabilities,effect,cost,amount,element,condition"]
    rows.append("faction,Moths,all,none; none; fire; fire; Crazy; Crazy")
    rows += [f"power,{effect.title():x<30},,,{effect},1,2,fire,Poisoned" for effect in model.EFFECTS]
    game = Bench(RULESET, "K" * 40, "B" * 40, options={"difficulty": "hard"}, start=False)
    game.game.content = pack.read("\n".join(rows).encode())
    game.run(GM, runner.UsePack("pack"))
    game.start(has_gm=True)
    game.do(GM, f"foe buy 3 Moths name:{'F' * 40}; foe buy 3 Moths name:{'F' * 40}; conflict start")
    arrange(kestrel(game), strike=8, charge=6, awesome=1, wounds=1, powers=list(game.game.content.powers))
    kestrel(game).skills[0].name = UserText("S" * 40)
    found = suggested(game, "s1", most=20)
    check_words(found)
    assert {"maneuver", "strike", "power"} <= {each.orders[0].action for each in found}
    assert not any(letters in each.aim + line(each) for each in found for letters in ("KKK", "FFF", "SSS"))


def test_a_strong_story_ends_with_about_one_move_a_turn(monkeypatch):
    monkeypatch.setattr(RULESET, "planning_steps", 0)
    story = Simulation(RULESET, 2, 1, options={"difficulty": "easy"})
    story.start(has_gm=True)
    moves = list(story.moves("strong"))
    assert story.game.ending
    assert len(moves) <= 1.3 * story.game.position.turns


def test_two_ways_to_build_up_show_what_the_extra_dice_buy():
    plans = suggested(fight(), most=10)
    means = {
        each.description.purpose.partition(": ")[2] for each in plans if "Build up" in each.description.title
    }
    assert "2.5 on average." in means  # Swordplay 4 and one action die, of which each 3, 4 or 5 counts.
    assert len(means) > 1


def test_a_strike_calls_its_target_by_name():
    game = fight(wounds=2, hero={"strike": 6})
    assert suggested(game)[0].description.purpose.endswith(f"{foe(game).name} has 1 health.")
