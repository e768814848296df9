import pytest

from tests.rules.games.scoobies.positions import Town


@pytest.mark.parametrize("viewer", [None, "Buffy", "Giles"])
def test_everyone_sees_all_but_the_cards_still_in_the_decks(viewer):
    game = Town()
    game.place("Buffy", "Library", "Stake")
    game.draw("Bills")
    seen = game.seen_by(viewer).state
    for name, deck in game.state.decks.items():
        assert seen.decks[name].cards == ["?"] * len(deck.cards)
    assert seen.decks["evil"].discards == ["Bills"]
    assert [item.name for item in seen.scooby("Buffy").gear] == ["Stake"]
