from itertools import product

import pytest

from tests.rules.games.buffy.positions import BLANK, FANG, HIT, NO, STAKE, SUNRISE, YES, Play

SIRE = "cards:Sire a Vampire"


def test_jab_punch_and_kick_each_deal_one():
    assert Play().fight("Buffy", "Master", 1, 2, 3, STAKE)["Master"].life == 15


@pytest.mark.parametrize(
    ("scenario", "foe", "hits", "left"),
    [
        ("master", "Darla", 2, 0),
        ("master", "Darla", 4, 0),
        ("mayor", "Mayor", 2, 1),
        ("mayor", "Mayor", 4, 1),
    ],
)
def test_only_a_pawn_that_outlives_a_fatal_blow_is_said_to_be_spared(scenario, foe, hits, left):
    g = Play(scenario).put(foe, life=2).hit("Buffy", foe, hits)
    told = str([event.facts for event in g.last.events])
    assert g[foe].life == left
    assert ("cannot be killed" in g.log()) == ("cannot be killed" in told) == bool(left)


def test_no_attack_through_a_wall_or_on_a_diagonal():
    Play().put("Buffy", "G9").put("Spike", "G10").put("Darla", "F8").turn("Buffy").refuses(
        "attack Spike", "reach"
    )


@pytest.mark.parametrize(
    ("cards", "using", "dice", "damage", "kept"),
    [
        (["Sword"], "", 4, 2, ["Sword"]),
        (["Battle Axe"], "", 5, 1, ["Battle Axe"]),
        (["Kendra's Lucky Wooden Stake"], "", 6, 1, ["Kendra's Lucky Wooden Stake"]),
        (["Holy Water"], "weapon:Holy Water", 7, 1, []),
        (["Rocket Launcher"], "weapon:Rocket Launcher", 4, 6, []),
        (["Rocket Launcher"], "", 4, 1, ["Rocket Launcher"]),
        (["Sword", "Battle Axe"], "weapon:Battle Axe", 5, 1, ["Sword", "Battle Axe"]),
        (["Faith"], "cards:Faith", 6, 1, []),
        (["Larry", "Majik Sword"], "cards:Larry", 7, 1, []),
    ],
)
def test_weapons_and_bonus_cards(cards, using, dice, damage, kept):
    g = Play().put("Buffy", None, *cards).fight("Buffy", "Master", HIT, *[BLANK] * (dice - 1), using=using)
    assert (g["Master"].life, g["Buffy"].cards) == (18 - damage, kept)


def test_bonus_damage_needs_a_hit():
    assert Play().put("Buffy", None, "Sword").hit("Buffy", "Master", 0)["Master"].life == 18


def test_bonus_cards_stack_but_only_as_held():
    g = Play().put("Spike", "G8", "Frenzy", "Frenzy").put("Buffy", "H8").turn("Spike")
    g.refuses("attack Buffy cards:Frenzy, Frenzy, Frenzy", "more often")
    assert g.act("attack Buffy cards:Frenzy, Frenzy", *[HIT] * 6)["Buffy"].life == 6


def test_holy_water_is_for_vampires_only():
    g = Play("adam").put("Buffy", "G8", "Holy Water").put("Adam", "H8").turn("Buffy")
    g.refuses("attack Adam with Holy Water")


def test_the_crossbow_reaches_three_clear_cells():
    g = Play().put("Buffy", "G10", "Crossbow", "Sword").put("Spike", "J10").turn("Buffy")
    assert list(g.menu("attack", "weapon", target="Spike")) == ["Crossbow"]
    assert not g.put("Oz", "H10").can("attack")
    assert not g.put("Oz", "A1").put("Spike", "K10").can("attack")
    assert g.put("Spike", "J10").act("attack Spike", HIT, BLANK, BLANK, BLANK)["Spike"].life == 7


@pytest.mark.parametrize(
    ("vampire", "life", "stakes", "dusted"),
    [
        *(("Spike", 8, 2, True), ("Spike", 5, 1, False), ("Spike", 4, 1, True)),
        *(("Master", 18, 2, False), ("Master", 18, 3, True), ("Master", 7, 1, False), ("Master", 7, 2, True)),
    ],
)
def test_dusting(vampire, life, stakes, dusted):
    g = Play().put("Buffy", None, "Wooden Stake").put(vampire, life=life)
    g.fight("Buffy", vampire, *[STAKE] * stakes, *[BLANK] * (4 - stakes))
    assert (not g[vampire].cell, not g["Buffy"].cards) == (dusted, dusted)


def test_dusting_needs_wood():
    assert Play().fight("Buffy", "Spike", *[STAKE] * 4)["Spike"].life == 8


def test_shown_odds_match_a_count_of_every_roll():
    kills = sum(
        sum(face <= 3 for face in faces) >= 4 or faces.count(STAKE) >= 1
        for faces in product(range(1, 7), repeat=4)
    )
    g = (
        Play()
        .put("Buffy", "G8", "Wooden Stake", "Healing")
        .put("Spike", "H8", life=4)
        .put("Oz", "G9", life=1)
    )
    g.turn("Buffy")
    assert f"2.0 damage on average, {kills / 6**4:.0%} to kill" in g.menu("attack", "target")["Spike"].detail
    assert g.menu("cast", "spell")["Healing"].detail.startswith("50%")


def test_siring_overrides_lethal_damage_and_keeps_the_artifact():
    g = Play().put("Spike", None, "Sire a Vampire").put("Xander", None, "Sword", "Glove", life=1)
    g.fight("Spike", "Xander", FANG, HIT, using=SIRE)
    xander = g["Xander"]
    assert (xander.side, xander.life, xander.cards, xander.artifact) == ("Evil", 7, [], "Glove")
    assert (g.dice("Xander"), g.profile("Xander").kind) == ((3, 1), "vampire")
    assert "Xander" not in g.sequence_of_play()


def test_siring_needs_the_card_two_fangs_a_vampire_and_no_werewolf():
    g = (
        Play("angel")
        .fight("Darla", "Xander", FANG, FANG)
        .put("Darla", None, "Sire a Vampire", "Sire a Vampire")
    )
    assert g.fight("Darla", "Xander", FANG, BLANK, using=SIRE)["Xander"].side == "Good"
    for attacker, target in (("Darla", "Oz"), ("Faith", "Xander")):
        with pytest.raises(Exception, match="Sire a Vampire"):
            g.fight(attacker, target, using=SIRE)
    assert g.fight("Darla", "Xander", FANG, FANG, using=SIRE)["Xander"].side == "Evil"


def test_a_restored_soul_brings_back_human_dice_but_not_daylight():
    g = Play().sired("Xander").put("Xander", "L8", life=5).put("Willow", "L7", "Spell of Soul Restoration")
    g.put("Spike", "M7").turn("Willow").refuses("cast Soul Restoration Spike")
    g.act("cast Soul Restoration Xander", YES, YES, NO)
    assert (g["Xander"].side, g["Xander"].life, g.dice("Xander"), g.profile("Xander").tray) == (
        "Good",
        5,
        (2, 1),
        (1, 2, 1),
    )
    g.put("Spike", "A15").put("Xander", "L9").tick(SUNRISE)
    assert (g["Xander"].cell, g["Xander"].life) == ("K9", 4)


def test_garlic_cancels_one_vampire_attack():
    g = Play().put("Buffy", None, "Garlic").fight("Spike", "Buffy")
    assert (g["Buffy"].life, g["Buffy"].cards) == (12, [])
