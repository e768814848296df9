"""The starter set's traps, rooms and loot."""

from collections import Counter

import pytest

from rules.games.dungeon import RULESET
from tests.rules.games.dungeon.positions import EVERYONE, FILLER, JUNK, Scene

SET = RULESET.builtin_content()


def sprung(trap, *dice, others=("Elan",)):
    scene = Scene("Roy", *others)
    scene.me.stash = [JUNK]
    scene.room("1A").pile = [JUNK, trap]
    for name in others[1:]:
        scene.hero(name).room = "1A"
    scene.act("take", *dice)
    return scene


@pytest.mark.parametrize(
    ("trap", "evade", "harm"),
    [
        ("Rake in the Dark", 6, lambda me: me.hp == 3),
        ("Pocket-Seeking Magnet", 7, lambda me: me.stash == []),
        ("Mandatory Safety Briefing", 5, lambda me: me.misses == "trapped"),
        ("Rune of What Was I Doing", 8, lambda me: len(me.barred_next) == 1),
        ("Sudden Draft", 9, lambda me: len(me.hand) == 5),
        ("Ceiling Full of Bees", 7, lambda me: me.hp == 3),
    ],
)
def test_a_trap_strikes_below_its_evade_number_and_uses_up_the_pickup(trap, evade, harm):
    assert harm(sprung(trap, evade - 1).me)
    scene = sprung(trap, evade)
    assert not harm(scene.me)
    assert (scene.state.loot_deck.discards, scene.room("1A").pile) == ([trap], [JUNK])
    assert "all the loot" in scene.refusal("take")


def test_the_briefing_costs_one_turn():
    scene = sprung("Mandatory Safety Briefing", 1)
    scene.go_round()
    assert scene.game.round == 3


def test_the_rune_bars_a_schtick_on_the_next_turn_alone():
    scene = sprung("Rune of What Was I Doing", 1)
    barred = [len(scene.me.barred)]
    for _ in range(2):
        scene.go_round()
        barred.append(len(scene.me.barred))
    assert barred == [0, 1, 0]


def test_the_bees_make_everyone_in_the_room_roll():
    scene = sprung("Ceiling Full of Bees", 12, 1, 7, others=("Elan", "Haley", "Belkar"))
    assert [hero.hp for hero in scene.state.heroes.values()] == [4, 4, 3, 4]


def standing_in(card, hero="Roy"):
    scene = Scene(hero)
    scene.room("1A").card = card
    return scene


@pytest.mark.parametrize(
    ("card", "atk", "defence"), [("Monster Gym", 7, 6), ("Pillow Fort", 6, 7), ("Barricade of Skulls", 6, 7)]
)
def test_a_room_strengthens_its_monsters(card, atk, defence):
    for role, shown in (("defend", f"Atk {atk}"), ("attack", f"Def {defence}")):
        scene = standing_in(card)
        scene.face(role=role)
        scene.act("fight", 1)
        assert f"against {shown}" in scene.log()


def test_the_canteen_brings_one_more_monster():
    scene = standing_in("Staff Canteen")
    scene.act("stay")
    assert scene.stack("1A") == [FILLER] * 2


@pytest.mark.parametrize(("schtick", "bonus"), [("missile", 1 - 2), ("recitation", 3)])
def test_the_hall_of_skeptics_weakens_magic_alone(schtick, bonus):
    scene = standing_in("Hall of Skeptics", "Vaarsuvius")
    scene.face(role="defend")
    assert scene.bonus(f"fight {schtick}") == bonus


@pytest.mark.parametrize(("steamy", "targets"), [("1A", []), ("1B", ["1C"]), ("1C", ["1B"])])
def test_the_steam_room_stops_shots_in_and_out(steamy, targets):
    scene = Scene("Haley")
    scene.room(steamy).card = "Steam Room"
    scene.put("1B", FILLER)
    scene.put("1C", FILLER)
    assert list(scene.options("Haley", "shoot", "room")) == targets
    assert bool(scene.options("Haley", "attack", "hero")) == (steamy != "1A")


def test_the_nap_alcove_heals_one_more():
    scene = standing_in("Nap Alcove")
    scene.me.hp = 1
    scene.act("rest")
    scene.go_round()
    assert scene.me.hp == 3


@pytest.mark.parametrize(
    ("card", "loot"), [("Lost and Found", 1), ("Retirement Fund Vault", 2), ("Damp Bit", 0)]
)
def test_a_room_may_hold_loot_when_found(card, loot):
    scene = Scene("Roy")
    scene.state.room_deck.append(card)
    scene.act("move west")
    assert len(scene.room("1F").pile) == loot


@pytest.mark.parametrize(("card", "highest"), [("Drafty Landing", 6), ("Damp Bit", 3)])
def test_stairs_are_found_on_a_low_roll(card, highest):
    for die in (highest, highest + 1):
        scene = standing_in(card)
        scene.act("search", die)
        assert scene.room("1A").stairs == (die == highest)
        assert "searched once" in scene.refusal("search")


@pytest.mark.parametrize(
    ("hero", "loot", "schtick", "role", "plain"),
    [
        ("Belkar", "Whetstone of Spite", "daggers", "attack", 4),
        ("Belkar", "Pot Lid Buckler", "daggers", "defend", 1),
        ("Haley", "Gold-Tipped Arrows", "longbow", "attack", 3),
        ("Elan", "Rhyming Dictionary", "diplomancy", "attack", 1),
        ("Elan", "Cape of Timely Billowing", "diplomancy", "defend", 1),
        ("Roy", "Ergonomic Sword Grip", "sword", "attack", 2),
        ("Vaarsuvius", "Wand of Emphasis", "missile", "attack", 1),
        ("Vaarsuvius", "Robe of Prior Citations", "missile", "defend", 1),
        ("Durkon", "Blessed Hammer Polish", "hammer", "attack", 1),
        ("Durkon", "Armored Beard Net", "armor", "defend", 6),
    ],
)
def test_gear_adds_1_only_once_equipped(hero, loot, schtick, role, plain):
    for equips in (False, True):
        scene = Scene(hero)
        scene.me.stash = [loot]
        if equips:
            scene.act(f"equip {loot}")
        scene.face(role=role)
        assert scene.bonus(f"fight {schtick}") == plain + equips


