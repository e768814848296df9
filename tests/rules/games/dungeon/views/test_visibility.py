"""Who may see what, from the rules and not from the game's own list of zones."""

import pytest

from bot.cli.simulate import Simulation
from rules.engine import GM, HIDDEN, Stream, codec
from rules.games.dungeon import RULESET
from rules.games.dungeon.state import Aid, Battle, Side
from tests.rules.games.dungeon.positions import FILLER, JUNK, Scene

SOCKS = "Sensible Socks"


@pytest.mark.parametrize("viewer", ["Roy", "Haley", GM, None])
def test_decks_and_piles_are_face_down_and_only_its_owner_sees_a_hand(viewer):
    scene = Scene("Roy", "Haley")
    roy, room = scene.me, scene.room("1A")
    roy.hand, roy.stash, roy.drawn = [FILLER], [JUNK], [roy.deck.pop()]
    roy.equipped, roy.kills, room.pile = [SOCKS], [FILLER], [JUNK]
    scene.put("1A", FILLER)
    scene.state.battle_deck.discards, scene.state.loot_deck.discards = [FILLER], [JUNK]

    seen = scene.seen_by(viewer).state
    him = seen.heroes["Roy"]
    for deck in (seen.battle_deck, seen.loot_deck):
        assert set(deck.cards) == set(deck.discards) == {HIDDEN}
    for cards in (seen.room_deck, seen.lair_deck, seen.lair_monsters, him.deck, seen.rooms["1A"].pile):
        assert set(cards) == {HIDDEN}
    own = [FILLER, JUNK, *roy.drawn] if viewer == "Roy" else [HIDDEN] * 3
    assert him.hand + him.stash + him.drawn == own
    assert (him.equipped, him.kills, him.schticks) == ([SOCKS], [FILLER], roy.schticks)
    assert seen.rooms["1A"].stack == room.stack


@pytest.mark.parametrize(("viewer", "card"), [("Haley", JUNK), ("Elan", HIDDEN), (None, HIDDEN)])
def test_greed_shows_one_pile_to_haley_alone(viewer, card):
    scene = Scene("Haley")
    scene.me.schticks["Greed is Good"] = 1
    scene.room("1A").pile, scene.room("1B").pile = [JUNK], [JUNK]
    scene.act("greed")
    rooms = scene.seen_by(viewer).state.rooms
    assert (rooms["1A"].pile, rooms["1B"].pile) == ([card], [HIDDEN])


def challenge():
    scene = Scene("Roy", "Haley", "Durkon")
    scene.me.stash = [SOCKS, JUNK]
    attack = Side("Roy", "attack", "Greenhilt Sword", "Retcon", [Aid("Durkon", [JUNK])])
    scene.state.battle = Battle("1A", 0, [attack, Side("Haley", "defend")])
    return scene


@pytest.mark.parametrize(
    ("viewer", "plans"),
    [
        ("Roy", ["Greenhilt Sword", "Retcon", JUNK]),
        ("Durkon", [HIDDEN, HIDDEN, JUNK]),
        ("Haley", [HIDDEN] * 3),
    ],
)
def test_an_attackers_plans_are_secret_but_a_helper_sees_the_offer(viewer, plans):
    side = challenge().seen_by(viewer).state.battle.sides[0]
    assert [side.schtick, side.card, *side.aid[0].cards] == plans


@pytest.mark.parametrize("viewer", ["Durkon", "Haley"])
def test_a_guess_has_an_attacker_use_only_what_they_hold(viewer):
    g = (scene := challenge()).seen_by(viewer)
    RULESET.guess(g, scene.seat(viewer), Stream(b"guess"))
    side, roy = g.state.battle.sides[0], g.state.heroes["Roy"]
    assert side.schtick in roy.schticks
    assert side.aid[0].cards[0] in roy.stash
    assert HIDDEN not in (side.card, *roy.stash)


def test_every_guess_has_xykon_in_the_lair_and_no_trap_in_a_stash():
    game = Simulation(RULESET, 6, 1)
    game.start()
    for seed in range(20):
        g = codec.seen_by(game.game, None)
        RULESET.guess(g, None, Stream(b"guess", seed))
        assert [g.content.monsters[key].is_xykon for key in g.state.lair_monsters].count(True) == 1
        assert all(key in g.content.loot for hero in g.state.heroes.values() for key in hero.stash)
