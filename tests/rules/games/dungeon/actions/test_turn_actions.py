"""Setting up, the map, supplying monsters, loot, trades, rest and flight."""

import pytest

from rules.games.dungeon import RULESET
from tests.rules.games.dungeon.positions import EVERYONE, FILLER, JUNK, Scene
from tests.support.bench import Bench


def test_heroes_start_at_the_entrance_in_a_random_order_with_3_safe_loot_and_7_cards():
    games = [Bench(RULESET, *EVERYONE, seed=seed) for seed in range(5)]
    assert len({tuple(game.state.sequence) for game in games}) > 1
    for game in games:
        assert len(game.state.battle_deck.cards) == 82 + 20 - 6 * 7
        for hero in game.state.heroes.values():
            assert (hero.room, hero.hp, len(hero.hand)) == ("Entrance", 4, 7)
            assert [key in game.game.content.loot for key in hero.stash] == [True] * 3


def places(scene):
    return set(scene.options(scene.state.turn.hero, "move", "place"))


def test_a_move_is_3_steps_through_monsters_and_stops_at_the_unknown():
    scene = Scene("Roy")
    scene.put("1B", FILLER)
    scene.room("1C").stairs = True
    assert places(scene) == {"Entrance", "west", "1B", "1C", "1D", "down"}
    scene.act("move down")
    assert (scene.me.room, scene.stack("2A")) == ("2A", [FILLER] * 2)


def test_the_eighth_room_has_the_stairs_and_is_the_last():
    scene = Scene("Roy")
    scene.row(1, 7)
    scene.act("move west")
    assert (scene.room("1H").stairs, scene.room("1H").column) == (True, -1)
    scene.go_round()
    assert places(scene) == {"Entrance", "1A", "1B", "1C", "down"}


def test_a_floor_has_one_staircase_and_the_lair_none():
    scene = Scene("Roy")
    scene.room("1C").stairs = True
    assert "stairs are in 1C" in scene.refusal("search")
    scene.room("1C").stairs = False
    scene.row(2, 1)
    scene.row(3, 1)
    scene.me.room = "3A"
    assert "nothing further down" in scene.refusal("search")


def test_seats_supply_monsters_from_the_left_and_wrap_round_to_the_active_hero():
    scene = Scene("Roy", "Elan", length="long")
    scene.row(2, 1)
    scene.row(3, 1)
    scene.me.hand = ["Loose Hand"] * 7
    scene.act("move 3A")
    assert scene.stack("3A") == [FILLER, "Loose Hand", FILLER]
    assert (len(scene.me.hand), len(scene.hero("Elan").hand)) == (6, 5)


def test_a_hand_with_no_monster_is_replaced_until_it_has_one():
    scene = Scene("Roy", "Elan")
    scene.hero("Elan").hand = ["Retcon"]
    scene.state.battle_deck.cards = ["Loose Hand", *["Power Nap"] * 13]
    scene.act("move 1B")
    assert (scene.stack("1B"), scene.hero("Elan").hand) == (["Loose Hand"], ["Power Nap"] * 6)


@pytest.mark.parametrize("own", [[FILLER], []])
def test_with_no_monster_to_draw_a_seat_is_skipped_or_the_stack_stays_short(own):
    scene = Scene("Roy", "Elan")
    scene.me.hand, scene.hero("Elan").hand, scene.state.battle_deck.cards = (
        list(own),
        ["Retcon"],
        ["Power Nap"],
    )
    scene.act("move 1B")
    assert (scene.stack("1B"), scene.hero("Elan").hand) == (own, ["Retcon"])


def test_staying_alone_in_a_room_with_only_loot_starts_a_battle():
    scene = Scene("Roy")
    scene.room("1A").pile = [JUNK]
    assert "starts a battle" in scene.refusal("done")
    scene.hero("Elan").room = "1A"
    scene.act("done")
    assert (scene.stack("1A"), scene.waiting()) == ([], ["Elan"])


def test_one_pickup_a_turn_and_two_more_for_the_last_kill():
    scene = Scene("Roy")
    scene.room("1A").pile = [JUNK, "Loaded Dice"]
    scene.face(room="1B", loot=4)
    scene.act("take")
    assert scene.me.stash == ["Loaded Dice"]
    assert "all the loot" in scene.refusal("take")
    scene.act("move 1B; fight; take", 12)
    assert (len(scene.me.stash), len(scene.room("1B").pile)) == (3, 2)
    assert "all the loot" in scene.refusal("take")


