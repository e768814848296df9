from rules.engine.names import find
from rules.games.buffy import RULESET
from tests.rules.games.buffy.positions import (
    Play,
)

HEROES = ["Oz", "Xander", "Willow", "Buffy"]


def test_all_thirty_scenarios_are_found_by_slug_or_title():
    assert len(RULESET.scenarios) == 30
    for option in RULESET.scenarios:
        assert (
            find(option.value, RULESET.scenarios, "")
            == find(option.label, RULESET.scenarios, "")
            == option.value
        )


def test_starting_cards():
    g = Play(dealt=True)
    sizes = {deck: len(stock.cards) for deck, stock in g.state.decks.items()}
    assert sizes == {"Weapon": 15, "Help": 13, "Research": 15, "Evil": 25}
    assert [len(g[hero].cards) for hero in HEROES] == [0, 1, 1, 1]
    assert g.state.moon == 0
