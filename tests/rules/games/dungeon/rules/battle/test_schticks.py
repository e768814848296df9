import pytest

from rules.games.dungeon.content.printed import CAST
from tests.rules.games.dungeon.positions import FILLER, JUNK, Scene

# (Atk, Def, Range) with one card, then with two. None is n/a.
BATTLE_SCHTICKS = [
    ("Belkar", "Hide", (None, 4, 99), (None, 7, 99)),
    ("Belkar", "Twin Daggers of Doom", (3, 1, 0), (3, 1, 0)),
    ("Haley", "Longbow", (2, 2, 4), (2, 4, 6)),
    ("Elan", "Poorly-Planned Illusion", (4, 4, 2), (7, 7, 2)),
    ("Elan", "X-Treme Diplomancy", (1, 1, 3), (2, 3, 3)),
    ("Roy", "Greenhilt Sword", (2, 2, 0), (4, 3, 0)),
    ("Vaarsuvius", "Fireball", (5, None, 4), (5, None, 4)),
    ("Vaarsuvius", "Magic Missile", (1, 1, 2), (1, 3, 2)),
    ("Vaarsuvius", "Verbose Recitation", (None, 3, 3), (None, 6, 3)),
    ("Durkon", "Big Heavy Armor", (None, 6, 99), (None, 9, 99)),
    ("Durkon", "Thor's Hammer", (1, 2, 0), (2, 4, 1)),
    # House designs.
    ("Belkar", "Unprintable Threat", (2, 3, 2), (3, 4, 2)),
    ("Belkar", "Ankle-Height Frenzy", (7, 6, 0), (9, 8, 0)),
    ("Haley", "Fast Talk", (2, 2, 1), (3, 3, 1)),
    ("Haley", "Ricochet Off Everything", (5, 5, 3), (7, 7, 3)),
    ("Elan", "Chandelier Swing", (3, 2, 1), (4, 3, 1)),
    ("Elan", "Key Change", (7, 7, 2), (9, 9, 2)),
    ("Roy", "Withering Sarcasm", (2, 2, 2), (3, 3, 2)),
    ("Roy", "Two-Handed Rebuttal", (5, 5, 0), (7, 7, 0)),
    ("Vaarsuvius", "Hurled Encyclopedia", (3, 2, 1), (4, 3, 1)),
    ("Vaarsuvius", "Disproportionate Lightning", (6, 6, 3), (8, 8, 3)),
    ("Durkon", "Unabridged Sermon", (3, 2, 2), (4, 3, 2)),
    ("Durkon", "Small Local Thunderstorm", (6, 6, 2), (8, 8, 2)),
]
FLIPPING = {
    "Poorly-Planned Illusion",
    "Fireball",
    "Ankle-Height Frenzy",
    "Ricochet Off Everything",
    "Key Change",
    "Two-Handed Rebuttal",
    "Disproportionate Lightning",
    "Small Local Thunderstorm",
}


def holding(hero, schticks, *others):
    scene = Scene(hero, *others)
    scene.me.schticks = schticks
    return scene


@pytest.mark.parametrize(("hero", "name", "plain", "boosted"), BATTLE_SCHTICKS)
def test_a_battle_schtick_and_its_boost_add_their_numbers(hero, name, plain, boosted):
    for cards, (atk, defence, reach) in ((1, plain), (2, boosted)):
        for role, number in (("attack", atk), ("defend", defence)):
            scene = holding(hero, {name: cards})
            scene.face(role=role, atk=30, defence=30)
            if number is None:
                assert f"it cannot {role}" in scene.refusal(f"fight {name}")
            else:
                assert scene.bonus(f"fight {name}") == number
                assert (name in scene.me.flipped) == (name in FLIPPING)
        scene = holding(hero, {name: cards})
        scene.row(1, 8)
        for key in list(scene.state.rooms)[1:]:
            scene.put(key, FILLER)
        assert len(scene.options(hero, "shoot", "room")) == (0 if atk is None else reach)


@pytest.mark.parametrize(
    ("hero", "name"), [case[:2] for case in BATTLE_SCHTICKS if "Illusion" not in case[1]]
)
def test_a_win_kills_unless_the_result_is_a_draw(hero, name):
    scene = holding(hero, {name: 1})
    top = scene.face(role="attack" if name == "Fireball" else "defend")
    scene.act(f"fight {name}", 12)
    draws = name in ("Hide", "Verbose Recitation", "Big Heavy Armor")
    assert (scene.stack("1A"), scene.me.kills) == (([top], []) if draws else ([], [top]))


