"""The suite skips only what a game says that it does not do, and a false declaration fails."""

from itertools import islice

import pytest

from bot.cli.checks.faults import Fault
from bot.cli.checks.trials import started
from rules import catalog
from tests.conformance.games import liars_dice
from tests.support.setups import TEST_GAMES, setups_of


@pytest.mark.parametrize("name", ["anima", "buffy", "dungeon", "scoobies", "table"])
def test_the_full_games_are_spared_no_test(name):
    setup = setups_of(name)[0]
    assert setup.asks_questions
    assert setup.rolls_in_public
    assert setup.has_secrets
    assert setup.has_sheets
    assert setup.ruleset.has_done


def test_the_games_of_the_tests_are_no_part_of_the_product():
    assert set(TEST_GAMES).isdisjoint(catalog.names())


def play_liars_dice():
    list(islice(started(setups_of("liars")[0], seed=1).moves("sensible"), 4))


@pytest.mark.parametrize("declaration", ["roll_keys", "draw_keys", "event_topics"])
def test_an_undeclared_key_is_caught(monkeypatch, declaration):
    monkeypatch.setattr(liars_dice.RULESET, declaration, ())
    with pytest.raises(Fault, match=f"add 'cup' to liars's {declaration}"):
        play_liars_dice()


def test_an_event_with_no_topic_is_caught(monkeypatch):
    monkeypatch.setattr(liars_dice.RULESET, "start", lambda t: t.log("Shake."))
    with pytest.raises(Fault, match=r"give “Shake\.” a topic"):
        play_liars_dice()


def test_a_public_roll_in_a_game_that_claims_to_have_none_is_caught(monkeypatch):
    monkeypatch.setattr(liars_dice.RULESET, "start", lambda t: t.roll("cup", "Cup", 1))
    with pytest.raises(Fault, match="PUBLIC_ROLLS"):
        play_liars_dice()
