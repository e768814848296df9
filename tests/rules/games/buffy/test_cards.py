from itertools import product

import pytest

from rules.games.buffy.content import full_deck
from tests.rules.games.buffy.sunnydale import BLANK, FANG, HIT, NO, STAKE, SUNRISE, WAXING, YES, Play

SIRE = "cards:Sire a Vampire"


def test_deck_sizes():
    sizes = [len(full_deck(deck)) for deck in ("Weapon", "Help", "Research", "Evil", "Artifact")]
    assert sizes == [16, 14, 16, 26, 10]


def test_jab_punch_and_kick_each_deal_one():
    assert Play().fight("Buffy", "Master", 1, 2, 3, STAKE)["Master"].life == 15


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
    assert "Xander" not in g.order_of_play()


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


def test_drawing_past_capacity_asks_for_a_discard():
    g = Play().put("Xander", "P5", "Sword").stack("Crossbow").turn("Xander").act("draw")
    assert g.act("choose Sword")["Xander"].cards == ["Crossbow"]


def test_each_side_draws_only_its_own_decks():
    Play().put("Buffy", "D7").turn("Buffy").refuses("draw").put("Spike", "D9").turn("Spike").refuses("draw")


def test_evil_draws_two_in_a_new_moon_and_keeps_four():
    g = Play().put("Spike", "C15").turn("Spike").act("draw")
    assert len(g.state.hand) == 2
    assert len(g.moon(WAXING).turn("Spike").act("draw").state.hand) == 3
    g.moon(0).turn("Spike").act("draw").act(f"choose {g.state.hand[0]}")
    assert len(g.state.hand) == 4


def test_an_empty_deck_is_reshuffled():
    g = Play().put("Xander", "P5")
    stock = g.state.decks["Weapon"]
    stock.cards, stock.discards = [], stock.cards
    assert (len(g.turn("Xander").act("draw")["Xander"].cards), len(stock.cards)) == (1, 15)


def test_giving_swapping_and_discarding_are_free():
    g = Play().put("Buffy", "J10", "Sword", "Crossbow", "Tara").put("Oz", "K10").turn("Buffy")
    g.act("give Sword to Oz").refuses("give Crossbow to Oz").act("swap Crossbow Oz Sword; discard Tara")
    assert (g["Buffy"].cards, g["Oz"].cards, g.active) == (["Sword"], ["Crossbow"], "Buffy")


def test_a_search_needs_one_success_and_a_free_slot():
    g = Play().bury("Book of Spells", "P1").put("Buffy", "P1").turn("Buffy").act("search", NO)
    assert not g["Buffy"].artifact
    assert g.turn("Buffy").act("search", YES)["Buffy"].artifact == "Book of Spells"
    g.put("Buffy", "A1").turn("Buffy").refuses("search", "one Artifact")


def test_the_other_side_hides_a_lost_artifact():
    g = (
        Play()
        .put("Oz", None, "Glove")
        .put("Xander", None, "Moon Stone", "Sword", life=1)
        .hit("Spike", "Xander", 1)
    )
    corner = g.answers()[1]
    assert (g.waiting(), g["Xander"].cards) == (["Evil"], [])
    assert g.act(f"choose {corner}").state.corners[corner] == "Moon Stone"


def test_a_spell_is_spent_even_when_it_fails():
    g = (
        Play()
        .put("Willow", "J10", "Healing", "Tara", "Book of Spells")
        .put("Oz", "K10", life=1)
        .turn("Willow")
    )
    g.act("cast Healing Oz with Tara", *[NO] * 7)
    assert (g["Willow"].cards, g["Oz"].life) == ([], 1)


def test_healing_is_for_others_and_joyce_and_feed_for_oneself():
    g = Play().put("Willow", "J10", "Healing", "Joyce Summers", life=1).turn("Willow").refuses("cast Healing")
    g.put("Buffy", "K10", life=1).act("play Joyce; cast Healing", YES, NO, NO)
    g.put("Spike", None, "Feed", life=7).turn("Spike").act("play Feed")
    assert [g[who].life for who in ("Willow", "Buffy", "Spike")] == [4, 5, 8]