@pytest.mark.parametrize(
    ("hero", "passive", "weapon", "base"),
    [
        ("Belkar", "Pure Spite", "Twin Daggers of Doom", (3, 1)),
        ("Haley", "Healthy Paranoia", "Longbow", (2, 2)),
        ("Elan", "Knows How This Scene Goes", "X-Treme Diplomancy", (1, 1)),
        ("Roy", "Did the Reading", "Greenhilt Sword", (2, 2)),
        ("Vaarsuvius", "Insufferably Correct", "Magic Missile", (1, 1)),
        ("Durkon", "Stubborn as Bedrock", "Thor's Hammer", (1, 2)),
    ],
)
def test_a_passive_adds_one_for_each_card(hero, passive, weapon, base):
    for cards in (1, 2):
        for role, number in zip(("attack", "defend"), base, strict=True):
            scene = holding(hero, {weapon: 1, passive: cards})
            scene.face(role=role)
            assert scene.bonus(f"fight {weapon}") == number + cards


@pytest.mark.parametrize(("cards", "room", "bonus"), [(1, "1B", 4), (2, "1C", 5)])
def test_leaping_attack_extends_the_daggers_and_lands_belkar_whatever_the_outcome(cards, room, bonus):
    scene = holding("Belkar", {"Twin Daggers of Doom": 1, "Leaping Attack": cards})
    scene.face(room=room, defence=20)
    scene.put("1D", FILLER)
    assert list(scene.options("Belkar", "shoot", "room")) == [room]
    assert scene.bonus(f"shoot {room}") == bonus
    assert (scene.me.room, scene.me.hp) == (room, 4)


def test_after_a_leap_belkar_may_take_loot_but_not_fight_on():
    scene = Scene("Belkar")
    scene.face(room="1B", loot=3)
    scene.act("shoot 1B; take", 12)
    assert scene.me.stash == [JUNK] * 2
    scene = Scene("Belkar")
    scene.me.stash = [JUNK]
    scene.face(room="1B", supporters=1)
    scene.act("shoot 1B", 12)
    assert "over for this turn" in scene.refusal("fight")


def test_the_daggers_boost_wounds_heroes_more():
    scene = holding("Belkar", {"Twin Daggers of Doom": 3}, "Roy")
    scene.hero("Roy").room = "1A"
    scene.act("attack Roy with daggers")
    scene.do("Roy", "choose sword", dice=[12, 1])
    assert scene.hero("Roy").hp == 1


@pytest.mark.parametrize(("cards", "bonus"), [(1, 5), (2, 7)])
def test_nothing_personal_counts_against_heroes_alone(cards, bonus):
    schticks = {"Twin Daggers of Doom": 1, "Nothing Personal": cards}
    scene = holding("Belkar", schticks, "Roy")
    scene.hero("Roy").room = "1A"
    scene.preset("Roy", "defence", "highest schtick")
    assert scene.bonus("attack Roy with daggers", dice=2) == bonus
    scene = holding("Belkar", schticks)
    scene.face()
    assert scene.bonus("fight daggers") == 3


@pytest.mark.parametrize(
    ("cards", "role", "kind", "room", "bonus"),
    [
        (1, "attack", "beast", "1A", 3),
        (1, "defend", "beast", "1A", 3),
        (2, "attack", "beast", "1A", 4),
        (2, "defend", "beast", "1A", 3),
        (1, "attack", "undead", "1A", 2),
        (1, "attack", "beast", "1B", 2),
    ],
)
def test_sneak_attack_works_at_range_0_on_the_living(cards, role, kind, room, bonus):
    scene = holding("Haley", {"Longbow": 1, "Sneak Attack": cards})
    scene.face(role=role, kind=kind, room=room)
    assert scene.bonus("fight longbow" if room == "1A" else "shoot 1B") == bonus


