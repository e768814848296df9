import pytest

from bot.cli.simulate import Simulation
from rules.games.scoobies import RULESET
from tests.rules.games.scoobies.positions import Town


def meanings(game, topic):
    return [(e.subject, e.outcome, e.weight) for e in game.last.events if e.topic == topic]


@pytest.mark.parametrize(("dice", "outcome"), [([4], "success"), ([3], "failure")])
def test_a_search_is_about_the_searcher_and_goes_as_the_dice_do(dice, outcome):
    game = Town()
    game.turn("Giles", "Library")
    game.do("Giles", "equip", dice=dice)
    assert meanings(game, "search") == [("Giles", outcome, "normal")]


def test_slaying_a_named_monster_is_major_and_goes_badly_for_it():
    game = Town()
    game.add("The Anointed One", "Library")
    game.turn("Buffy", "Library")
    game.do("Buffy", "fight The Anointed One", dice=[6, 1, 1, 1])
    assert meanings(game, "fight") == [("Buffy", "success", "major")]
    assert meanings(game, "hit") == [("The Anointed One", "failure", "routine")]


def test_a_new_monster_is_major():
    game = Town()
    game.draw("The Three", [1])
    assert meanings(game, "evil-card") == [("The Three", "", "routine")]
    assert meanings(game, "arrival") == [("The Three", "", "major")]


def test_a_death_is_major():
    game = Town()
    game.place("Buffy", "Library", health=1)
    game.evil("stall")
    assert meanings(game, "death") == [("Buffy", "failure", "major")]


@pytest.mark.parametrize(("card", "outcome"), [("Pop Quiz", "success"), ("Finals", "failure")])
def test_a_payment_fails_when_tokens_run_short(card, outcome):
    game = Town()
    game.draw(card)
    assert meanings(game, "payment") == [("Buffy", outcome, "routine")]


@pytest.mark.parametrize("policy", ["random", "sensible"])
def test_every_subject_is_a_printed_name(policy):
    game = Simulation(RULESET, 4, seed=2)
    content, events = game.game.content, game.start().events
    events += [event for move in game.moves(policy) for event in move.events]
    subjects = {event.subject for event in events if event.topic in set(RULESET.event_topics)}
    assert subjects - {""}
    assert subjects <= {"", *content.characters, *content.species, *content.evil, *content.hoods}
