import pytest

from rules.engine import GM, Refusal
from tests.rules.games.anima.positions import arrange, bram, fight, foe, foe_turn, hits, kestrel

ELEMENTS = ["Fire", "Electricity", "Frost"]


@pytest.mark.parametrize("element", ELEMENTS)
def test_an_attack_adds_three_dice_for_two_charge(element):
    game = fight(hero={"strike": 1, "charge": 3, "powers": [f"{element} Attack"]})
    game.do("Kestrel", f"strike foe1 attack:{element}", dice=hits(3, 4))
    assert (foe(game).wounds, kestrel(game).charge) == (1, 1)


@pytest.mark.parametrize(
    ("element", "condition"), [("Fire", "Blinded"), ("Electricity", "Hexed"), ("Frost", "Slowed")]
)
def test_an_affliction_takes_an_action_and_two_charge(element, condition):
    game = fight(hero={"charge": 2, "powers": [f"{element} Affliction"]})
    game.do("Kestrel", f"power {element} Affliction", dice=[])
    assert (foe(game).conditions, kestrel(game).charge, game.waiting()) == ([condition], 0, ["Bram"])


@pytest.mark.parametrize("ward", ELEMENTS)
@pytest.mark.parametrize("attack", ELEMENTS)
@pytest.mark.parametrize("successes", [4, 5])
def test_a_ward_adds_two_defence_against_its_own_element(ward, attack, successes):
    game = fight(powers=[f"{ward} Ward"], hero={"strike": 2, "charge": 2, "powers": [f"{attack} Attack"]})
    game.do("Kestrel", f"strike foe1 attack:{attack}", dice=hits(successes, 5))
    assert foe(game).wounds == (ward != attack or successes == 5)


def test_force_attack_buys_a_die_for_each_charge_beside_one_attack():
    game = fight(hero={"strike": 1, "charge": 6, "powers": ["Force Attack", "Fire Attack"]})
    assert list(game.options("Kestrel", "strike", "force", target="foe1")) == list("654321")
    with pytest.raises(Refusal, match="Choose from 4, 3, 2 or 1"):
        game.do("Kestrel", "strike foe1 attack:Fire force:5")
    game.do("Kestrel", "strike foe1 attack:Fire force:4", dice=hits(3, 8))
    assert kestrel(game).charge == 0


def test_strike_boost_allows_eight_strike_dice():
    game = fight(hero={"strike": 10, "powers": ["Strike Boost"]})
    game.do("Kestrel", "strike foe1", dice=hits(3, 8))
    assert kestrel(game).strike == 2


@pytest.mark.parametrize(
    ("own", "ally", "wounds", "charges"),
    [
        (None, None, 0, [0, 1]),
        (None, "anyone", 0, [0, 1]),
        ("nobody", None, 1, [1, 1]),
        ("nobody", "anyone", 0, [1, 0]),
    ],
)
def test_one_guard_adds_one_defence_for_one_charge(own, ally, wounds, charges):
    game = foe_turn(strike=2)
    for hero, wish in zip(game.state.heroes, (own, ally), strict=True):
        arrange(hero, powers=["Guard"], charge=1)
        if wish:
            game.preset(hero.id, "guard", wish)
    game.do(GM, "strike Kestrel", dice=hits(2, 2))
    assert (kestrel(game).wounds, [hero.charge for hero in game.state.heroes]) == (wounds, charges)


def test_a_foe_guards_itself():
    game = fight(powers=["Guard"], charge=1, hero={"strike": 3})
    game.do("Kestrel", "strike foe1", dice=hits(3, 3))
    assert (foe(game).wounds, foe(game).charge) == (0, 0)


@pytest.mark.parametrize(("before", "after"), [(4, 7), (11, 12)])
def test_stamina(before, after):
    game = fight(hero={"action": before, "powers": ["Stamina"]})
    game.do("Kestrel", "breath")
    assert kestrel(game).action == after


def test_toughness_stands_a_third_wound():
    game = foe_turn(strike=6, hero={"powers": ["Toughness"]})
    game.do(GM, "strike Kestrel", dice=hits(6, 6))
    assert (kestrel(game).wounds, game.waiting()) == (3, ["Kestrel", "Bram"])


def test_resilience_makes_defence_three():
    game = foe_turn(strike=6, hero={"powers": ["Resilience"]})
    game.do(GM, "strike Kestrel", dice=hits(6, 6))
    assert kestrel(game).wounds == 2


def test_inferno_is_one_fire_strike_on_every_hero_for_one_wound_at_most():
    game = foe_turn(
        heroes=3, strike=4, charge=4, powers=["Inferno"], hero={"powers": ["Fire Ward", "Resilience"]}
    )
    game.do(GM, "power Inferno", dice=hits(4, 6))
    assert ([hero.wounds for hero in game.state.heroes], foe(game).charge, foe(game).strike) == (
        [0, 1, 1],
        0,
        0,
    )


def test_magic_vortex_drains_two_charge_and_hexes():
    game = foe_turn(charge=3, powers=["Magic Vortex"], hero={"charge": 5, "conditions": ["Hexed"]})
    bram(game).charge = 1
    game.do(GM, "power Magic Vortex")
    assert [(hero.charge, hero.conditions) for hero in game.state.heroes] == [(3, ["Hexed"]), (0, ["Hexed"])]
    assert foe(game).charge == 0
