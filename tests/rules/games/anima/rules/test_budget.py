"""The draft's three tables, its prices and the ledger."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine import GM, Refusal, legal, runner
from rules.engine.text import UserText
from rules.games.anima import RULESET
from tests.rules.games.anima.positions import HEROES, fund, hits, led
from tests.support.bench import Bench

LEVELS = {"easy": (2, 1, 8), "medium": (4, 2, 12), "hard": (10, 4, 25)}
STATS = {
    1: [([3, 2, 1], 2, 3), ([3], 3, 2), ([2], 2, 3), ([2], 1, 5)],
    3: [([4, 3, 2], 3, 3), ([2], 5, 3), ([3], 3, 3), ([3], 2, 5)],
    5: [([5, 4, 3], 4, 4), ([4], 6, 3), ([5], 4, 3), ([4], 3, 6)],
    10: [([6, 5, 4], 6, 4), ([5], 8, 3), ([7], 5, 4), ([6], 4, 6)],
}
VULNERABILITIES = {
    "Kanissian": "none Cowardice fire electricity frost Overwhelmable",
    "Enendian": "none electricity Overwhelmable fire frost Crazy",
    "Beyonder": "Crazy Darkbound electricity frost fire Overwhelmable",
    "Others": "none Crazy frost fire electricity Cowardice",
    "Northern Tribe": "none Crazy frost fire electricity Cowardice",
}
FIRE, ELECTRICITY, FROST = (
    [f"{element} {kind}" for kind in ("Attack", "Affliction", "Ward")]
    for element in ("Fire", "Electricity", "Frost")
)
ORDINARY = [*FIRE, *ELECTRICITY, *FROST, "Force Attack", "Strike Boost", "Guard", "Stamina"]
COMMON = {
    "Kanissian": [*FIRE, "Force Attack", "Strike Boost"],
    "Enendian": [*ELECTRICITY, "Force Attack", "Guard"],
    "Beyonder": ORDINARY,
    "Northern Tribe": [*FROST, "Force Attack", "Stamina"],
    "Others": [],
}


def stats(foe):
    return [skill.rating for skill in foe.skills], foe.defence, foe.capacity


def with_foe(faction, points=40, tokens=0, **options):
    game = led(**options)
    game.do(GM, f"foe buy cost:1 faction:{faction}")
    fund(game, points, tokens)
    return game


@pytest.mark.parametrize("difficulty", LEVELS)
@pytest.mark.parametrize("heroes", [1, 3])
def test_start_gain_and_limit(difficulty, heroes):
    start, gain, limit = LEVELS[difficulty]
    game = led(heroes, difficulty=difficulty, mode="budget")
    assert (game.state.points, game.state.tokens) == (start * heroes, 0)
    game.do("Kestrel", "benefit heal")
    assert game.state.points == start * heroes + gain
    for _ in range(20):
        game.do("Kestrel", "benefit refill")
    assert game.state.points == limit * heroes
    assert "over the limit" in game.log()


@pytest.mark.parametrize(
    ("votes", "expected"),
    [([], "medium"), (["hard"], "hard"), (["hard", "easy"], "easy"), (["hard", "medium", "hard"], "hard")],
)
def test_most_votes_set_the_difficulty_and_a_tie_goes_to_the_easier(votes, expected):
    game = Bench(RULESET, *HEROES, start=False)
    for hero, vote in zip(HEROES, votes, strict=False):
        game.do(hero, f"vote {vote}")
    game.start()
    assert game.state.difficulty == expected
    with pytest.raises(Refusal, match="already set"):
        game.do("Kestrel", "vote easy")


@pytest.mark.parametrize("cost", STATS)
@pytest.mark.parametrize("column", range(4))
def test_stats_are_rolled_or_picked_for_one_more(cost, column):
    game = led(points=30)
    game.do(GM, f"foe buy cost:{cost} faction:Others", dice=hits(column, 3) + hits(0, 5))
    assert game.state.points == 30 - cost
    game.do(GM, f"foe buy cost:{cost} faction:Others stats:column {column}", dice=hits(0, 5))
    assert game.state.points == 30 - 2 * cost - 1
    assert [stats(foe) for foe in game.state.waiting_foes] == [STATS[cost][column]] * 2


@pytest.mark.parametrize("faction", VULNERABILITIES)
@pytest.mark.parametrize("successes", range(6))
def test_vulnerability_chart(faction, successes):
    game = led()
    game.do(GM, f"foe buy cost:1 faction:{faction}", dice=hits(0, 3) + hits(successes, 5))
    assert game.state.waiting_foes[0].vulnerability == VULNERABILITIES[faction].split()[successes]


def test_no_vulnerability_costs_one_more_whatever_the_dice_show():
    game = led(points=4)
    game.do(GM, "foe buy cost:3 faction:Beyonder vulnerability:none", dice=hits(0, 3) + hits(2, 5))
    assert (game.state.waiting_foes[0].vulnerability, game.state.points) == ("none", 0)


@pytest.mark.parametrize("faction", COMMON)
def test_a_listed_power_costs_one_and_any_other_two(faction):
    game = with_foe(faction)
    for power in ORDINARY:
        before = game.state.points
        game.do(GM, f"foe power foe:foe1 power:{power}")
        assert before - game.state.points == (1 if power in COMMON[faction] else 2), power


@pytest.mark.parametrize(
    ("faction", "price"),
    [("Kanissian", 1), ("Beyonder", 1), ("Enendian", 3), ("Northern Tribe", 3), ("Others", 3)],
)
@pytest.mark.parametrize("power", ["Inferno", "Magic Vortex"])
def test_boss_powers_cost_tokens_and_bring_three_charge(faction, price, power):
    game = with_foe(faction, tokens=3)
    game.do(GM, f"foe power foe:foe1 power:{power}; conflict start")
    assert (game.state.points, game.state.tokens, game.state.foes[0].charge) == (40, 3 - price, 3)


def test_an_area_sets_prices_in_place_of_the_faction():
    game = led(prices="area")
    game.do(GM, "area White Pass; foe buy cost:1 faction:Kanissian")
    offered = game.options(GM, "foe power", "power", foe="foe1")
    assert offered["Frost Ward"].name == "Frost Ward: 1 point, leaves 18"
    assert offered["Fire Ward"].name == "Fire Ward: 2 points, leaves 17"
    with pytest.raises(Refusal, match="Field them first"):
        game.do(GM, "area Storm Coast")


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("foe power foe1 Toughness", "not for sale"),
        ("foe power foe1 Resilience", "not for sale"),
        ("foe power foe1 Inferno", "1 boss token, and the budget holds 0"),
        ("foe buy 5 Others", "5 points, and the budget holds 4"),
        (
            "foe buy cost:3 faction:Others stats:column 0 vulnerability:none",
            r"Stats 3 \+ Chosen stats 1 \+ No vulnerability 1 = 5 points, and the budget holds 4",
        ),
    ],
)
def test_a_barred_purchase_is_refused_with_its_reason(order, reason):
    game = with_foe("Kanissian", points=4)
    with pytest.raises(Refusal, match=reason):
        game.do(GM, order)
    assert (game.state.points, len(game.state.waiting_foes), game.state.waiting_foes[0].powers) == (4, 1, [])


def test_nothing_is_bought_during_a_conflict():
    game = with_foe("Others")
    game.do(GM, "conflict start")
    with pytest.raises(Refusal, match="until this conflict is over"):
        game.do(GM, "foe buy 1 Others")


def test_a_boss_token_needs_every_passion_and_erases_the_ticks():
    game = led(mode="budget")
    game.do("Kestrel", "passion")
    game.do("Kestrel", "passion")
    assert "ticked already" in game.log()
    assert game.state.tokens == 0
    game.do(GM, "passion Bram")
    assert (game.state.tokens, [hero.ticked for hero in game.state.heroes]) == (1, [False, False])


def test_budget_mode_awaits_nobody_and_referees_nothing():
    game = Bench(RULESET, "Kestrel", "Bram", options={"mode": "budget"})
    game.game.gm_seats = ["s1"]
    game.do("Kestrel", "foe buy cost:5 faction:Enendian name:Ogre", dice=hits(1, 3) + hits(5, 5))
    assert "Crazy" in game.log()
    game.do("Kestrel", "conflict start")
    assert game.waiting() == []
    assert set(game.open_actions("Bram")) == {"passion", "hero name", "hero passion"}
    game.do("Kestrel", "conflict end victory; story end victory")
    assert (game.state.points, game.game.ending.outcome) == (3, "victory")


def test_a_gm_edit_is_entered_in_the_ledger():
    game = led(1, difficulty="medium")
    game.run(GM, runner.Edit("points", UserText("9")))
    assert [(entry.item, entry.points) for entry in game.state.ledger] == [("Start", 4), ("Set by the GM", 5)]


def test_a_long_ledger_folds_its_oldest_lines_and_still_sums():
    game = led(1, difficulty="easy", mode="budget")
    for _ in range(110):
        game.do("Kestrel", "benefit heal")
    ledger = game.state.ledger
    assert (len(ledger), ledger[0].item, sum(entry.points for entry in ledger)) == (200, "Brought forward", 8)


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 10**6),
    heroes=st.integers(1, 3),
    difficulty=st.sampled_from(list(LEVELS)),
    mode=st.sampled_from(["story", "budget"]),
    has_gm=st.booleans(),
)
def test_the_budget_stays_in_bounds_and_the_ledger_sums_to_it(seed, heroes, difficulty, mode, has_gm):
    options = {"difficulty": difficulty, "mode": mode}
    game = Bench(RULESET, *HEROES[:heroes], options=options, seed=seed, has_gm=has_gm)
    for _ in range(150):
        seat = game.luck.choice([GM, *(seat.id for seat in game.game.seats)])
        move = legal.random_move(game.game, seat, game.luck)
        if move and move.action != "story end":
            game.move(seat, move)
        story = game.state
        assert 0 <= story.points <= LEVELS[difficulty][2] * heroes
        assert story.points == sum(entry.points for entry in story.ledger)
        assert 0 <= story.tokens == sum(entry.tokens for entry in story.ledger)
        assert all(entry.item != "Set by the GM" for entry in story.ledger)