def test_summoning_needs_a_free_stand_and_lands_by_the_hellmouth():
    g = Play().put("Master", None, "Summon Kathy").turn("Master").refuses("cast Summon Kathy")
    g.remove("Darla").put("Oz", "I8").act("cast Summon Kathy", YES, NO)
    assert (g["Kathy"].cell in ("H8", "I7", "I9", "J8"), g["Kathy"].life) == (True, 9)


def test_angel_joins_good_behind_the_school_but_never_in_sunlight():
    g = Play().remove("Drusilla").put("Buffy", None, "Angel").turn("Buffy").act("cast Angel", YES)
    assert (g["Angel"].side, g["Angel"].cell) == ("Good", "H6")
    g.put("Master", None, "Summon Angelus").turn("Master").act("cast Summon Angelus", YES, YES)
    assert (g["Angel"].side, g.profile("Angel").name) == ("Evil", "Angelus")
    g = (
        Play()
        .remove("Drusilla")
        .moon(SUNRISE)
        .put("Buffy", None, "Angel")
        .turn("Buffy")
        .act("cast Angel", YES)
    )
    assert g["Angel"].cell == "G7"


def test_evil_summoning_pulls_a_pawn_but_no_vampire_into_the_sun():
    g = Play().moon(SUNRISE).put("Willow", "K10", "Spell of Evil Summoning").turn("Willow")
    g.refuses("cast Evil Summoning Master").moon(0).act("cast Evil Summoning Master", YES, YES, NO)
    assert g.act("choose J10")["Master"].cell == "J10"


def test_hex_and_the_moon_spell():
    g = Play().put("Master", None, "Hex").turn("Master").act("cast Hex Oz", YES, YES)
    g.put("Willow", None, "Moon Spell").turn("Willow").act("cast Moon Spell 3", YES, NO, NO)
    assert (g["Oz"].life, g.state.moon) == (4, 3)


def test_the_moon_stone_and_the_costume_work_once_and_go_back():
    g = Play().put("Buffy", None, "Moon Stone").turn("Buffy").act("play Moon Stone 6")
    assert (g.state.moon, g["Oz"].life, g.active) == (6, 15, "Buffy")
    assert len(g.put("Buffy", None, "Military Costume").act("play Costume")["Buffy"].cards) == 2
    assert len(g.put("Spike", None, "Military Costume").turn("Spike").act("play Costume").state.hand) == 2
    assert len(g.state.corners) == 4


def test_the_glove_costs_a_life_and_then_stays_on():
    g = Play().put("Buffy", None, "Glove").hit("Buffy", "Master", 0)
    g.fight("Buffy", "Master", *[BLANK] * 7, using="cards:Glove")
    assert g["Buffy"].life == 11
    g.turn("Buffy").refuses("discard Glove")


def test_the_mark_heals_the_master_and_adds_a_die():
    g = Play().put("Master", life=3).put("Spike", None, "Mark of the Anointed").turn("Spike").act("move B16")
    assert (g["Master"].life, g.dice("Master"), g["Spike"].artifact) == (18, (5, 2), "")


def test_the_arm_attacks_a_good_finder_and_raises_the_judge():
    g = Play("judge").bury("The Judge's Arm", "P1").put("Buffy", "P1").turn("Buffy").act("search", YES, HIT)
    assert g["Buffy"].life == 11
    g = Play("judge").put("Vamp X", None, "The Judge's Arm").turn("Vamp X").act("move B5")
    assert (g["Judge"].cell, g["Judge"].life) == ("A5", 20)
    Play("loyal").put("Spike", None, "The Judge's Arm").fight("Spike", "Buffy", HIT, HIT, HIT)


def test_the_mayor_cannot_die_until_the_box_makes_him_a_demon():
    g = Play("mayor").put("Mayor", life=2).hit("Buffy", "Mayor", 4)
    assert g["Mayor"].life == 1
    g.put("Faith", "I9", "Box of Garvok").turn("Faith").act("move H9")
    assert (g["Mayor"].life, g.dice("Mayor")) == (17, (5, 2))


def test_the_power_chip_helps_whichever_side_holds_it():
    Play("adam").put("Buffy", None, "Power Chip").fight("Buffy", "Adam", *[BLANK] * 6).hit(
        "Buffy", "Spike", 0
    )
    g = Play("adam").put("Spike", None, "Power Chip").fight("Adam", "Buffy", *[HIT] * 5)
    assert g["Buffy"].life == 7