def test_3_xs_buy_one_of_three_schticks_and_the_rest_go_under_the_deck():
    scene = Scene("Roy")
    two, three = scene.monster(xs=2), scene.monster(xs=3)
    scene.me.kills = [two, two, three, FILLER]
    scene.me.deck = ["Did the Reading", "Kickin Back", "Greenhilt Sword", "An Actual Plan"]
    scene.act("trade Xs")
    assert set(scene.options("Roy", "choose", "option")) == {
        "Kickin Back",
        "Greenhilt Sword",
        "An Actual Plan",
    }
    scene.act("choose sword")
    assert scene.me.schticks["Greenhilt Sword"] == 2
    assert scene.me.deck == ["Kickin Back", "An Actual Plan", "Did the Reading"]
    assert "Kickin" not in scene.log()
    scene.act("trade Xs; choose Did the Reading")
    assert scene.me.kills == [two]
    assert "You have 2 and 0" in scene.refusal("trade")


def test_3_faces_buy_a_schtick_equipped_or_not_with_no_change():
    scene = Scene("Roy")
    scene.me.stash, scene.me.equipped = [JUNK, "Dragon's Hoard"], ["Five Minutes of Quiet"]
    scene.act("trade loot")
    assert (scene.me.loot, len(scene.me.drawn)) == ([JUNK], 3)


@pytest.mark.parametrize(
    ("line", "kept"), [("trade loot", "Hilt on a Rope"), ("trade loot cards:Hilt", "Sensible Socks")]
)
def test_a_trade_spares_loot_with_an_effect_unless_it_is_named(line, kept):
    scene = Scene("Roy")
    scene.me.stash = ["Hilt on a Rope", "Sensible Socks", "Five Minutes of Quiet"]
    scene.act(line)
    assert scene.me.stash == [kept]


def test_a_closing_step_ends_the_fighting():
    scene = Scene("Roy")
    scene.me.stash = ["Laminated Agenda"]
    scene.face(supporters=1)
    scene.act("fight; equip agenda", 12)
    assert "over for this turn" in scene.refusal("fight")


def test_rest_summons_nothing_and_pays_off_at_the_next_turn():
    scene = Scene("Vaarsuvius")
    scene.me.hp, scene.me.flipped = 2, ["Fireball"]
    scene.act("rest")
    assert (scene.me.hp, scene.stack("1A")) == (2, [])
    assert "next turn" in scene.refusal("move 1B")
    scene.go_round()
    assert (scene.me.hp, scene.me.flipped) == (3, [])
    scene.face()
    assert "monsters in your room" in scene.refusal("rest")


def felled(*abilities):
    scene = Scene("Vaarsuvius", "Haley")
    scene.me.room, scene.me.hp, scene.me.stash, scene.me.flipped = "1E", 1, [JUNK] * 4, ["Fireball"]
    scene.hero("Haley").room = "1C"
    scene.face(*abilities, room="1E")
    scene.act("fight missile", 1)
    return scene


def test_at_0_hp_a_hero_drops_loot_each_turn_runs_3_and_is_whole_after_the_entrance():
    scene = felled()
    assert (scene.waiting(), scene.room("1E").pile) == (["Haley"], [JUNK])
    assert "attack" not in scene.open_actions("Haley")
    scene.skip_turn()
    assert (scene.me.room, scene.room("1E").pile, scene.waiting()) == ("1B", [JUNK] * 2, ["Haley"])
    scene.act("stay")
    assert len(scene.me.hand) == 6
    scene.skip_turn()
    assert (scene.me.room, scene.room("1B").pile, scene.me.hp) == ("Entrance", [JUNK], 0)
    scene.skip_turn()
    assert (scene.waiting(), scene.me.hp, scene.me.flipped, scene.me.stash) == (["Vaarsuvius"], 4, [], [JUNK])


def test_a_missed_turn_in_flight_costs_the_loot_without_the_move():
    scene = felled("Paralyze")
    scene.skip_turn()
    assert (scene.me.room, len(scene.me.stash)) == ("1E", 2)


@pytest.mark.parametrize(("stash", "next_up"), [([], "Elan"), ([JUNK], "Roy"), (["Laminated Agenda"], "Roy")])
def test_a_turn_ends_by_itself_on_public_facts_alone(stash, next_up):
    scene = Scene("Roy")
    scene.me.stash = stash
    scene.act("move Entrance")
    assert scene.waiting() == [next_up]
