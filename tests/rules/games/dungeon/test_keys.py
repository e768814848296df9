"""What is stored beside the wording: the keys of rolls and draws, and the meaning of events."""

from itertools import islice

import pytest

from bot.cli.simulate import Simulation
from rules.games.dungeon import RULESET
from rules.kit import Roll, text
from tests.rules.games.dungeon.positions import FILLER, Scene


def attack():
    scene = Scene("Roy")
    scene.face()
    return scene.act("fight", 12)


def defend():
    scene = Scene("Roy")
    scene.face(role="defend")
    return scene.act("fight", 12)


def reroll():
    scene = Scene("Roy")
    scene.face()
    scene.me.hand = ["Retcon"]
    return scene.act("fight card:Retcon", 1, 12)


def evade():
    scene = Scene("Roy")
    scene.room("1A").pile = ["Rake in the Dark"]
    return scene.act("take", 12)


def search(face=12):
    return Scene("Roy").act("search", face)


@pytest.mark.parametrize(
    ("label", "subject", "play"),
    [
        ("Attack", "Roy", attack),
        ("Defend", "Roy", defend),
        ("Reroll", "Roy", reroll),
        ("Evade", "Roy", evade),
        ("Stairs", "", search),
    ],
)
def test_a_roll_that_schema_1_stored_gets_the_key_that_it_would_get_today(label, subject, play):
    old, new = Roll(1, text("{}", label), 12, [], subject), play().chance.rolls[-1]
    RULESET.upgrade_roll(old)
    assert (old.key, old.subject) == (new.key, new.subject)


def test_draw_keys_are_spelt_as_schema_1_stored_them():
    assert set(RULESET.draw_keys) == {
        *("battle", "loot", "rooms", "lair", "guards", "lair monsters", "seats", "collapse", "outsmart"),
        *(
            "trap",
            "healing",
            "help",
            "monster",
            "pile",
            "room",
            "schticks",
            "hand of",
            "loot of",
            "monster of",
        ),
    }
    scene = Scene("Roy")
    assert "pick monster of Elan" in [draw.key for draw in scene.act("move 1B").chance.draws]


def meanings(move):
    return [(event.topic, event.subject, event.outcome, event.weight) for event in move.events]


@pytest.mark.parametrize(
    ("face", "meant"),
    [
        (12, [("fight", "Roy", "success", "routine"), ("kill", FILLER, "failure", "normal")]),
        (2, [("fight", "Roy", "mixed", "normal")]),
        (1, [("fight", "Roy", "failure", "routine"), ("wound", "Roy", "failure", "normal")]),
    ],
)
def test_a_fight_says_how_it_went_and_for_whom(face, meant):
    scene = Scene("Roy")
    scene.put("1A", FILLER)
    assert meanings(scene.act("fight Greenhilt Sword", face)) == meant


def test_finding_the_stairs_is_major_and_finding_nothing_is_routine():
    assert meanings(search(1)) == [("search", "Roy", "success", "major")]
    assert meanings(search(12)) == [("search", "Roy", "failure", "routine")]


def test_the_name_of_a_tables_own_monster_is_no_subject():
    assert ("kill", "", "failure", "normal") in meanings(attack())


def test_every_event_has_a_declared_topic_and_no_hidden_loot_is_a_subject():
    game = Simulation(RULESET, 3, 1)
    moves = [game.start(), *islice(game.moves("sensible"), 400)]
    events = [event for move in moves for event in move.events if event.kind != "notice"]
    assert {event.topic for event in events} <= {*RULESET.event_topics, "round-end", "preset"}
    assert not {event.subject for event in events} & set(game.game.content.loot)