def test_gear_keeps_to_its_kind_of_schtick():
    scene = Scene("Durkon")
    scene.me.equipped = ["Armored Beard Net"]
    scene.face(role="defend")
    assert scene.bonus("fight hammer") == 2


def test_the_rope_gives_a_sword_range_and_the_pole_helps_evade():
    scene = Scene("Roy")
    scene.me.equipped = ["Hilt on a Rope"]
    scene.face("Flying", room="1B")
    assert scene.bonus("shoot 1B") == 2
    scene = Scene("Haley")
    scene.me.equipped, scene.room("1A").pile = ["Eleven-Foot Pole"], ["Rake in the Dark"]
    scene.act("take", 4)
    assert scene.me.hp == 4


@pytest.mark.parametrize(
    ("loot", "after"),
    [
        ("Suspicious Stew", (3, ["Fireball"], False)),
        ("Medicinal Stout", (3, ["Fireball"], False)),
        ("Intermission Snack", (1, [], False)),
        ("Elven Espresso", (1, [], False)),
        ("Stolen Floor Plan", (1, ["Fireball"], True)),
        ("Fire Exit Diagram", (1, ["Fireball"], True)),
    ],
)
def test_loot_with_a_use_is_discarded_at_the_start_of_a_turn(loot, after):
    scene = Scene("Vaarsuvius")
    scene.me.hp, scene.me.flipped, scene.me.stash = 1, ["Fireball"], [loot] * 2
    scene.act(f"use {loot}")
    assert (scene.me.hp, scene.me.flipped, scene.room("1A").stairs) == after
    assert scene.state.loot_deck.discards == [loot]
    scene.act("rest")
    assert "next turn" in scene.refusal(f"use {loot}")


def test_only_3_cards_that_bear_your_face_can_be_equipped():
    scene = Scene("Roy")
    scene.me.stash = [JUNK, "Dragon's Hoard", *["Laminated Agenda"] * 3]
    assert "not a legal" in scene.refusal(f"equip {JUNK}")
    scene.act("equip hoard; equip agenda; equip agenda")
    assert "the most" in scene.refusal("equip agenda")
    scene.act("unequip hoard; equip agenda")
    assert scene.me.stash == [JUNK, "Dragon's Hoard"]


def test_the_monsters_are_sized_in_three_tiers_and_use_every_ability():
    cards = [card for card in SET.monsters.values() if card.rank == "monster"]
    assert Counter(card.copies for card in cards) == {3: 16, 2: 14, 1: 6}
    assert Counter(card.kinds[0] for card in cards) == {
        "goblin": 10,
        "undead": 8,
        "beast": 7,
        "fiend": 5,
        "rival": 6,
    }
    for card in cards:
        low, high = {3: (3, 7), 2: (6, 10), 1: (10, 13)}[card.copies]
        assert low <= min(card.atk, card.defence) <= max(card.atk, card.defence) <= high
        assert (
            len({"Breath Weapon", "Enchanted", "Flying", "Impervious", "Mindless"} & {*card.abilities}) <= 1
        )
        if {"Ambush", "Assist", "Deadly", "Greed", "Horde", "Longshot", "Outsmart"} & {*card.abilities}:
            assert card.supported_by
    abilities = {ability for card in cards for ability in card.abilities}
    assert len({ability.split()[0] for ability in abilities}) == 23
    assert {"Multiattack 2", "Multiattack 3", *(f"Nemesis {hero}" for hero in EVERYONE)} <= abilities


@pytest.mark.parametrize(
    ("rank", "copies", "reach", "xs", "loot", "abilities"),
    [
        ("monster", 3, 1, {1}, 1, {0, 1}),
        ("monster", 2, 3, {1, 2}, 2, {1, 2}),
        ("monster", 1, 4, {3}, 3, {2, 3}),
        ("guard", 1, 2, {2}, 2, {2}),
    ],
)
def test_each_tier_has_its_range_rewards_and_number_of_abilities(rank, copies, reach, xs, loot, abilities):
    cards = [card for card in SET.monsters.values() if (card.rank, card.copies) == (rank, copies)]
    assert max(card.range for card in cards) <= reach
    assert {card.xs for card in cards} == xs
    assert {card.loot for card in cards} == {loot}
    assert {len(card.abilities) for card in cards} == abilities


def test_loot_is_even_across_heroes_and_the_other_decks_are_full():
    loot = [SET.loot[key] for key in SET.loot_cards()]
    shapes = Counter((len(card.faces), len(set(card.faces)), "Anyone" in card.faces) for card in loot)
    assert shapes == {
        (1, 1, False): 36,
        (2, 2, False): 24,
        (2, 1, False): 6,
        (1, 1, True): 3,
        (2, 1, True): 3,
    }
    assert {sum(card.faces_for(hero) for card in loot) for hero in EVERYONE} == {6 + 8 + 2 + 3 + 6}
    assert sum(bool(card.effect) for card in loot) == 18
    assert (
        len([key for key in SET.decks.loot if key in SET.traps]),
        len(SET.rooms_of(lair=False)),
        len(SET.rooms_of(lair=True)),
    ) == (12, 40, 4)