def test_greed_is_good_picks_from_the_pile_past_a_trap_and_keeps_its_order():
    scene = Scene("Haley")
    scene.room("1A").pile = [JUNK, "Loaded Dice", "Blank Pardon", "Rake in the Dark"]
    scene.act("greed")
    assert scene.seen_by("Haley").state.rooms["1A"].pile[1] == "Loaded Dice"
    assert scene.seen_by("Elan").state.rooms["1A"].pile == ["?"] * 4
    scene.act("choose Loaded Dice")
    assert (scene.me.stash, scene.me.flipped) == (["Loaded Dice"], ["Greed is Good"])
    assert scene.room("1A").pile == [JUNK, "Blank Pardon", "Rake in the Dark"]
    assert scene.seen_by("Haley").state.rooms["1A"].pile == ["?"] * 3


def test_a_trap_that_haley_chooses_goes_off():
    scene = Scene("Haley")
    scene.room("1A").pile = ["Rake in the Dark", JUNK]
    scene.act("greed; choose Rake in the Dark", 1)
    assert scene.me.hp == 3


@pytest.mark.parametrize(("cards", "die", "hp"), [(1, 3, 4), (1, 2, 3), (2, 1, 4)])
def test_nose_for_tripwires_adds_3_to_evade(cards, die, hp):
    scene = holding("Haley", {"Nose for Tripwires": cards})
    scene.room("1A").pile = ["Rake in the Dark"]  # Evade 6.
    scene.act("take", die)
    assert scene.me.hp == hp


@pytest.mark.parametrize("cards", [1, 2])
@pytest.mark.parametrize(("helper", "name"), [("Elan", "Bard Song"), ("Roy", "An Actual Plan")])
def test_a_helping_schtick_adds_one_for_each_card(helper, name, cards):
    scene = holding("Durkon", {"Thor's Hammer": 1}, helper)
    scene.hero(helper).schticks = {name: cards}
    scene.me.stash = ["Participation Trophy"]
    scene.face()
    assert scene.bonus(f"fight hammer help {helper}") == 1 + 2 + cards


@pytest.mark.parametrize("cards", [1, 2])
def test_pass_the_hat_draws_loot_past_any_trap(cards):
    scene = Scene("Roy", "Elan")
    scene.hero("Elan").schticks = {"Pass the Hat": cards}
    scene.me.stash = ["Jar of Glitter"]
    scene.state.loot_deck.cards.append("Rake in the Dark")
    scene.face()
    scene.act("fight help Elan", 1)
    assert scene.hero("Elan").stash == ["Jar of Glitter", *[JUNK] * cards]


def test_the_illusion_moves_the_beaten_onto_an_adjacent_stack_for_no_reward():
    scene = Scene("Elan")
    scene.row(2, 1)
    weak, strong, enchanted, last = (
        scene.monster(defence=5),
        scene.monster(defence=12),
        scene.monster("Enchanted", defence=1),
        scene.monster(defence=7),
    )
    scene.put("1A", weak, strong, enchanted, last)
    scene.put("2A", FILLER)
    scene.act("fight illusion", 4)
    assert list(scene.options("Elan", "choose", "option")) == ["1B", "2A", "leave them"]
    scene.act("choose 2A")
    assert (scene.stack("1A"), scene.stack("2A")) == ([strong, enchanted], [weak, last, FILLER])
    assert (scene.me.kills, scene.room("1A").pile) == ([], [])


def test_the_illusion_cannot_move_xykon():
    scene = Scene("Elan")
    scene.put("1A", "Xykon")
    scene.act("fight illusion", 12)
    assert (scene.stack("1A"), scene.me.hp, scene.game.blocked) == (["Xykon"], 4, False)


def test_blood_oath_boosts_every_other_schtick_against_xykon_alone():
    scene = Scene("Roy")
    scene.me.schticks["Did the Reading"] = 1
    scene.put("1A", "Xykon")
    assert scene.bonus("fight sword") == (2 + 2) + (1 + 1)
    scene = Scene("Roy")
    scene.face()
    assert scene.bonus("fight sword") == 2


@pytest.mark.parametrize(("cards", "role", "bonus"), [(1, "attack", 4), (2, "attack", 6), (2, "defend", 2)])
def test_great_cleavage_adds_atk_for_each_kill_this_turn(cards, role, bonus):
    scene = holding("Roy", {"Greenhilt Sword": 1, "Great Cleavage": cards})
    scene.me.kills = [FILLER]
    scene.put("1A", FILLER, FILLER, FILLER)
    scene.act("fight; fight", 12, 12)
    assert scene.bonus(f"fight {role} sword") == bonus


