"""A GM's shuffle changes the order of hidden decks, and nothing that a player can see."""

from bot.cli.checks.planning import check_shuffles
from tests.support.setups import every_ruleset

WITH_DECKS = ("scoobies", "dungeon", "buffy", "table")


@every_ruleset
def test_a_shuffle_reorders_each_deck_and_no_view_changes(setup):
    assert check_shuffles(setup) == (setup.name in WITH_DECKS)
