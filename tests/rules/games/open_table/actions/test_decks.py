import pytest

from rules.engine import Refusal
from rules.games.open_table.rules import cards
from tests.rules.games.open_table.positions import command, hand, sheet


def test_the_standard_deck_is_always_to_hand_and_no_card_is_lost(table):
    table.do("gm", "deal count:5")
    first, second, third, *_ = hand(table, "Ann")
    assert first not in table.log("Bo")
    table.do("Ann", f"play {first}; discard {second}; give {third} to Bo")
    assert [card in table.log("Cy") for card in (first, second, third)] == [True, False, False]
    assert [len(hand(table, who)) for who in ("Ann", "Bo", "Cy")] == [2, 6, 5]
    assert sheet(table, "Bo", "Cy") == ["Standard: 6 cards"]
    [deck] = table.state.decks
    assert len(set(cards.every_card(table.game, deck))) == 52
    table.do("Bo", "shuffle")
    assert len(deck.cards) == 52 - 13
    table.do("gm", "shuffle hands:yes")
    assert (len(deck.cards), hand(table, "Bo")) == (52, [])


def test_a_standard_card_has_a_short_name(table):
    table.do("Ann", "draw count:52")
    table.do("Ann", "play qh, 10S")
    assert table.log() == "Play Queen of Hearts, 10 of Spades"


def test_a_peek_is_announced_and_shows_what_is_drawn_next(table):
    table.do("Ann", "peek count:2")
    told = table.log("Ann")
    assert table.log().endswith("Peek at the top 2 cards of Standard.")
    table.do("Bo", "draw count:2")
    assert told.endswith(", ".join(hand(table, "Bo")))


def test_an_empty_deck_takes_its_discards_back_and_never_overdraws(table):
    table.do("gm", "deck new Fate cards:Boon x2")
    with pytest.raises(Refusal, match="2 cards left, not 3"):
        table.do("Ann", "draw count:3")
    table.do("Ann", "draw count:2")
    assert "deck draw" not in table.open_actions("Bo")
    with pytest.raises(Refusal, match="more often"):
        table.do("Ann", "play Boon, Boon, Boon")
    table.do("Ann", "discard Boon")
    table.do("Bo", "draw")
    assert hand(table, "Bo") == ["Boon"]


@pytest.mark.parametrize(
    ("listed", "size"), [("Wolf, 3x Villager", 4), ("Standard, Joker x2", 54), ("- Hit, twice x2\n- Miss", 3)]
)
def test_a_deck_is_made_from_a_list(table, listed, size):
    command(table, "gm", "deck new", name="Mine", cards=listed)
    assert len(table.state.decks[0].cards) == size
