from rules.games.buffy.content.cards import full_deck
from tests.rules.games.buffy.positions import NO, WAXING, YES, Play


def test_deck_sizes():
    sizes = [len(full_deck(deck)) for deck in ("Weapon", "Help", "Research", "Evil", "Artifact")]
    assert sizes == [16, 14, 16, 26, 10]


def test_drawing_past_capacity_asks_for_a_discard():
    g = Play().put("Xander", "P5", "Sword").stack("Crossbow").turn("Xander").act("draw")
    assert g.act("choose Sword")["Xander"].cards == ["Crossbow"]


def test_each_side_draws_only_its_own_decks():
    Play().put("Buffy", "D7").turn("Buffy").refuses("draw").put("Spike", "D9").turn("Spike").refuses("draw")


def test_evil_draws_two_in_a_new_moon_and_keeps_four():
    g = Play().put("Spike", "C15").turn("Spike").act("draw")
    assert len(g.state.hand) == 2
    assert len(g.moon(WAXING).turn("Spike").act("draw").state.hand) == 3
    g.moon(0).turn("Spike").act("draw").act(f"choose {g.state.hand[0]}")
    assert len(g.state.hand) == 4


def test_an_empty_deck_is_reshuffled():
    g = Play().put("Xander", "P5")
    stock = g.state.decks["Weapon"]
    stock.cards, stock.discards = [], stock.cards
    assert (len(g.turn("Xander").act("draw")["Xander"].cards), len(stock.cards)) == (1, 15)


def test_giving_swapping_and_discarding_are_free():
    g = Play().put("Buffy", "J10", "Sword", "Crossbow", "Tara").put("Oz", "K10").turn("Buffy")
    g.act("give Sword to Oz").refuses("give Crossbow to Oz").act("swap Crossbow Oz Sword; discard Tara")
    assert (g["Buffy"].cards, g["Oz"].cards, g.active) == (["Sword"], ["Crossbow"], "Buffy")


def test_a_search_needs_one_success_and_a_free_slot():
    g = Play().bury("Book of Spells", "P1").put("Buffy", "P1").turn("Buffy").act("search", NO)
    assert not g["Buffy"].artifact
    assert g.turn("Buffy").act("search", YES)["Buffy"].artifact == "Book of Spells"
    g.put("Buffy", "A1").turn("Buffy").refuses("search", "one Artifact")


def test_the_other_side_hides_a_lost_artifact():
    g = (
        Play()
        .put("Oz", None, "Glove")
        .put("Xander", None, "Moon Stone", "Sword", life=1)
        .hit("Spike", "Xander", 1)
    )
    corner = g.answers()[1]
    assert (g.waiting(), g["Xander"].cards) == (["Evil"], [])
    assert g.act(f"choose {corner}").state.corners[corner] == "Moon Stone"