def test_kickin_back_heals_2():
    scene = holding("Roy", {"Kickin Back": 1})
    scene.me.hp = 1
    scene.act("rest")
    scene.go_round()
    assert scene.me.hp == 3


def test_roy_may_swap_a_starter_on_his_first_turn_only():
    scene = Scene("Roy")
    scene.act("swap Blood Oath")
    assert set(scene.me.schticks) == {"Kickin Back", "Great Cleavage", "Greenhilt Sword"}
    assert (scene.me.deck.count("Blood Oath of Vengeance"), scene.me.deck.count("Kickin Back")) == (1, 0)
    assert "Choose from Great Cleavage or Kickin Back" in scene.refusal("swap Greenhilt Sword")
    scene.go_round()
    assert "first turn" in scene.refusal("swap Kickin Back")


@pytest.mark.parametrize(("cards", "room", "left", "hp"), [(1, "1A", 2, 3), (1, "1E", 2, 4), (2, "1B", 1, 4)])
def test_fireball_hits_two_monsters_and_burns_its_caster_at_range_0(cards, room, left, hp):
    scene = holding("Vaarsuvius", {"Fireball": cards})
    scene.put(room, *[FILLER] * 4)
    scene.act("fight fireball" if room == "1A" else f"shoot {room}", 1)
    assert (len(scene.stack(room)), len(scene.me.kills), scene.me.hp) == (left, 4 - left, hp)


def test_creative_spell_accounting_unflips_one_schtick_for_each_card():
    for cards in (1, 2):
        schticks = {"Magic Missile": 1, "Fireball": 1, "Disproportionate Lightning": 1}
        scene = holding("Vaarsuvius", schticks | {"Creative Spell Accounting": cards})
        scene.me.flipped = ["Fireball"]
        scene.face()
        scene.act("fight lightning; choose Fireball" if cards == 1 else "fight lightning", 12)
        assert scene.me.flipped == (["Disproportionate Lightning"] if cards == 1 else [])


@pytest.mark.parametrize(("cards", "kind", "bonus"), [(1, "undead", 4), (2, "undead", 7), (1, "goblin", 1)])
def test_overdue_last_rites_counts_against_undead(cards, kind, bonus):
    scene = holding("Durkon", {"Thor's Hammer": 1, "Overdue Last Rites": cards})
    scene.face(kind=kind)
    assert scene.bonus("fight hammer") == bonus


@pytest.mark.parametrize("cards", [1, 2])
def test_cure_heals_one_for_each_card_and_is_paid_in_any_loot(cards):
    scene = holding("Durkon", {"Cure Assorted Wounds": cards}, "Roy")
    roy = scene.hero("Roy")
    roy.hp, roy.stash = 1, ["Laminated Agenda", "Jar of Glitter"]
    scene.act("heal Roy")
    assert (roy.hp, roy.stash, scene.me.stash) == (1 + cards, ["Laminated Agenda"], ["Jar of Glitter"])
    assert "used up until you rest" in scene.refusal("heal Roy")


def test_cure_is_free_for_durkon_and_the_penniless_and_keeps_to_his_floor():
    scene = Scene("Durkon", "Roy", "Elan")
    scene.row(2, 1)
    scene.me.stash, scene.hero("Elan").room = [JUNK], "2A"
    for hero in scene.state.heroes.values():
        hero.hp = 2
    assert list(scene.options("Durkon", "heal", "hero")) == ["Durkon", "Roy"]
    scene.act("heal Durkon")
    scene.me.flipped = []
    scene.act("heal Roy")
    assert (scene.me.hp, scene.hero("Roy").hp, scene.me.stash) == (3, 3, [JUNK])


@pytest.mark.parametrize("name", CAST)
def test_a_hero_starts_with_3_schticks_and_a_deck_of_14_with_4_new_designs(name):
    hero = Scene(name).me
    new = {card for card in hero.deck if card not in hero.schticks and card != "Kickin Back"}
    assert (hero.schtick_cards, len(hero.deck)) == (3, 14)
    assert sorted(hero.deck.count(card) for card in new) == [2, 2, 2, 2]
